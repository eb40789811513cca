import { type Rect, union } from '../base/geometry.ts';
import {
  type Cells,
  checkValue,
  createCells,
  fillSpan,
  type Grid,
  rowOf,
  valueCount,
} from './grid.ts';

/** What every edit paints through. Cells off the grid are ignored. */
export interface CellWriter {
  readonly grid: Grid;
  /** Writes `length` equal values along a row. */
  write(column: number, row: number, value: number, length?: number): void;
  /** Writes many values along a row at once. A writer that mirrors or clips has only `write`. */
  copy?(column: number, row: number, values: Cells): void;
}

/** The other state of some spans of cells. Swapping it in undoes an edit, and again redoes it. */
export type Patch = { column: number; row: number; values: Cells }[];

export function swapPatch(grid: Grid, patch: Patch): Rect | undefined {
  let changed: Rect | undefined;
  const held = createCells(grid.width, valueCount(grid));
  for (const { column, row, values } of patch) {
    const span = rowOf(grid, row).subarray(column, column + values.length);
    held.set(span);
    span.set(values);
    values.set(held.subarray(0, values.length));
    changed = union(changed, { x: column, y: row, width: values.length, height: 1 });
  }
  return changed;
}

/** The box around some spans, kept as four numbers because a fill adds millions. */
class Extent {
  left = Infinity;
  right = 0;
  top = Infinity;
  bottom = 0;

  add(left: number, right: number, top: number, bottom: number): void {
    if (left < this.left) this.left = left;
    if (right > this.right) this.right = right;
    if (top < this.top) this.top = top;
    if (bottom > this.bottom) this.bottom = bottom;
  }
}

/** One gesture's writes. A row is copied when first touched, so the cost follows the stroke. */
export class Stroke implements CellWriter {
  private readonly originals: (Cells | undefined)[];
  private readonly touched = new Extent();
  private changed = new Extent();
  private readonly highest: number;

  constructor(readonly grid: Grid) {
    this.originals = Array.from({ length: grid.height });
    this.highest = valueCount(grid) - 1;
  }

  write(column: number, row: number, value: number, length = 1): void {
    const { width, height, cells } = this.grid;
    const from = Math.max(column, 0);
    const to = Math.min(column + length, width);
    if (row < 0 || row >= height || from >= to) return;
    checkValue(value, this.highest);
    this.touch(row, from, to);
    fillSpan(cells, value, row * width + from, row * width + to);
  }

  copy(column: number, row: number, values: Cells): void {
    const { width, height, cells } = this.grid;
    const from = Math.max(column, 0);
    const to = Math.min(column + values.length, width);
    if (row < 0 || row >= height || from >= to) return;
    const onGrid = values.subarray(from - column, to - column);
    if (values.BYTES_PER_ELEMENT > cells.BYTES_PER_ELEMENT)
      for (const value of onGrid) checkValue(value, this.highest);
    this.touch(row, from, to);
    cells.set(onGrid, row * width + from);
  }

  private touch(row: number, from: number, to: number): void {
    this.originals[row] ??= rowOf(this.grid, row).slice();
    this.touched.add(from, to, row, row + 1);
    this.changed.add(from, to, row, row + 1);
  }

  /** The cells written since the last call. */
  takeChanged(): Rect | undefined {
    const { left, right, top, bottom } = this.changed;
    this.changed = new Extent();
    if (left >= right) return undefined;
    return { x: left, y: top, width: right - left, height: bottom - top };
  }

  /** Takes back every write, so that a dragged shape can be drawn anew. */
  revert(): void {
    const { left, right, top, bottom } = this.touched;
    this.changed.add(left, right, top, bottom);
    this.originals.forEach(
      (values, row) => values && this.grid.cells.set(values, row * values.length),
    );
  }

  toPatch(): Patch {
    const patch: Patch = [];
    this.originals.forEach((before, row) => {
      if (!before) return;
      const now = rowOf(this.grid, row);
      let { left: from, right: to } = this.touched;
      while (from < to && before[from] === now[from]) from++;
      while (from < to && before[to - 1] === now[to - 1]) to--;
      if (from === to) return;
      // Trimming a row that mostly changed would cost more time than the memory is worth.
      if (to - from > before.length / 2) patch.push({ column: 0, row, values: before });
      else patch.push({ column: from, row, values: before.slice(from, to) });
    });
    return patch;
  }
}
