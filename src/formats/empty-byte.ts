import { byteFlags } from '../level/byte-set.ts';
import { InputError } from '../level/errors.ts';
import type { Level } from '../level/level.ts';
import { counted, hex } from '../level/numbers.ts';

/** The lowest byte that no tile uses and that the level's rules give no meaning. */
function freeByte(level: Level, used: ArrayLike<number>): number {
  const sets = level.kind === 'maze' ? [level.rules.walls, level.rules.pickups.tiles] : [];
  const meant = byteFlags(sets.flat());
  const free = meant.findIndex((isMeant, byte) => !isMeant && !used[byte]);
  if (free >= 0) return free;
  throw new InputError('every byte is a tile, a wall or a pickup: choose one with --empty');
}

/** Cells as a map has them: each is a byte, or `EMPTY`. */
export const EMPTY = 256;

/** Fills the level's grid from `tiles`, and says what became of the empty cells. */
export function fillFromTiles(level: Level, tiles: Uint16Array, empty?: number): string[] {
  const { cells } = level.grid;
  cells.set(tiles);
  if (!tiles.includes(EMPTY)) return [];
  const counts = new Uint32Array(EMPTY + 1);
  for (let index = 0; index < tiles.length; index++) counts[tiles[index]]++;
  const byte = empty ?? freeByte(level, counts);
  for (let index = 0; byte !== 0 && index < tiles.length; index++) {
    if (tiles[index] === EMPTY) cells[index] = byte;
  }
  const became = `${counted(counts[EMPTY], 'empty cell')} became ${hex(byte)}`;
  if (empty === undefined) return [`${became}; --empty chooses another byte`];
  return counts[byte] ? [`${became}, which is also a tile`] : [];
}
