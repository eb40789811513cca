import { InputError } from '../../base/errors.ts';
import { hexDigits } from '../../base/numbers.ts';
import { counted } from '../../base/words.ts';
import type { ExportSettings } from '../../level/exports.ts';
import { countBytes, type Grid } from '../../level/grid.ts';
import { commonRules, hasRule, KIND_TRAITS } from '../../level/kinds.ts';
import type { Level } from '../../level/level.ts';
import type { Storage } from '../../level/storage.ts';
import { valueFlags, type ValueSet } from '../../level/value-set.ts';
import { cellsPerElement, rowElements } from '../table-shape.ts';

type Constant = [suffix: string, value: number];

const MAX_OFFSETS = 4096;

function cellsHolding(grid: Grid, set: ValueSet): Constant[] {
  const counts = countBytes(grid);
  return [...valueFlags(set, grid).entries()]
    .filter(([, isMember]) => isMember)
    .map(([byte]) => [hexDigits(byte), counts[byte]]);
}

const total = (counts: Constant[]) => counts.reduce((sum, [, count]) => sum + count, 0);

export const countOf = (grid: Grid, set: ValueSet) => total(cellsHolding(grid, set));

function levelConstants(level: Level, stride: number | undefined, length: number): Constant[] {
  const { grid } = level;
  const size: Constant[] = [
    ['WIDTH', grid.width],
    ['HEIGHT', grid.height],
    ...(stride ? [['STRIDE', stride] satisfies Constant] : []),
    ['SIZE', length],
  ];
  const { start, pickups } = commonRules(level);
  const word = KIND_TRAITS[level.kind].words.start.toUpperCase();
  const pellets: Constant[] = hasRule(level, 'pickups')
    ? [['PELLETS', countOf(grid, pickups)]]
    : [];
  return [...size, [`${word}_X`, start[0]], [`${word}_Y`, start[1]], ...pellets];
}

/** An offset is a `tileAbsPos`: it counts cells, padding included. */
export function offsetConstants(grid: Grid, set: ValueSet, rowLength: number): Constant[] {
  const counts = cellsHolding(grid, set);
  if (total(counts) > MAX_OFFSETS) {
    throw new InputError(
      `${counted(total(counts), 'cell')} hold those bytes; offsets are written for at most ${MAX_OFFSETS}`,
    );
  }
  return counts.flatMap(([digits, count]): Constant[] => {
    let index = -1;
    const offsets = Array.from({ length: count }, (_, nth): Constant => {
      index = grid.cells.indexOf(parseInt(digits, 16), index + 1);
      return [
        `TILE_${digits}_${nth}`,
        Math.floor(index / grid.width) * rowLength + (index % grid.width),
      ];
    });
    return [[`TILE_${digits}_COUNT`, count], ...offsets];
  });
}

/** The constants that `settings` ask for, where the level is stored in `length` elements. */
export function constantsOf(
  level: Level,
  storage: Storage,
  length: number,
  settings: ExportSettings,
): Constant[] {
  const { grid } = level;
  const pitch = storage.stride ?? rowElements({ ...storage, width: grid.width });
  const rowLength = pitch * cellsPerElement(storage);
  return [
    ...(settings.constants
      ? levelConstants(level, pitch === grid.width ? undefined : pitch, length)
      : []),
    ...(settings.offsetsOf ? offsetConstants(grid, settings.offsetsOf, rowLength) : []),
  ];
}
