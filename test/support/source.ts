import { codec } from '../../src/formats/source/codec.ts';
import { createLevel } from '../../src/level/level.ts';
import { inputFile } from './input-file.ts';

export const gridFrom = (rows) => ({
  width: rows[0].length,
  height: rows.length,
  cells: Uint8Array.from(rows.flat()),
});

export const rowsIn = ({ width, height, cells }) =>
  Array.from({ length: height }, (_, row) => [...cells.subarray(row * width, (row + 1) * width)]);

export const codesOf = (...lines) => lines.map((line) => [...Buffer.from(line, 'latin1')]);

/** The cells of a table, as rows of numbers. */
export async function readRows(name, text, options = {}, beside = {}) {
  return rowsIn((await codec.read(inputFile(name, text, beside), options)).level.grid);
}

/** The text of a file once its table holds `rows`. */
export async function written(name, text, rows, options = {}, beside = {}) {
  const { bytes } = await codec.update(
    inputFile(name, text, beside),
    createLevel(gridFrom(rows)),
    options,
  );
  return Buffer.from(bytes).toString('latin1');
}

/** The text of a file once each `[column, row, byte]` is painted. */
export async function painted(name, text, cells, options = {}) {
  const rows = await readRows(name, text, options);
  for (const [column, row, byte] of cells) rows[row][column] = byte;
  return written(name, text, rows, options);
}
