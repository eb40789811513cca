import { InputError } from '../level/errors.ts';
import type { Grid } from '../level/grid.ts';
import type { Level } from '../level/level.ts';
import { counted } from '../level/numbers.ts';
import type { ReadOptions, WriteOptions } from './format.ts';
import { rowElements } from './table.ts';

/** For a file that states its own size: options that contradict it are a mistake. */
export function checkStatedSize({ width, height }: Grid, options: ReadOptions): void {
  if ((options.width ?? width) === width && (options.height ?? height) === height) return;
  throw new InputError(
    `it holds ${width}x${height} cells; --width and --height are for files that do not say`,
  );
}

/** The level with the table layout that the options give, for a file that is not itself a table. */
export function withLayoutOptions(level: Level, { bits, skip, stride }: ReadOptions): Level {
  const given = Object.entries({ bits, skip, stride }).filter(([, value]) => value !== undefined);
  return { ...level, table: { ...level.table, ...Object.fromEntries(given) } };
}

/** Says where a fresh table is laid out differently from the one that the level was read from. */
export function layoutNotes({ table, grid }: Level, options: WriteOptions): string[] {
  const notes: string[] = [];
  const inRow = rowElements({ bits: table.bits, width: grid.width });
  if (table.skip) {
    notes.push(`the ${counted(table.skip, 'element')} before the first row are not written`);
  }
  if (table.stride && table.stride !== inRow && options.stride === undefined) {
    notes.push(
      `only the cells are written, without the level's stride of ${table.stride}; ` +
        `--out-stride ${table.stride} pads the rows`,
    );
  }
  return notes;
}
