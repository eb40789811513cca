import { InputError } from '../base/errors.ts';
import { counted } from '../base/words.ts';
import { type Grid, valueCount } from '../level/grid.ts';
import type { Level } from '../level/level.ts';
import { isPlain, isRearranged, type Storage, storageIn } from '../level/storage.ts';
import type { ReadOptions, WriteOptions } from './format.ts';
import { describeForm, flagsFor } from './storage/wording.ts';
import { rowElements } from './table-shape.ts';

/** For a file that states its own size: options that contradict it are a mistake. */
export function checkStatedSize(
  { width, height }: Pick<Grid, 'width' | 'height'>,
  options: ReadOptions,
): void {
  if ((options.width ?? width) === width && (options.height ?? height) === height) return;
  throw new InputError(
    `it holds ${width}x${height} cells, which is not the size given; --width and --height are for files that do not say`,
  );
}

/** The level with the storage that the options give, for a file that is not itself a table. */
export function withStorageOptions(level: Level, options: ReadOptions): Level {
  const bits = valueCount(level.grid) > 0x100 ? 16 : level.table.bits;
  // Alone, it is the value for the file's own empty cells.
  const isMarked = (options.rowEnd ?? options.end) !== undefined;
  const given = storageIn({ ...options, empty: isMarked ? options.empty : undefined });
  return { ...level, table: { ...level.table, bits, ...given } };
}

/** How a fresh table is stored: as bare rows at the level's cell size, unless the settings say. */
export function exportStorage({ table }: Level, settings: WriteOptions): Storage {
  const { bits = table.bits, stride, header, packed, rowEnd, end, rowPointers } = settings;
  return storageIn({ bits, stride, header, packed, rowEnd, end, rowPointers });
}

/** Says where a fresh table is laid out differently from the one that the level was read from. */
export function storageNotes(
  { table, grid }: Level,
  options: WriteOptions,
  hasLabels = false,
): string[] {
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
  const { header, packed, rowEnd, end, rowPointers } = table;
  const form = storageIn({
    header,
    packed,
    rowEnd,
    end,
    rowPointers: hasLabels ? rowPointers : undefined,
  });
  if (table.lowBitsFirst) notes.push('high bits are written first, though the level has low first');
  if (!isPlain(options) && isRearranged(table)) {
    notes.push(`whole rows are written, though the level is stored ${describeForm(table)}`);
  }
  if (isPlain(options) && !isPlain(table)) {
    const advice = isPlain(form) ? '' : `; ${flagsFor(form, 'out-')} writes that form`;
    notes.push(`bare rows are written, though the level is stored ${describeForm(table)}${advice}`);
  }
  return notes;
}
