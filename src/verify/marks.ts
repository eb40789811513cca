import { contains, type Point } from '../base/geometry.ts';
import type { Kind, Level, Playfield } from '../level/level.ts';
import { DIRECTIONS } from '../level/maze-rules.ts';
import { type Disagreement, type DisagreementMap, PASSES_THROUGH } from './report.ts';
import { positionAt } from './routine.ts';

/** Neighbouring positions that disagree in the same way. */
export interface Cluster {
  size: number;
  /** One from the middle of it. */
  example: Disagreement;
}

/** What each kind means by a place in `DisagreementMap.variants`. */
const VARIANTS: Record<
  Kind,
  { circumstances(level: Level, variant: number): Partial<Disagreement> }
> = {
  maze: { circumstances: (_, variant) => ({ direction: DIRECTIONS[variant] }) },
  playfield: {
    circumstances: ({ rules }: Playfield, variant) => ({
      piece: rules.pieces[variant >> 2].name,
      rotation: variant & 3,
      field: 0,
    }),
  },
};

export function disagreementAt(
  level: Level,
  marks: DisagreementMap,
  { x, y }: Point,
): Disagreement | undefined {
  const { area, kinds, variants } = marks;
  const index = (y - area.y) * area.width + x - area.x;
  if (!contains(area, x, y) || kinds[index] === 0) return undefined;
  const expected = (kinds[index] & PASSES_THROUGH) !== 0;
  const circumstances = VARIANTS[level.kind].circumstances(level, variants[index]);
  return { x, y, expected, actual: !expected, ...circumstances };
}

/** In reading order, and no more than `limit`. */
export function clustersOf(level: Level, marks: DisagreementMap, limit: number): Cluster[] {
  const { area } = marks;
  const unseen = marks.kinds.slice();
  const clusters: Cluster[] = [];
  for (let first = 0; first < unseen.length && clusters.length < limit; first++) {
    const kind = unseen[first];
    if (kind === 0) continue;
    const members = [first];
    unseen[first] = 0;
    for (const index of members) {
      const column = index % area.width;
      const sides = [column > 0 ? index - 1 : -1, column < area.width - 1 ? index + 1 : -1];
      for (const next of [...sides, index - area.width, index + area.width]) {
        if (unseen[next] !== kind) continue;
        unseen[next] = 0;
        members.push(next);
      }
    }
    const at = positionAt(area, members[members.length >> 1]);
    clusters.push({ size: members.length, example: disagreementAt(level, marks, at)! });
  }
  return clusters;
}
