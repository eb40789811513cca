import { contains, type Point } from '../base/geometry.ts';
import type { Level } from '../level/level.ts';
import { DIRECTIONS } from '../level/maze-rules.ts';
import { type Disagreement, type Marks, PASSES_THROUGH } from './report.ts';

/** Neighbouring positions that disagree in the same way. */
export interface Patch {
  size: number;
  /** One from the middle of it. */
  example: Disagreement;
}

export function disagreementAt(
  level: Level,
  marks: Marks,
  { x, y }: Point,
): Disagreement | undefined {
  const { area, kinds, variants } = marks;
  const index = (y - area.y) * area.width + x - area.x;
  if (!contains(area, x, y) || kinds[index] === 0) return undefined;
  const expected = (kinds[index] & PASSES_THROUGH) !== 0;
  const variant = variants[index];
  const circumstances =
    level.kind === 'maze'
      ? { direction: DIRECTIONS[variant] }
      : { piece: level.rules.pieces[variant >> 2].name, rotation: variant & 3, field: 0 };
  return { x, y, expected, actual: !expected, ...circumstances };
}

/** In reading order, and no more than `limit`. */
export function clustersOf(level: Level, marks: Marks, limit: number): Patch[] {
  const { area } = marks;
  const unseen = marks.kinds.slice();
  const patches: Patch[] = [];
  for (let first = 0; first < unseen.length && patches.length < limit; first++) {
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
    const middle = members[members.length >> 1];
    const at = { x: area.x + (middle % area.width), y: area.y + Math.floor(middle / area.width) };
    patches.push({ size: members.length, example: disagreementAt(level, marks, at)! });
  }
  return patches;
}
