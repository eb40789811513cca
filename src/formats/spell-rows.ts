import { countBytes, type Grid } from '../level/grid.ts';
import { encodeText } from './text.ts';

export interface RowSpelling {
  /** Everything before the first cell. */
  head: string;
  /** A byte as ASCII text. With `betweenCells` it is at most 12 characters. */
  cell(byte: number): string;
  betweenCells: string;
  betweenRows: string;
  /** Everything after the last cell. */
  tail: string;
}

const TOKEN_BYTES = 12;

/** A grid as UTF-8 text. It goes straight to bytes, since a string a cell would cost 20 times more. */
export function spellRows(grid: Grid, spelling: RowSpelling): Uint8Array<ArrayBuffer> {
  const { width, height, cells } = grid;
  const [head, betweenRows, tail] = [spelling.head, spelling.betweenRows, spelling.tail].map(
    encodeText,
  );
  const tokens = new Uint8Array(256 * TOKEN_BYTES);
  const lengths = new Uint8Array(256);
  let size = head.length + height * betweenRows.length + tail.length + TOKEN_BYTES;
  countBytes(grid).forEach((count, byte) => {
    if (count === 0) return;
    const token = encodeText(spelling.cell(byte) + spelling.betweenCells);
    tokens.set(token, byte * TOKEN_BYTES);
    lengths[byte] = token.length;
    size += count * token.length;
  });

  const bytes = new Uint8Array(size);
  const [from, to] = [new DataView(tokens.buffer), new DataView(bytes.buffer)];
  const spellRow = (first: number, at: number) => {
    for (let index = first; index < first + width; index++) {
      const byte = cells[index];
      const length = lengths[byte];
      // Whole words are copied; the next token overwrites what was too much.
      for (let done = 0; done < length; done += 4) {
        to.setInt32(at + done, from.getInt32(byte * TOKEN_BYTES + done, true), true);
      }
      at += length;
    }
    return at - spelling.betweenCells.length;
  };
  bytes.set(head);
  let end = head.length;
  for (let row = 0; row < height; row++) {
    end = spellRow(row * width, end);
    const after = row < height - 1 ? betweenRows : tail;
    bytes.set(after, end);
    end += after.length;
  }
  return bytes.subarray(0, end);
}
