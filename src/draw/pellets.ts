import { byteFlags } from '../level/byte-set.ts';
import { InputError } from '../level/errors.ts';
import type { Maze } from '../level/level.ts';
import type { CellWriter } from '../level/stroke.ts';
import { type Area, isInArea } from '../maze/area.ts';
import { runsOf } from './region.ts';
import { wallSetOf } from './wall-set.ts';

/** Puts a pickup on each empty cell that the player can eat from: `preferred`, if it is one. */
export function fillWithPellets(
  writer: CellWriter,
  maze: Maze,
  preferred: number,
  reachable: Area,
): void {
  const { grid, rules } = maze;
  const pickups = byteFlags(rules.pickups.tiles);
  const pellet = pickups[preferred] ? preferred : pickups.indexOf(1);
  if (pellet < 0) throw new InputError('No tile is a pickup. Mark one in the palette first.');
  const inReach = grid.cells.map((_, cell) => Number(isInArea(reachable, cell)));
  if (inReach.indexOf(1) === inReach.lastIndexOf(1)) {
    throw new InputError(
      `Nothing can be reached from the start, ${rules.start}. Put it in a corridor.`,
    );
  }
  const { corridor, pieces } = wallSetOf(maze);
  const walls = byteFlags(rules.walls);
  const isEmpty = (byte: number) => (byte === corridor || byte === pieces.get(0)) && !walls[byte];
  const cells = inReach.map((flag, index) => flag & +isEmpty(grid.cells[index]));
  runsOf({ ...grid, cells }, 1, (column, row, length) => writer.write(column, row, pellet, length));
}
