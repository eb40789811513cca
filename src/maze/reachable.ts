import type { Maze } from '../level/level.ts';
import type { Area } from './area.ts';
import { Search } from './check/search.ts';
import { Mover } from './mover.ts';

/** The cells that the player's pickup probe can reach. */
export function reachableArea(level: Maze): Area {
  return new Search(new Mover(level)).run().area;
}
