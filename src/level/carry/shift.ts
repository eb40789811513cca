import type { Cell } from '../../base/geometry.ts';
import type { Grid } from '../grid.ts';

/** For each grid that resizing has made: where cell 0,0 of its `ancestor` now lies. */
const shifts = new WeakMap<Grid, Cell & { ancestor: object }>();

/** Notes that `to` holds the cells of `from`, moved `by` so many. */
export function noteShift(from: Grid, to: Grid, by: Cell): void {
  const shift = shifts.get(from) ?? { column: 0, row: 0, ancestor: {} };
  shifts.set(from, shift);
  shifts.set(to, { ...shift, column: shift.column + by.column, row: shift.row + by.row });
}

/** How far resizing has moved the cells. It holds across undo and redo, which swap whole grids. */
export function shiftBetween(from: Grid, to: Grid): Cell {
  const [old, now] = [shifts.get(from), shifts.get(to)];
  if (!old || old.ancestor !== now?.ancestor) return { column: 0, row: 0 };
  return { column: now.column - old.column, row: now.row - old.row };
}

/** What `name` is called once the list `before` has become `after`. */
export function renamed(name: string, before: string[], after: string[]): string {
  const now = after[before.indexOf(name)];
  const isRenamed = before.length === after.length && !after.includes(name);
  return isRenamed && now !== undefined && !before.includes(now) ? now : name;
}
