import type { Cell } from '../../base/geometry.ts';
import type { Grid } from '../grid.ts';

/** Where the first cell of the grid that was resized lies in each grid that came of it. */
const origins = new WeakMap<Grid, Cell & { first: object }>();

/** Notes that `to` holds the cells of `from`, moved `by` so many. */
export function noteShift(from: Grid, to: Grid, by: Cell): void {
  const origin = origins.get(from) ?? { column: 0, row: 0, first: {} };
  origins.set(from, origin);
  origins.set(to, { ...origin, column: origin.column + by.column, row: origin.row + by.row });
}

/** How far resizing has moved the cells. It holds across undo and redo, which swap whole grids. */
export function shiftBetween(from: Grid, to: Grid): Cell {
  const [old, now] = [origins.get(from), origins.get(to)];
  if (!old || old.first !== now?.first) return { column: 0, row: 0 };
  return { column: now.column - old.column, row: now.row - old.row };
}

/** What `name` is called once the list `before` has become `after`. */
export function renamed(name: string, before: string[], after: string[]): string {
  const now = after[before.indexOf(name)];
  const isRenamed = before.length === after.length && !after.includes(name);
  return isRenamed && now !== undefined && !before.includes(now) ? now : name;
}
