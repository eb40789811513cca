import { hasCell } from '../level/grid.ts';
import type { Maze } from '../level/level.ts';
import { tileSetOf } from '../level/tile-set.ts';
import { SIDE_COLUMN, SIDE_ROW } from '../level/wall-shapes.ts';
import type { WallSet } from './wall-set.ts';

/** `blank` is empty ground that no wall encloses or faces: a new level is all blank. */
export type Terrain = 'corridor' | 'wall' | 'inside' | 'blank';

/** In cells. */
const LOOK_DISTANCE = 48;
const BACKS_THAT_ENCLOSE = 3;

/**
 * Tells corridor from the inside of a thick wall. Both are often the same empty value, so it looks
 * at the walls around: a piece shows a corridor its face, and the inside its back.
 */
export function terrainReader(
  maze: Maze,
  { pieces, faces }: WallSet,
): (column: number, row: number) => Terrain {
  const { grid } = maze;
  const { walls, pickups } = tileSetOf(maze);
  const at = (column: number, row: number) => grid.cells[row * grid.width + column];

  function look(column: number, row: number, side: number): 'face' | 'back' | undefined {
    const diagonal = side % 2 === 1;
    for (let step = 1; step <= (diagonal ? 1 : LOOK_DISTANCE); step++) {
      const [across, down] = [column + SIDE_COLUMN[side] * step, row + SIDE_ROW[side] * step];
      if (!hasCell(grid, across, down)) break;
      const value = at(across, down);
      if (pickups[value] && !diagonal) return 'face';
      if (!walls[value]) continue;
      if ((faces.get(value) ?? 0) & (1 << ((side + 4) % 8))) return 'face';
      return faces.has(value) && !diagonal ? 'back' : undefined;
    }
    return undefined;
  }

  return (column, row) => {
    const value = at(column, row);
    if (walls[value]) return 'wall';
    if (pickups[value]) return 'corridor';
    const seen = SIDE_COLUMN.map((_, side) => look(column, row, side));
    if (seen.includes('face')) return 'corridor';
    const backs = seen.filter((sight) => sight === 'back').length;
    return value === pieces.get(0) || backs >= BACKS_THAT_ENCLOSE ? 'inside' : 'blank';
  };
}
