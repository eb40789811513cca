import { best } from '../../base/numbers.ts';
import type { Role } from '../tile-set.ts';
import { type Sample } from './areas.ts';
import { findOpenValues, walkedArea } from './find-walls.ts';
import { blankOf, cellsByValue, cohesion, FILLED_COHESION, isText } from './values.ts';

const FULL_STOP = 0x2e;

/** The role of each value in the sample, and the one that is bare ground. */
export function findRoles(sample: Sample): { roles: Map<number, Role>; empty: number } {
  const byValue = cellsByValue(sample);
  const open = findOpenValues(sample, byValue);
  const [floor] = open;
  const walked = cellsByValue(sample, walkedArea(sample, open));
  const countOf = (value: number) => walked.get(value)?.length ?? 0;

  // Where two values run through the corridors, one of them is the pellets.
  const runs = [...walked].filter(
    ([value, cells]) => value !== floor && cohesion(sample, cells) >= 1,
  );
  const second = best(runs, ([, cells]) => cells.length)?.[0];
  /** How much speaks for a value being bare ground, and not pellets. */
  function bareness(value: number): number {
    const cells = walked.get(value) ?? [];
    const signs: [holds: boolean, weight: number][] = [
      [isText(byValue) && value === FULL_STOP, -4],
      [value === blankOf(byValue), isText(byValue) ? 8 : 1.5],
      // Nobody lays pellets in a tunnel's mouth, or all over a room.
      [cells.some((at) => sample.edge[at]), 2],
      [cohesion(sample, cells) > FILLED_COHESION, 2],
      [value === second, 1],
    ];
    return signs.reduce((sum, [holds, weight]) => sum + (holds ? weight : 0), 0);
  }
  const blank = blankOf(byValue);
  const candidates = [
    floor,
    ...(second === undefined ? [] : [second]),
    ...(walked.has(blank) ? [blank] : []),
  ];
  const empty = best(candidates, bareness)!;

  function roleOf(value: number, cells: number[]): Role {
    if (!open.has(value)) return 'wall';
    // One of a kind marks a start or a way out, and what is mostly out of reach is not to be taken.
    const isInReach = !sample.isWhole || countOf(value) * 4 > cells.length * 3;
    if (value === empty || countOf(value) < 2 || !isInReach) return 'open';
    const isPellets = value === floor || (value === second && countOf(value) > 2);
    return isPellets || cohesion(sample, cells) < 1 ? 'pickup' : 'open';
  }
  return {
    roles: new Map([...byValue].map(([value, cells]) => [value, roleOf(value, cells)])),
    empty,
  };
}
