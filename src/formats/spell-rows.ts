import { type Cells, type Grid, valueCount } from '../level/grid.ts';
import { encodeText } from './text.ts';

export interface RowSpelling {
  /** Everything before the first cell. */
  head: string;
  /** A byte as ASCII text. With `betweenCells` it is at most eight characters. */
  cell(byte: number): string;
  betweenCells: string;
  betweenRows: string;
  /** Breaks a longer row into lines of this many cells, as if each were a row. */
  lineCells?: number;
  /** Everything after the last cell. */
  tail: string;
}

const TOKEN_BYTES = 8;

/** Each byte's text and its separator, as two words and a length. */
function tokensOf({ cell, betweenCells }: RowSpelling, length: number) {
  const texts = Array.from({ length }, (_, byte) => cell(byte) + betweenCells);
  const padded = encodeText(texts.map((text) => text.padEnd(TOKEN_BYTES)).join(''));
  return {
    words: new Int32Array(padded.buffer),
    lengths: Uint8Array.from(texts, (text) => text.length),
  };
}

/** Whole words are copied, and the next token overwrites what was too much. */
function spellRow(
  cells: Cells,
  words: Int32Array,
  lengths: Uint8Array,
  to: DataView,
  at: number,
): number {
  for (let index = 0; index < cells.length; index++) {
    const byte = cells[index];
    const length = lengths[byte];
    to.setInt32(at, words[byte * 2], true);
    if (length > 4) to.setInt32(at + 4, words[byte * 2 + 1], true);
    at += length;
  }
  return at;
}

/** A grid as UTF-8 text, made with no string for each cell. */
export function spellRows(
  { width, height, cells }: Grid,
  spelling: RowSpelling,
): Uint8Array<ArrayBuffer> {
  const [head, betweenRows, tail] = [spelling.head, spelling.betweenRows, spelling.tail].map(
    encodeText,
  );
  // A few 16-bit cells are quicker to search than all of their 65,536 values are to spell.
  const values = valueCount({ cells });
  const highest =
    cells.length < values ? [...cells].reduce((most, value) => Math.max(most, value)) : values - 1;
  const { words, lengths } = tokensOf(spelling, highest + 1);
  // Sized for the worst case: the part that is never written takes no memory.
  const { lineCells = width } = spelling;
  const longestRow =
    width * lengths.reduce((most, length) => Math.max(most, length)) +
    Math.ceil(width / lineCells) * betweenRows.length;
  const bytes = new Uint8Array(head.length + height * longestRow + tail.length + TOKEN_BYTES);
  const view = new DataView(bytes.buffer);
  bytes.set(head);
  let end = head.length;
  for (let at = 0; at < cells.length;) {
    const line = cells.subarray(at, (at += Math.min(lineCells, width - (at % width))));
    end = spellRow(line, words, lengths, view, end) - spelling.betweenCells.length;
    const after = at < cells.length ? betweenRows : tail;
    bytes.set(after, end);
    end += after.length;
  }
  return bytes.subarray(0, end);
}
