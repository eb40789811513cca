import fc from 'fast-check';
import { hexDigits } from '../../src/base/numbers.ts';

/** One hex digit a cell, with "." for 0. */
export function gridOf(...rows) {
  const cells = Uint8Array.from(rows.join(''), (digit) => parseInt(digit, 16) || 0);
  return { width: rows[0].length, height: rows.length, cells };
}

export function rowsOf({ width, height, cells }) {
  const digits = Array.from(cells, (byte) => (byte === 0 ? '.' : hexDigits(byte, 1))).join('');
  return Array.from({ length: height }, (_, row) => digits.slice(row * width, (row + 1) * width));
}

export function anyGrid(bytes, longestSide = 40) {
  const side = fc.integer({ min: 1, max: longestSide });
  return fc.tuple(side, side).chain(([width, height]) => {
    const length = { minLength: width * height, maxLength: width * height };
    return fc
      .array(bytes, length)
      .map((cells) => ({ width, height, cells: Uint8Array.from(cells) }));
  });
}

/** The default piece for a wall, by which of its neighbours are corridor. 0x0F for none. */
function pieceByTheRules(open) {
  const [above, below, left, right] = [open(0, -1), open(0, 1), open(-1, 0), open(1, 0)];
  if (above) return left ? 0x05 : right ? 0x06 : 0x0a;
  if (below) return left ? 0x07 : right ? 0x08 : 0x09;
  if (right || left) return right ? 0x0b : 0x0c;
  return [open(1, 1), open(-1, 1), open(-1, -1), open(1, -1)].indexOf(true) + 1 || 0x0f;
}

/** The cells whose piece is not the one that the corridors around them call for. */
export function wrongPieces({ width, height, cells }, isCorridor) {
  const wrong = [];
  cells.forEach((byte, index) => {
    const [column, row] = [index % width, Math.floor(index / width)];
    if (isCorridor(column, row)) return;
    const open = (x, y) =>
      column + x >= 0 &&
      column + x < width &&
      row + y >= 0 &&
      row + y < height &&
      isCorridor(column + x, row + y);
    const wanted = pieceByTheRules(open);
    if (byte !== wanted && !(wanted === 0x0f && byte === 0))
      wrong.push({ column, row, byte, wanted });
  });
  return wrong;
}

const MIRRORED = { 1: 2, 2: 1, 3: 4, 4: 3, 5: 6, 6: 5, 7: 8, 8: 7, 11: 12, 12: 11 };

export function isSymmetric({ width, cells }) {
  return cells.every((byte, index) => {
    const column = index % width;
    return cells[index - column + width - 1 - column] === (MIRRORED[byte] ?? byte);
  });
}
