import type { Point } from '../base/geometry.ts';
import { carriedAlong } from '../level/carry/carry.ts';
import { cropGrid } from '../level/grid.ts';
import { type Level, rowLength } from '../level/level.ts';
import { tileSetOf } from '../level/tile-set.ts';

/**
 * What changes when a level is given a new size. `anchor` is the point that stays put, from 0,0 at
 * the top left to 1,1. A maze's starts and cases move with its cells.
 */
export function resized(
  level: Level,
  width: number,
  height: number,
  anchor: Point,
): Partial<Level> {
  const columns = Math.trunc((width - level.grid.width) * anchor.x);
  const rows = Math.trunc((height - level.grid.height) * anchor.y);
  const { floor, choice: tileSet } = tileSetOf(level);
  const grid = cropGrid(level.grid, { x: -columns, y: -rows, width, height }, floor);
  const { stride, ...unstrided } = level.table;
  const table = stride !== undefined && width > rowLength(level) ? unstrided : level.table;
  return { grid, table, tileSet, ...carriedAlong(level, grid, { column: columns, row: rows }) };
}
