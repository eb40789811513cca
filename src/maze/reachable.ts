import type { Maze } from '../level/level.ts';
import { type Area, isInArea } from './area.ts';
import { Search } from './check/search.ts';
import { Mover } from './mover.ts';

/** The cells that the player's pickup probe can reach. */
export function reachableArea(level: Maze): Area {
  return new Search(new Mover(level)).run().area;
}

/** The same, as 1 or 0 for each cell. */
export function reachableCells(level: Maze): Uint8Array {
  const area = reachableArea(level);
  const flags = new Uint8Array(level.grid.cells.length);
  for (let cell = 0; cell < flags.length; cell++) flags[cell] = Number(isInArea(area, cell));
  return flags;
}
