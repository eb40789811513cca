import { InputError } from '../base/errors.ts';
import type { Maze } from '../level/level.ts';
import type { CellWriter } from '../level/stroke.ts';
import { tileSetOf } from '../level/tile-set.ts';
import { type Bitset, hasBit } from '../maze/bitset.ts';
import { runsOf } from './region.ts';

/** Puts the everyday pickup on each empty cell that the player can eat from. */
export function fillWithPellets(writer: CellWriter, maze: Maze, reachable: Bitset): void {
  const { grid, rules } = maze;
  const { pellet, empty, pieces, walls } = tileSetOf(maze);
  if (pellet === undefined)
    throw new InputError('No tile is a pickup. Mark one in the palette first.');
  const inReach = grid.cells.map((_, cell) => Number(hasBit(reachable, cell)));
  if (inReach.indexOf(1) === inReach.lastIndexOf(1)) {
    throw new InputError(
      `Nothing can be reached from the start, ${rules.start}. Put it in a corridor.`,
    );
  }
  const isEmpty = (value: number) => (value === empty || value === pieces.get(0)) && !walls[value];
  const cells = inReach.map((flag, index) => flag & +isEmpty(grid.cells[index]));
  runsOf({ ...grid, cells }, 1, (column, row, length) => writer.write(column, row, pellet, length));
}
