import { type Cell, intersect, type Rect } from '../level/geometry.ts';
import { boundsOf, byteAt, cropGrid, fillSpan, type Grid, rowOf } from '../level/grid.ts';

export type SpanVisitor = (column: number, row: number, length: number) => void;

/** Some cells of a grid: a rectangle, or those of it whose `mask` byte is not 0. */
export interface Region extends Rect {
  mask?: Uint8Array;
}

/** Where a run of `byte` ends. A long run is compared four cells at a time. */
function runEnd(cells: Uint8Array, words: DataView, byte: number, from: number, limit: number) {
  let index = from;
  const short = Math.min(limit, from + 8);
  while (index < short && cells[index] === byte) index++;
  if (index < short) return index;
  const four = Math.imul(byte, 0x01010101);
  while (index + 4 <= limit && words.getInt32(index, true) === four) index += 4;
  while (index < limit && cells[index] === byte) index++;
  return index;
}

function wordsOf(cells: Uint8Array): DataView {
  return new DataView(cells.buffer, cells.byteOffset, cells.byteLength);
}

/** Visits each run of `byte`. */
export function runsOf({ width, height, cells }: Grid, byte: number, visit: SpanVisitor): void {
  const words = wordsOf(cells);
  for (let row = 0; row < height; row++) {
    const start = row * width;
    for (let index = start; index < start + width; index++) {
      if (cells[index] !== byte) continue;
      const end = runEnd(cells, words, byte, index, start + width);
      visit(index - start, row, end - index);
      index = end;
    }
  }
}

/** Work that goes on until it is done, which it returns, or until `mustPause` says so. */
export type Resumable = (mustPause?: () => boolean) => boolean;

const STRETCHES_BETWEEN_PAUSES = 128;

/** Visits the cells joined to `seed` that hold its byte. `visit` may paint the grid meanwhile. */
export function flooding(grid: Grid, seed: Cell, visit: SpanVisitor): Resumable {
  return floodingScratch({ ...grid, cells: grid.cells.slice() }, seed, visit);
}

/** As `flooding`, on a grid that may be spoiled: each cell visited has its lowest bit flipped. */
export function floodingScratch(grid: Grid, seed: Cell, visit: SpanVisitor): Resumable {
  const byte = byteAt(grid, seed);
  if (byte === undefined) return () => true;
  const { width, height, cells } = grid;
  const words = wordsOf(cells);
  // Each entry is a stretch of a row to search, and the way in which the search was going.
  const pending = [seed.row, seed.column, seed.column + 1, 1];
  const search = (row: number, from: number, to: number, way: number) => {
    if (row >= 0 && row < height && from < to) pending.push(row, from, to, way);
  };
  search(seed.row - 1, seed.column, seed.column + 1, -1);
  const searchNext = () => {
    const way = pending.pop()!;
    const to = pending.pop()!;
    const from = pending.pop()!;
    const row = pending.pop()!;
    const start = row * width;
    for (let column = from; column < to; column++) {
      if (cells[start + column] !== byte) continue;
      let left = column;
      while (left > 0 && cells[start + left - 1] === byte) left--;
      column = runEnd(cells, words, byte, start + column, start + width) - start;
      fillSpan(cells, byte ^ 1, start + left, start + column);
      visit(left, row, column - left);
      search(row + way, left, column, way);
      search(row - way, left, from, -way);
      search(row - way, to, column, -way);
    }
  };
  return (mustPause) => {
    for (let count = 1; pending.length > 0; count++) {
      searchNext();
      if (count % STRETCHES_BETWEEN_PAUSES === 0 && mustPause?.()) break;
    }
    return pending.length === 0;
  };
}

export function forEachSpan({ x, y, width, height, mask }: Region, visit: SpanVisitor): void {
  if (!mask) for (let row = y; row < y + height; row++) visit(x, row, width);
  else
    runsOf({ width, height, cells: mask }, 1, (column, row, length) =>
      visit(x + column, y + row, length),
    );
}

export function regionHas({ x, y, width, height, mask }: Region, column: number, row: number) {
  if (column < x || row < y || column >= x + width || row >= y + height) return false;
  return !mask || mask[(row - y) * width + column - x] !== 0;
}

/** The region of the spans that `gather` adds, less those that it takes away again. */
export function regionOf(
  grid: Grid,
  gather: (add: SpanVisitor, remove: SpanVisitor) => void,
): Region | undefined {
  const { width, height } = grid;
  const whole = { width, height, cells: new Uint8Array(width * height) };
  const mark =
    (flag: number): SpanVisitor =>
    (column, row, length) => {
      if (row < 0 || row >= height) return;
      const [from, to] = [Math.max(column, 0), Math.min(column + length, width)];
      fillSpan(whole.cells, flag, row * width + from, row * width + to);
    };
  gather(mark(1), mark(0));
  let [left, right, top, bottom] = [width, 0, height, 0];
  for (let row = 0; row < height; row++) {
    const line = rowOf(whole, row);
    const first = line.indexOf(1);
    if (first < 0) continue;
    [left, right] = [Math.min(left, first), Math.max(right, line.lastIndexOf(1) + 1)];
    [top, bottom] = [Math.min(top, row), row + 1];
  }
  const area = intersect(
    { x: left, y: top, width: right - left, height: bottom - top },
    boundsOf(grid),
  );
  return area && { ...area, mask: cropGrid(whole, area).cells };
}
