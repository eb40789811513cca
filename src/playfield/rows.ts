import { rowOf } from '../level/grid.ts';
import type { CellWriter } from '../level/stroke.ts';

/** Writes runs of equal bytes, which costs a stroke far less than single cells. */
export function writeRow(writer: CellWriter, row: number, bytes: Uint8Array): void {
  for (let from = 0, to = 1; from < bytes.length; from = to++) {
    while (bytes[to] === bytes[from]) to++;
    writer.write(from, row, bytes[from], to - from);
  }
}

/** Fills the row with `byte`, all but the column `gap`. */
export function fillRow(writer: CellWriter, row: number, byte: number, gap: number): void {
  writer.write(0, row, byte, writer.grid.width);
  writer.write(gap, row, 0);
}

/** Lifts `row` and those above it by one, as garbage does. The top row leaves the field. */
export function insertRow(writer: CellWriter, row: number): void {
  const { grid } = writer;
  for (let to = 0; to < row; to++) writeRow(writer, to, rowOf(grid, to + 1));
  writer.write(0, row, 0, grid.width);
}

/** Lets the rows above `row` fall by one, as a clear does. */
export function deleteRow(writer: CellWriter, row: number): void {
  const { grid } = writer;
  for (let to = row; to > 0; to--) writeRow(writer, to, rowOf(grid, to - 1));
  writer.write(0, 0, 0, grid.width);
}

/** `mirrored` gives the byte that each byte becomes, such as the other end of an I. */
export function mirrorRow(writer: CellWriter, row: number, mirrored: ArrayLike<number>): void {
  const bytes = rowOf(writer.grid, row).toReversed();
  writeRow(
    writer,
    row,
    bytes.map((byte) => mirrored[byte]),
  );
}
