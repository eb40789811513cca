import { attempt, InputError } from '../../base/errors.ts';
import { counted } from '../../base/words.ts';
import { checkGridSize } from '../../level/grid.ts';
import { EMPTY, levelFromTiles } from '../empty-cells.ts';
import type { InputFile, ReadOptions, ReadResult } from '../format.ts';
import { checkStatedSize, withStorageOptions } from '../sizes.ts';
import { elementAt, shapeFor, type TableShape } from '../table-shape.ts';
import { decodeText } from '../text.ts';
import { BLANK, FLIP_BITS, isCleared, placeOfField, readCsvTable } from './rows.ts';

export function openCsv(file: InputFile, options: ReadOptions) {
  const table = readCsvTable(decodeText(file.bytes), options.empty !== undefined);
  const { rows, indent, length } = table;
  const { width, height, skip, stride } = options;
  const isList = (rows.length === 1 || length === 1) && (width ?? height) !== undefined;
  const count = rows.length * length;
  const shape: TableShape = isList
    ? shapeFor(count, { width, height: width ? undefined : height, skip, stride }, 'cell')
    : { width: length, height: rows.length, bits: 8 };
  checkGridSize(shape.width, shape.height);
  checkStatedSize(shape, options);
  const isLarge = (field: number) => field !== EMPTY && field !== BLANK && field & 0x8000;
  const hasLarge = rows.some(({ fields }) => fields instanceof Int32Array && fields.some(isLarge));
  const all = new (hasLarge ? Int32Array : Int16Array)(count).fill(EMPTY);
  let flipped = 0;
  rows.forEach(({ fields }, row) => {
    const end = Math.min(fields.length, indent + length);
    for (let from = indent, to = row * length; from < end; from++, to++) {
      const field = fields[from];
      if (field >>> 16 === 0) all[to] = field;
      else if (field !== EMPTY && field !== BLANK)
        [all[to], flipped] = [field & ~FLIP_BITS, flipped + 1];
    }
  });
  // In place, since no row of a list moves past one that is still to move.
  for (let row = 0; isList && row < shape.height; row++) {
    const first = elementAt(shape, 0, row);
    all.copyWithin(row * shape.width, first, first + shape.width);
  }
  const tiles = all.subarray(0, shape.width * shape.height);
  let isWide = false;
  for (let index = 0; index < tiles.length && !isWide; index++) isWide = tiles[index] > 0xff;
  return { table, shape, flipped, ...levelFromTiles({ ...shape, tiles, isWide }, options) };
}

export function readCsv(file: InputFile, options: ReadOptions): ReadResult {
  const { table, shape, flipped, level, empty, notes } = openCsv(file, options);
  const { rows, delimiter, titles, indent, length } = table;
  const cleared = options.empty === undefined && rows.find(isCleared);
  return {
    level: withStorageOptions(level, options),
    notes: [
      titles > 0 && `${counted(titles, 'line')} above the numbers passed over`,
      cleared && `line ${cleared.line} has only blank cells, and is a row of empty ones`,
      flipped > 0 && `the flips and turns of ${counted(flipped, 'tile')} are not shown or exported`,
      ...notes,
    ].filter((note) => typeof note === 'string'),
    chosen: empty === undefined || table.needsMargins ? {} : { empty },
    placeOfCell({ column, row }) {
      const index = elementAt(shape, column, row);
      const found = rows[Math.floor(index / length)];
      return found && placeOfField(found, delimiter, indent + (index % length));
    },
  };
}

/** Whether the file holds cells and nothing else, so that writing it afresh loses only those. */
export function isBareTable({ bytes }: InputFile): boolean {
  const text = decodeText(bytes);
  if (text.trim() === '') return true;
  const table = attempt(() => readCsvTable(text, true));
  if (table instanceof InputError) return false;
  const isFlipped = (field: number) => field !== EMPTY && field !== BLANK && field & FLIP_BITS;
  return table.titles === 0 && !table.rows.some(({ fields }) => fields.some(isFlipped));
}
