import { InputError } from '../base/errors.ts';
import { type Cell, intersect, type Rect } from '../base/geometry.ts';
import { MAX_SIDE } from '../base/limits.ts';
import { hex } from '../base/numbers.ts';

/** A byte a cell, or 16 bits where the game's cells are that wide. */
export type Cells = Uint8Array | Uint16Array;

/** Row by row. */
export interface Grid {
  readonly width: number;
  readonly height: number;
  readonly cells: Cells;
}

export function checkGridSize(width: number, height: number): void {
  const fits = (side: number) => Number.isInteger(side) && side >= 1 && side <= MAX_SIDE;
  if (fits(width) && fits(height)) return;
  throw new InputError(`a level is 1x1 to ${MAX_SIDE}x${MAX_SIDE} cells, not ${width}x${height}`);
}

/** How many values a cell can hold: 256, or 65,536. */
export function valueCount({ cells }: Pick<Grid, 'cells'>): number {
  return cells instanceof Uint8Array ? 0x100 : 0x10000;
}

/** How many hex digits show any of its values. */
export function digitsOf(grid: Pick<Grid, 'cells'>): number {
  return grid.cells.BYTES_PER_ELEMENT * 2;
}

/** `length` cells of 0, each able to hold so many values. */
export function createCells(length: number, values = 0x100): Cells {
  return values > 0x100 ? new Uint16Array(length) : new Uint8Array(length);
}

export function createGrid(width: number, height: number, value = 0, values = value + 1): Grid {
  checkGridSize(width, height);
  const cells = createCells(width * height, values);
  return { width, height, cells: value === 0 ? cells : cells.fill(value) };
}

/** A byte would drop the high bits of a larger value in silence. */
export function checkValue(value: number, highest: number): void {
  if (value > highest) throw new InputError(`${hex(value)} does not fit this level's 8-bit cells.`);
}

export function copyGrid(grid: Grid): Grid {
  return { ...grid, cells: grid.cells.slice() };
}

/** The same cells, 16 bits each. */
export function widened({ width, height, cells }: Grid): Grid {
  return { width, height, cells: new Uint16Array(cells) };
}

export function boundsOf({ width, height }: Grid): Rect {
  return { x: 0, y: 0, width, height };
}

export function hasCell(grid: Grid, column: number, row: number): boolean {
  return column >= 0 && row >= 0 && column < grid.width && row < grid.height;
}

export function byteAt(grid: Grid, { column, row }: Cell): number | undefined {
  return hasCell(grid, column, row) ? grid.cells[row * grid.width + column] : undefined;
}

export function rowOf(grid: Grid, row: number): Cells {
  return grid.cells.subarray(row * grid.width, (row + 1) * grid.width);
}

/** A copy of `area`. Where that reaches past the grid, its cells are `outside`. */
export function cropGrid(grid: Grid, area: Rect, outside = 0): Grid {
  const copy = createGrid(area.width, area.height, outside, valueCount(grid));
  const kept = intersect(area, boundsOf(grid));
  for (let row = kept?.y ?? 0; kept && row < kept.y + kept.height; row++) {
    const span = rowOf(grid, row).subarray(kept.x, kept.x + kept.width);
    rowOf(copy, row - area.y).set(span, kept.x - area.x);
  }
  return copy;
}

/** How many cells hold each value. */
export function countBytes({ cells }: Pick<Grid, 'cells'>): Uint32Array {
  const counts = new Uint32Array(valueCount({ cells }));
  for (let index = 0; index < cells.length; index++) counts[cells[index]]++;
  return counts;
}

/** Calling `fill` costs more than a short loop does, and a maze is made of short spans. */
export function fillSpan(cells: Cells, value: number, from: number, to: number): void {
  if (to - from > 24) cells.fill(value, from, to);
  else for (let index = from; index < to; index++) cells[index] = value;
}

export interface GridSize {
  width: number;
  height: number;
}
