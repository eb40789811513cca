import { type Rect, union } from './geometry.ts';
import { type Grid, rowOf } from './grid.ts';

/** What every edit paints through. Cells off the grid are ignored. */
export interface CellWriter {
  readonly grid: Grid;
  /** Writes `length` equal bytes along a row. */
  write(column: number, row: number, byte: number, length?: number): void;
}

/** The other state of some spans of cells. Swapping it in undoes an edit, and again redoes it. */
export type Patch = { column: number; row: number; bytes: Uint8Array }[];

export function swapPatch(grid: Grid, patch: Patch): Rect | undefined {
  let changed: Rect | undefined;
  const held = new Uint8Array(grid.width);
  for (const { column, row, bytes } of patch) {
    const span = rowOf(grid, row).subarray(column, column + bytes.length);
    held.set(span);
    span.set(bytes);
    bytes.set(held.subarray(0, bytes.length));
    changed = union(changed, { x: column, y: row, width: bytes.length, height: 1 });
  }
  return changed;
}

/** One gesture's writes. A row is copied when first touched, so the cost follows the stroke. */
export class Stroke implements CellWriter {
  private originals: (Uint8Array | undefined)[] = [];
  private left = Infinity;
  private right = 0;
  private top = Infinity;
  private bottom = 0;

  constructor(readonly grid: Grid) {}

  write(column: number, row: number, byte: number, length = 1): void {
    const { width, height, cells } = this.grid;
    const from = Math.max(column, 0);
    const to = Math.min(column + length, width);
    if (row < 0 || row >= height || from >= to) return;
    this.originals[row] ??= rowOf(this.grid, row).slice();
    if (to - from === 1) cells[row * width + from] = byte;
    else cells.fill(byte, row * width + from, row * width + to);
    if (from < this.left) this.left = from;
    if (to > this.right) this.right = to;
    if (row < this.top) this.top = row;
    if (row >= this.bottom) this.bottom = row + 1;
  }

  /** The cells that this stroke has touched so far. */
  get bounds(): Rect | undefined {
    const { left, right, top, bottom } = this;
    return left < right
      ? { x: left, y: top, width: right - left, height: bottom - top }
      : undefined;
  }

  /** Takes back every write, so that a dragged shape can be drawn anew. */
  revert(): void {
    this.originals.forEach((bytes, row) => bytes && rowOf(this.grid, row).set(bytes));
  }

  toPatch(): Patch {
    const patch: Patch = [];
    this.originals.forEach((before, row) => {
      if (!before) return;
      const now = rowOf(this.grid, row);
      let { left: from, right: to } = this;
      while (from < to && before[from] === now[from]) from++;
      while (from < to && before[to - 1] === now[to - 1]) to--;
      if (from === to) return;
      const bytes = to - from === before.length ? before : before.slice(from, to);
      patch.push({ column: from, row, bytes });
    });
    return patch;
  }
}
