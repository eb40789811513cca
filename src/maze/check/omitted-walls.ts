import type { Finding } from '../../debug/finding.ts';
import { countBytes } from '../../level/grid.ts';
import type { Maze } from '../../level/level.ts';
import { tileSetOf } from '../../level/tile-set.ts';
import { valueFlags, valueSetOf } from '../../level/value-set.ts';
import { Mover } from '../mover.ts';
import { Clips } from './clips.ts';
import * as describe from './describe.ts';
import type { Graph } from './graph.ts';
import { WallTiles } from './wall-tiles.ts';

/** A watch on the wall pieces in use that the rules' walls leave out, if there are any. */
export function watchOmittedWalls(level: Maze): Clips | undefined {
  const { grid, rules } = level;
  if (rules.reads === 'pixels') return undefined;
  const stated = valueFlags(rules.walls, grid);
  const omitted = tileSetOf(level).walls.map((isWall, value) => isWall & ~stated[value]);
  if (!omitted.includes(1)) return undefined;
  const counts = countBytes(grid);
  const walls = valueSetOf(omitted.map((isOmitted, value) => (counts[value] ? isOmitted : 0)));
  if (walls.length === 0) return undefined;
  return new Clips(new WallTiles(new Mover({ ...level, rules: { ...rules, walls } })));
}

export function omittedWallsFinding(graph: Graph, { tiles, walls }: Clips): Finding {
  const { surface, rules } = tiles.mover;
  const used = surface.cellOf(surface.cells.findIndex((value) => tiles.hasWall[value] === 1));
  return describe.omittedWalls(graph, rules.walls, used, walls.groups()[0]?.first);
}
