import { InputError } from '../base/errors.ts';
import { MAX_VALUE } from '../base/limits.ts';
import { hex } from '../base/numbers.ts';
import { counted } from '../base/words.ts';
import { createGrid } from '../level/grid.ts';
import { commonRules } from '../level/kinds.ts';
import { createLevel, type Level } from '../level/level.ts';
import { tileSetOf } from '../level/tile-set.ts';
import { valueFlags } from '../level/value-set.ts';
import type { ReadOptions } from './format.ts';

/** Cells as a map has them: each is a value, or `EMPTY`. */
export type MapTiles = Int16Array | Int32Array;
export const EMPTY = -1;

export interface MapCells {
  tiles: MapTiles;
  width: number;
  height: number;
  /** Some value is past a byte. A reader sees this in passing, which spares a look at every cell. */
  isWide: boolean;
}

/** What fills a short row: the value given, or else bare ground under the level's rules. */
export function emptyFor(options: ReadOptions): number | undefined {
  if (options.empty !== undefined || (options.rowEnd ?? options.rowPointers) === undefined)
    return options.empty;
  const blank = createLevel(createGrid(1, 1), options.kind);
  return tileSetOf(options.withRules?.(blank) ?? blank).empty;
}

/** The rules' empty value, or else the lowest that they give no meaning, if no tile uses it. */
function freeValue(level: Level, used: Uint32Array): number {
  const { empty } = level.rules;
  if (empty !== undefined && !used[empty]) return empty;
  const { walls, pickups } = commonRules(level);
  const meant = valueFlags([...walls, ...pickups], level.grid);
  const free = meant.findIndex((isMeant, value) => !isMeant && !used[value]);
  if (free >= 0) return free;
  throw new InputError(
    'every byte is a tile, a wall or a pickup, which leaves none for empty cells; --empty chooses one',
  );
}

interface FromTiles {
  level: Level;
  /** The value of the empty cells, if there are any. */
  empty?: number;
  notes: string[];
}

/** A level of a map's cells. Its empty cells get a value, which is then what the eraser paints. */
export function levelFromTiles(
  { tiles, width, height, isWide }: MapCells,
  options: ReadOptions,
): FromTiles {
  const hasEmpty = tiles.includes(EMPTY);
  const counts = new Uint32Array(hasEmpty ? 0x10001 : 0);
  for (let index = 0; hasEmpty && index < tiles.length; index++) counts[tiles[index] + 1]++;
  const used = counts.subarray(1);
  const values = isWide || (hasEmpty && (options.empty ?? 0) > 0xff) ? MAX_VALUE + 1 : undefined;
  const level = createLevel(createGrid(width, height, 0, values), options.kind);
  const { cells } = level.grid;
  cells.set(tiles);
  if (!hasEmpty) return { level, notes: [] };
  const empty = options.empty ?? freeValue(options.withRules?.(level) ?? level, used);
  for (let index = 0; index < tiles.length; index++) {
    if (tiles[index] === EMPTY) cells[index] = empty;
  }
  const became = `${counted(counts[0], 'empty cell')} became ${hex(empty)}`;
  const notes =
    options.empty === undefined
      ? [`${became}; --empty chooses another byte`]
      : used[empty]
        ? [`${became}, which is also a tile`]
        : [];
  return { level: { ...level, rules: { ...level.rules, empty } } as Level, empty, notes };
}
