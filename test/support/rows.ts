import fc from 'fast-check';
import { createLevel } from '../../src/level/level.ts';

function gridFromRows(rows) {
  return { width: rows[0].length, height: rows.length, cells: Uint8Array.from(rows.flat()) };
}

export function rowsOfGrid({ width, height, cells }) {
  return Array.from({ length: height }, (_, row) => [
    ...cells.subarray(row * width, (row + 1) * width),
  ]);
}

export function levelFromRows(rows, kind) {
  return createLevel(gridFromRows(rows), kind);
}

/** Any small grid of bytes up to `max`, as rows. */
export function anyRows(max = 255, maxSide = 12) {
  const side = fc.integer({ min: 1, max: maxSide });
  const list = (item, length) => fc.array(item, { minLength: length, maxLength: length });
  return fc.tuple(side, side).chain(([width, height]) => list(list(fc.nat(max), width), height));
}
