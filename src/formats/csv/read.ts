import { getBOMEncoding, isomorphicDecode, isomorphicEncode } from '@exodus/bytes/encoding-lite.js';
import { InputError } from '../../level/errors.ts';
import { createGrid, rowOf } from '../../level/grid.ts';
import { createLevel, type Level } from '../../level/level.ts';
import { counted } from '../../level/numbers.ts';
import { fillFromTiles } from '../empty-byte.ts';
import type { InputFile, ReadOptions, ReadResult, WriteResult } from '../format.ts';
import { checkStatedSize, withLayoutOptions } from '../sizes.ts';
import { cellsIntoTable, elementAt, shapeFor, type TableShape } from '../table.ts';
import { decodeText, encodeText } from '../text.ts';
import { fieldsOf, placeOfField, readCsvTable } from './rows.ts';

function open(file: InputFile, options: ReadOptions) {
  const table = readCsvTable(decodeText(file.bytes), options.empty !== undefined);
  const { rows } = table;
  const inRow = rows[0].tiles.length;
  const tiles = new Uint16Array(rows.length * inRow);
  rows.forEach((row, index) => tiles.set(row.tiles, index * inRow));
  const { width, height, skip, stride } = options;
  const isList = (rows.length === 1 || inRow === 1) && (width ?? height) !== undefined;
  const shape: TableShape = isList
    ? shapeFor(tiles.length, { width, height: width ? undefined : height, skip, stride }, 'cell')
    : { width: inRow, height: rows.length, bits: 8 };
  const grid = createGrid(shape.width, shape.height);
  checkStatedSize(grid, options);
  const level = withLayoutOptions(createLevel(grid, options.kind), options);
  const cells = new Uint16Array(grid.cells.length);
  for (let row = 0; row < grid.height; row++) {
    const first = elementAt(shape, 0, row);
    cells.set(tiles.subarray(first, first + grid.width), row * grid.width);
  }
  const notes = fillFromTiles(options.withRules?.(level) ?? level, cells, options.empty);
  return { ...table, inRow, shape, level, notes };
}

export function readCsv(file: InputFile, options: ReadOptions): ReadResult {
  const { rows, delimiter, titles, inRow, shape, level, notes } = open(file, options);
  if (titles > 0) notes.unshift(`${counted(titles, 'line')} above the numbers passed over`);
  return {
    level,
    notes,
    placeOfCell({ column, row }) {
      const index = elementAt(shape, column, row);
      const found = rows[Math.floor(index / inRow)];
      return found && placeOfField(found, delimiter, found.indent + (index % inRow));
    },
  };
}

/** Keeps the title, the separator, the line endings and the spelling of each unchanged cell. */
export function updateCsv(file: InputFile, { grid }: Level, options: ReadOptions): WriteResult {
  const { rows, delimiter, inRow, shape, level: old } = open(file, options);
  // Byte for character, so that a title in any encoding that keeps ASCII survives.
  const isUtf16 = getBOMEncoding(file.bytes)?.startsWith('utf-16');
  const text = isUtf16 ? `\uFEFF${decodeText(file.bytes)}` : isomorphicDecode(file.bytes);
  const pieces = text.split(/(\r\n?|\n)/);
  const pieceOf = (row: number) => (rows[row].line - 1) * 2;
  const mark = /^(\uFEFF|ï»¿)?/.exec(text)![0];
  const asWritten = (row: string) => (isUtf16 ? row : isomorphicDecode(encodeText(row)));
  pieces[0] = pieces[0].slice(mark.length);
  if (grid.width === old.grid.width && grid.height === old.grid.height) {
    const tables = [old.grid, grid].map((each) => {
      const table = new Uint8Array(rows.length * inRow);
      cellsIntoTable(table, each, shape);
      return table;
    });
    rows.forEach((row, index) => {
      const [was, now] = tables.map((table) => table.subarray(index * inRow, (index + 1) * inRow));
      if (now.every((byte, column) => byte === was[column])) return;
      const fields = fieldsOf(row.text, delimiter);
      now.forEach((byte, column) => {
        const field = row.indent + column;
        if (byte !== was[column]) fields[field] = fields[field].replace(/\S+|$/, String(byte));
      });
      pieces[pieceOf(index)] = asWritten(fields.join(delimiter));
    });
  } else if (shape.skip || shape.stride) {
    throw new InputError(
      'a new size would move the numbers around its rows: export to another file',
    );
  } else {
    const fresh = Array.from({ length: grid.height }, (_, row) => rowOf(grid, row).join(delimiter));
    const count = pieceOf(rows.length - 1) - pieceOf(0) + 1;
    pieces.splice(pieceOf(0), count, fresh.join(pieces[1] ?? '\n'));
  }
  const updated = mark + pieces.join('');
  const same = updated === text;
  return {
    bytes: same ? file.bytes : (isUtf16 ? encodeText : isomorphicEncode)(updated),
    notes: [],
  };
}
