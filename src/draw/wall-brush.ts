import { InputError } from '../base/errors.ts';
import { type Cell, contains, grown, intersect, type Rect } from '../base/geometry.ts';
import { boundsOf, hasCell } from '../level/grid.ts';
import type { Maze } from '../level/level.ts';
import type { CellWriter } from '../level/stroke.ts';
import { tileSetOf } from '../level/tile-set.ts';
import { shapeAt } from '../level/wall-shapes.ts';
import { forEachSpan } from './region.ts';
import { sidesOf } from './shapes.ts';
import { type Terrain, terrainReader } from './terrain.ts';
import { type WallSet, wallSetOf } from './wall-set.ts';

export type Material = 'wall' | 'corridor';

/** Visits the cells of the ring that lies `distance` outside an area's own edge. */
function forRing(area: Rect, distance: number, visit: (column: number, row: number) => void): void {
  for (const side of sidesOf(grown(area, distance))) {
    forEachSpan(side, (column, row, length) => {
      for (let step = 0; step < length; step++) visit(column + step, row);
    });
  }
}

/**
 * Gives each wall in and around the areas its right piece. A corridor through blank ground grows
 * walls of its own.
 */
function buildPieces(
  writer: CellWriter,
  maze: Maze,
  set: WallSet,
  onGrid: Rect[],
  material: Material,
): Cell[] {
  const { grid } = maze;
  const { pieces, faces, nearest } = set;
  const corridor = tileSetOf(maze).floor;
  const indexOf = (column: number, row: number) => row * grid.width + column;
  const large = onGrid.filter(({ width, height }) => width * height > 1);
  const single = new Set(onGrid.map(({ x, y }) => indexOf(x, y)));
  const painted = (column: number, row: number) =>
    single.has(indexOf(column, row)) || large.some((area) => contains(area, column, row));

  const readTerrain = terrainReader(maze, set);
  const terrains = new Map<number, Terrain>();
  const terrainAt = (column: number, row: number) => {
    const index = indexOf(column, row);
    if (!terrains.has(index)) terrains.set(index, readTerrain(column, row));
    return terrains.get(index)!;
  };
  const isCorridor = (column: number, row: number) => {
    if (painted(column, row)) return material === 'corridor';
    const terrain = terrainAt(column, row);
    return terrain === 'corridor' || (terrain === 'blank' && material === 'wall');
  };

  // Every value is decided before any is written, since the ground is read from the old ones.
  const decided = new Map<number, number>();
  const tooThin: Cell[] = [];
  const decide = (column: number, row: number) => {
    const index = indexOf(column, row);
    if (!hasCell(grid, column, row) || decided.has(index)) return;
    const [value, terrain] = [grid.cells[index], terrainAt(column, row)];
    if (isCorridor(column, row)) {
      if (terrain !== 'corridor' && painted(column, row)) decided.set(index, corridor);
      return;
    }
    // A wall that is no piece, such as a door, stays unless it is painted over.
    if (terrain === 'wall' && !faces.has(value) && value !== pieces.get(0) && !painted(column, row))
      return;
    const shape = shapeAt(grid, column, row, isCorridor);
    if (shape !== 0 && !pieces.has(shape)) tooThin.push({ column, row });
    decided.set(index, shape === 0 && terrain === 'inside' ? value : nearest[shape]);
  };
  // Marks the back of a new wall as inside, so that the wall brush reads it the same way.
  const backFill = (column: number, row: number) => {
    if (!hasCell(grid, column, row) || grid.cells[indexOf(column, row)] !== corridor) return;
    if (terrainAt(column, row) === 'blank') decide(column, row);
  };
  for (const area of onGrid) for (const distance of [0, 1]) forRing(area, distance, decide);
  if (material === 'corridor') for (const area of onGrid) forRing(area, 2, backFill);

  const core = material === 'wall' ? nearest[0] : corridor;
  for (const area of large) {
    forEachSpan(grown(area, -1), (column, row, length) => writer.write(column, row, core, length));
  }
  for (const [index, value] of decided)
    writer.write(index % grid.width, Math.floor(index / grid.width), value);
  return tooThin;
}

/** Without pieces no neighbour changes, and a cell that is right already keeps its value. */
function buildPlain(writer: CellWriter, maze: Maze, onGrid: Rect[], material: Material): void {
  const { wall, floor, walls } = tileSetOf(maze);
  if (wall === undefined) throw new InputError('No tile is a wall. Mark one in the palette first.');
  const [value, wanted] = material === 'wall' ? [wall, 1] : [floor, 0];
  const { width, cells } = maze.grid;
  for (const area of onGrid) {
    forEachSpan(area, (from, row, length) => {
      const isWrong = (column: number) =>
        column < from + length && walls[cells[row * width + column]] !== wanted;
      for (let column = from; column < from + length; column++) {
        const first = column;
        while (isWrong(column)) column++;
        writer.write(first, row, value, column - first);
      }
    });
  }
}

/** Makes `areas` wall or corridor. Returns the walls for which the tile set has no piece. */
export function buildWalls(
  writer: CellWriter,
  maze: Maze,
  areas: Rect[],
  material: Material,
): Cell[] {
  const onGrid = areas.flatMap((area) => intersect(area, boundsOf(maze.grid)) ?? []);
  const set = wallSetOf(maze);
  if (set) return buildPieces(writer, maze, set, onGrid, material);
  buildPlain(writer, maze, onGrid, material);
  return [];
}

/** Whether a wall, as it is now, has corridor on more sides than any piece allows for. */
export function thinWallTest(maze: Maze): (cell: Cell) => boolean {
  const set = wallSetOf(maze);
  if (!set) return () => false;
  const terrainAt = terrainReader(maze, set);
  const isOpen = (column: number, row: number) =>
    ['corridor', 'blank'].includes(terrainAt(column, row));
  return ({ column, row }) => {
    if (terrainAt(column, row) !== 'wall') return false;
    const shape = shapeAt(maze.grid, column, row, isOpen);
    return shape !== 0 && !set.pieces.has(shape);
  };
}
