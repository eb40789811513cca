import { getBOMEncoding, isomorphicDecode, isomorphicEncode } from '@exodus/bytes/encoding-lite.js';
import { createGrid, rowOf } from '../../level/grid.ts';
import { createLevel, type Level } from '../../level/level.ts';
import { counted } from '../../level/numbers.ts';
import { fillFromTiles } from '../empty-byte.ts';
import type { InputFile, ReadOptions, ReadResult, WriteResult } from '../format.ts';
import { checkStatedSize, withLayoutOptions } from '../sizes.ts';
import { shapeFor } from '../table.ts';
import { decodeText, encodeText } from '../text.ts';
import { fieldsOf, placeOfField, readCsvTable } from './rows.ts';

function open(file: InputFile, options: ReadOptions) {
  const table = readCsvTable(decodeText(file.bytes), options.empty !== undefined);
  const { rows } = table;
  const inRow = rows[0].tiles.length;
  const tiles = new Uint16Array(rows.length * inRow);
  rows.forEach((row, index) => tiles.set(row.tiles, index * inRow));
  const { width, height } = options;
  const isList = (rows.length === 1 || inRow === 1) && (width ?? height) !== undefined;
  const size = isList
    ? shapeFor(tiles.length, { width, height: width ? undefined : height }, 'cell')
    : { width: inRow, height: rows.length };
  const grid = createGrid(size.width, size.height);
  checkStatedSize(grid, options);
  const level = withLayoutOptions(createLevel(grid, options.kind), options);
  const notes = fillFromTiles(options.withRules?.(level) ?? level, tiles, options.empty);
  return { ...table, inRow, level, notes };
}

export function readCsv(file: InputFile, options: ReadOptions): ReadResult {
  const { rows, delimiter, titles, inRow, level, notes } = open(file, options);
  if (titles > 0) notes.unshift(`${counted(titles, 'line')} above the numbers passed over`);
  return {
    level,
    notes,
    placeOfCell({ column, row }) {
      const index = row * level.grid.width + column;
      const found = rows[Math.floor(index / inRow)];
      return found && placeOfField(found, delimiter, found.indent + (index % inRow));
    },
  };
}

/** Keeps the title, the separator, the line endings and the spelling of each unchanged cell. */
export function updateCsv(file: InputFile, { grid }: Level, options: ReadOptions): WriteResult {
  const { rows, delimiter, inRow, level: old } = open(file, options);
  // Byte for character, so that a title in any encoding that keeps ASCII survives.
  const isUtf16 = getBOMEncoding(file.bytes)?.startsWith('utf-16');
  const text = isUtf16 ? `\uFEFF${decodeText(file.bytes)}` : isomorphicDecode(file.bytes);
  const pieces = text.split(/(\r\n?|\n)/);
  const pieceOf = (row: number) => (rows[row].line - 1) * 2;
  const mark = /^(\uFEFF|ï»¿)?/.exec(text)![0];
  const asWritten = (row: string) => (isUtf16 ? row : isomorphicDecode(encodeText(row)));
  pieces[0] = pieces[0].slice(mark.length);
  if (grid.width === old.grid.width && grid.height === old.grid.height) {
    rows.forEach((row, index) => {
      const [was, now] = [old.grid, grid].map(({ cells }) =>
        cells.subarray(index * inRow, (index + 1) * inRow),
      );
      if (now.every((byte, column) => byte === was[column])) return;
      const fields = fieldsOf(row.text, delimiter);
      now.forEach((byte, column) => {
        const field = row.indent + column;
        if (byte !== was[column]) fields[field] = fields[field].replace(/\S+|$/, String(byte));
      });
      pieces[pieceOf(index)] = asWritten(fields.join(delimiter));
    });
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
