import { InputError } from '../base/errors.ts';
import { byteAt, type Cells, valueCount } from '../level/grid.ts';
import type { Maze } from '../level/level.ts';
import { tileSetOf } from '../level/tile-set.ts';
import { valueFlags } from '../level/value-set.ts';
import { shapeAt, shapeName, type WallPieces } from '../level/wall-shapes.ts';
import { floodingScratch } from './region.ts';

// A flood flips the lowest bit, which makes an open cell a corridor.
const [WALL, OPEN, CORRIDOR] = [0, 2, 3];

/** Open cells joined to the start or to a pickup are corridor, and the rest are inside walls. */
function findCorridors({ grid, rules }: Maze): Cells {
  const [walls, pickups] = [rules.walls, rules.pickups.tiles].map((set) => valueFlags(set, grid));
  const ground = { ...grid, cells: grid.cells.map((value) => (walls[value] ? WALL : OPEN)) };
  const spread = (column: number, row: number) => {
    if (byteAt(ground, { column, row }) === OPEN)
      floodingScratch(ground, { column, row }, () => {})();
  };
  grid.cells.forEach((value, index) => {
    if (pickups[value]) spread(index % grid.width, Math.floor(index / grid.width));
  });
  const [column, row] = [0, 1].map((axis) => {
    const middle = rules.start[axis] + rules.spriteSize[axis] / 2 - rules.origin[axis];
    return Math.floor(middle / rules.tileSize[axis]);
  });
  spread(column, row);
  const { cells } = ground;
  return cells.includes(CORRIDOR) ? cells : cells.map((cell) => (cell === OPEN ? CORRIDOR : cell));
}

/** The value that a finished maze uses most for each shape of wall. */
export function learnWallPieces(maze: Maze): WallPieces {
  const { grid } = maze;
  const ground = findCorridors(maze);
  const pickups = valueFlags(maze.rules.pickups.tiles, grid);
  const isCorridor = (column: number, row: number) =>
    ground[row * grid.width + column] === CORRIDOR;
  const floors = new Uint32Array(valueCount(grid));
  const byShape: Uint32Array[] = [];
  grid.cells.forEach((value, index) => {
    if (ground[index] === CORRIDOR) return void (pickups[value] || floors[value]++);
    const shape = shapeAt(grid, index % grid.width, Math.floor(index / grid.width), isCorridor);
    // An open cell beside a corridor's corner is no piece of wall.
    if (shape === 0 || ground[index] === WALL)
      (byShape[shape] ??= new Uint32Array(valueCount(grid)))[value]++;
  });
  if (!byShape.slice(1).some(Boolean)) {
    throw new InputError('this maze has no wall beside a corridor; mark its walls first');
  }
  const commonest = (counts: Uint32Array) =>
    counts.indexOf(counts.reduce((a, b) => Math.max(a, b)));
  const pieces = byShape.flatMap((counts, shape) => [[shapeName(shape), commonest(counts)]]);
  return {
    ...Object.fromEntries(pieces),
    corridor: floors.some(Boolean) ? commonest(floors) : tileSetOf(maze).empty,
  };
}
