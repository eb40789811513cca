import { MAX_SIDE } from '../../base/limits.ts';
import { hex } from '../../base/numbers.ts';
import type { Storage } from '../../level/storage.ts';
import { ElementError } from '../table-shape.ts';
import { type Packing, packingFor, type Run } from './packings.ts';

export interface Range {
  start: number;
  end: number;
}

/** Runs that follow each other, without the mark after them: one row, or all the cells. */
export interface Strip extends Range {
  /** How many values they unpack to. */
  count: number;
  stop: 'row-end' | 'end' | 'full' | 'limit';
  /** Past its mark, if it has one. */
  next: number;
}

const TOO_LARGE = `this unpacks to more than ${MAX_SIDE}x${MAX_SIDE} cells`;

/** A table's elements, read as runs and marks. */
export class Strips {
  readonly packing: Packing;
  #unpacked = 0;

  constructor(
    readonly elements: ArrayLike<number>,
    readonly storage: Partial<Storage>,
    /** The most that an element holds. */
    readonly largest: number,
    readonly tag?: number,
  ) {
    this.packing = packingFor(storage, largest, tag);
  }

  /** Reads up to a mark, or `end`, or until there are `wanted` values. It allocates nothing. */
  read({ start, end: limit }: Range, wanted = Infinity): Strip {
    const { elements, packing, tag } = this;
    const { rowEnd, end } = this.storage;
    const run: Run = { value: 0, count: 0, start, end: start };
    for (let count = 0; ; count += run.count) {
      const at = (run.start = run.end);
      const element = elements[at];
      if (count >= wanted) return { start, end: at, count, stop: 'full', next: at };
      if (at >= limit) return { start, end: at, count, stop: 'limit', next: at };
      if (element === tag && at + 1 < limit && elements[at + 1] === 0)
        return { start, end: at, count, stop: 'end', next: at + 2 };
      if (element === end || element === rowEnd)
        return { start, end: at, count, stop: element === end ? 'end' : 'row-end', next: at + 1 };
      packing.read(elements, run, limit);
      if (run.end > limit) throw new ElementError('the table ends in the middle of a run', at);
      if (!(run.count > 0)) {
        // To one game's loop it is nothing, and to another's 256.
        throw new ElementError(
          `this run has a count of ${run.count}; if it ends the table, give --end ${hex(element)}`,
          at,
        );
      }
      if ((this.#unpacked += run.count) > MAX_SIDE ** 2) throw new ElementError(TOO_LARGE, at);
    }
  }

  /** Rows that each end in a mark, to the table's end or as far as `height`. */
  readRows(range: Range, height = Infinity): { rows: Strip[]; next: number } {
    const rows: Strip[] = [];
    for (let next = range.start; ;) {
      const row = this.read({ start: next, end: range.end });
      const isLast = row.stop !== 'row-end';
      const isRow = !isLast || row.count > 0;
      if (rows.length >= height) return { rows, next: isRow ? next : row.next };
      if (isLast) this.checkEnded(row);
      if (isRow && rows.push(row) > MAX_SIDE) throw new ElementError(TOO_LARGE, row.start);
      next = row.next;
      if (isLast) return { rows, next };
      if (rows.length >= height && !this.hasEnd) return { rows, next };
    }
  }

  /** Whether an element among whole runs and marks gives a count, and so is no tile or mark. */
  isCount(runs: number[], index: number): boolean {
    const { packed, rowEnd, end } = this.storage;
    if (runs[index] === rowEnd || runs[index] === end) return false;
    if (packed === 'tag')
      return index === 0 || runs[index] === this.tag || runs[index - 1] === this.tag;
    const afterMark = runs.lastIndexOf(rowEnd ?? NaN, rowEnd === undefined ? 0 : index) + 1;
    return (index - afterMark) % this.packing.unit !== this.packing.valueAt;
  }

  get hasEnd(): boolean {
    return this.storage.end !== undefined || this.tag !== undefined;
  }

  checkEnded({ stop, end }: Strip): void {
    if (stop === 'end' || !this.hasEnd) return;
    const { storage, tag = 0 } = this;
    const mark = storage.end === undefined ? `its tag ${hex(tag)} and a 0` : hex(storage.end);
    throw new ElementError(`the table does not end in ${mark}`, Math.max(0, end - 1));
  }

  /** Visits each run with the index of its first value, until `visit` gives true. `run` is reused. */
  walk({ start, end }: Range, visit: (run: Run, position: number) => boolean | void): void {
    const run: Run = { value: 0, count: 0, start, end: start };
    for (let position = 0; run.end < end; position += run.count) {
      run.start = run.end;
      this.packing.read(this.elements, run, end);
      if (visit(run, position)) return;
    }
  }
}
