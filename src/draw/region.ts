import { dataViewOf } from '../base/bytes.ts';
import { type Cell, intersect, type Rect } from '../base/geometry.ts';
import {
  boundsOf,
  byteAt,
  type Cells,
  createCells,
  createGrid,
  cropGrid,
  fillSpan,
  type Grid,
  rowOf,
  valueCount,
} from '../level/grid.ts';

export type SpanVisitor = (column: number, row: number, length: number) => void;

/** Some cells of a grid: a rectangle, or those of it where `mask` is not 0. */
export interface Region extends Rect {
  mask?: Cells;
}

/** Where a run of `value` ends. A long run is compared four bytes at a time. */
function runEnd(cells: Cells, words: DataView, value: number, from: number, limit: number) {
  let index = from;
  const short = Math.min(limit, from + 8);
  while (index < short && cells[index] === value) index++;
  if (index < short) return index;
  const size = cells.BYTES_PER_ELEMENT;
  const [word, step] = [Math.imul(value, size === 1 ? 0x01010101 : 0x00010001), 4 / size];
  while (index + step <= limit && words.getInt32(index * size, true) === word) index += step;
  while (index < limit && cells[index] === value) index++;
  return index;
}

/** Work that goes on until it is done, which it returns, or until `mustPause` says so. */
export type Resumable = (mustPause?: () => boolean) => boolean;

/** Visits each run of `value`, a row at a time. */
export function findingRuns(
  { width, height, cells }: Grid,
  value: number,
  visit: SpanVisitor,
): Resumable {
  const words = dataViewOf(cells);
  const searchRow = (row: number) => {
    const start = row * width;
    for (let index = start; index < start + width; index++) {
      if (cells[index] !== value) continue;
      const end = runEnd(cells, words, value, index, start + width);
      visit(index - start, row, end - index);
      index = end;
    }
  };
  let next = 0;
  return (mustPause) => {
    while (next < height) {
      searchRow(next++);
      if (mustPause?.()) break;
    }
    return next === height;
  };
}

export function runsOf(grid: Grid, value: number, visit: SpanVisitor): void {
  findingRuns(grid, value, visit)();
}

const STRETCHES_BETWEEN_PAUSES = 128;

/** Fresh memory for each fill of a large level would cost more than the copying, and again to free. */
let spare: Cells | undefined;

/**
 * Visits the cells joined to `seed` that hold its value, by ways that stay `within` a region of the
 * grid. `visit` may paint the grid meanwhile.
 */
export function flooding(grid: Grid, seed: Cell, visit: SpanVisitor, within?: Region): Resumable {
  const value = byteAt(grid, seed);
  if (value === undefined || (within && !regionHas(within, seed.column, seed.row)))
    return () => true;
  const { length, byteLength } = grid.cells;
  const cells =
    spare?.length === length && spare.byteLength === byteLength
      ? spare
      : createCells(length, valueCount(grid));
  spare = undefined;
  if (within) {
    cells.fill(value ^ 1);
    forEachSpan(within, (column, row, span) => {
      const start = row * grid.width + column;
      cells.set(grid.cells.subarray(start, start + span), start);
    });
  } else cells.set(grid.cells);
  const resume = floodingScratch({ ...grid, cells }, seed, visit);
  return (mustPause) => {
    const isDone = resume(mustPause);
    if (isDone) spare = cells;
    return isDone;
  };
}

/** As `flooding`, on a grid that may be spoiled: each cell visited has its lowest bit flipped. */
export function floodingScratch(grid: Grid, seed: Cell, visit: SpanVisitor): Resumable {
  const value = byteAt(grid, seed);
  if (value === undefined) return () => true;
  const { width, height, cells } = grid;
  const words = dataViewOf(cells);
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
      if (cells[start + column] !== value) continue;
      let left = column;
      while (left > 0 && cells[start + left - 1] === value) left--;
      column = runEnd(cells, words, value, start + column, start + width) - start;
      fillSpan(cells, value ^ 1, start + left, start + column);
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

/** The parts of an area that lie in a region, if there is one. */
export function partsWithin(area: Rect, region: Region | undefined): Rect[] {
  const shared = region ? intersect(area, region) : area;
  if (!shared || !region?.mask) return shared ? [shared] : [];
  const onMask = { ...shared, x: shared.x - region.x, y: shared.y - region.y };
  const mask = cropGrid({ ...region, cells: region.mask }, onMask).cells;
  const parts: Rect[] = [];
  forEachSpan({ ...shared, mask }, (x, y, width) => parts.push({ x, y, width, height: 1 }));
  return parts;
}

/** A region of a grid in the making. */
export class RegionBuilder {
  private readonly whole: Grid;

  /** It starts as the part of `from` that lies on the grid. */
  constructor({ width, height }: Grid, from?: Region) {
    this.whole = from?.mask
      ? cropGrid({ ...from, cells: from.mask }, { x: -from.x, y: -from.y, width, height })
      : createGrid(width, height);
    if (from && !from.mask) forEachSpan(from, this.add);
  }

  readonly add: SpanVisitor = (column, row, length) => this.mark(1, column, row, length);
  readonly remove: SpanVisitor = (column, row, length) => this.mark(0, column, row, length);

  /** What it holds so far, with no search for its bounds. The mask is a new view, so it is drawn anew. */
  draft(): Region {
    return { ...boundsOf(this.whole), mask: this.whole.cells.subarray() };
  }

  finish(): Region | undefined {
    const { whole } = this;
    let [left, right, top, bottom] = [whole.width, 0, whole.height, 0];
    for (let row = 0; row < whole.height; row++) {
      const line = rowOf(whole, row);
      const first = line.indexOf(1);
      if (first < 0) continue;
      [left, right] = [Math.min(left, first), Math.max(right, line.lastIndexOf(1) + 1)];
      [top, bottom] = [Math.min(top, row), row + 1];
    }
    const area = { x: left, y: top, width: right - left, height: bottom - top };
    return left < right ? { ...area, mask: cropGrid(whole, area).cells } : undefined;
  }

  private mark(flag: number, column: number, row: number, length: number): void {
    const { width, height, cells } = this.whole;
    if (row < 0 || row >= height) return;
    const start = row * width;
    fillSpan(cells, flag, start + Math.max(column, 0), start + Math.min(column + length, width));
  }
}
