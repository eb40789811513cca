import { InputError } from '../../base/errors.ts';

const MEGABYTE = 2 ** 20;
const MAX_BYTES = 320 * MEGABYTE;
const MAX_PAGES = 2 ** 22;
const FIRST_BYTES = 2 ** 14;
const GROWTH = 4;

export function tooLarge(what: string): InputError {
  return new InputError(
    `the level is too large to check: ${what}. Raise the speed, or wall off a part of it`,
  );
}

/** One byte for each node of a search, kept in square pages that exist once they are written. */
export class VisitedNodes {
  /** Page 0 is never written, and stands for all those that do not exist. */
  bytes: Uint8Array;
  private used: number;
  private readonly most: number;
  private readonly shift: number;
  private readonly mask: number;
  private readonly pagesAcross: number;
  private readonly pagesDown: number;
  private readonly pages: Int32Array;

  constructor(columns: number, rows: number, layers: number) {
    this.shift = Math.max(4, Math.ceil(Math.log2((columns * rows * layers) / MAX_PAGES) / 2));
    const side = 1 << this.shift;
    this.mask = side - 1;
    this.pagesAcross = Math.ceil(columns / side);
    this.pagesDown = Math.ceil(rows / side);
    this.pages = new Int32Array(this.pagesAcross * this.pagesDown * layers);
    this.used = side * side;
    this.most = Math.min((this.pages.length + 1) * this.used, MAX_BYTES);
    this.bytes = new Uint8Array(this.sizeFor(Math.max(this.used, FIRST_BYTES)));
  }

  /** Where the node's byte is, for reading. */
  slot(column: number, row: number, layer: number): number {
    const { shift, mask } = this;
    return this.pages[this.pageOf(column, row, layer)] + ((row & mask) << shift) + (column & mask);
  }

  /** Where the node's byte is, for writing. It may replace `bytes`. */
  claim(column: number, row: number, layer: number): number {
    const page = this.pageOf(column, row, layer);
    if (this.pages[page] === 0) this.addPage(page);
    return this.slot(column, row, layer);
  }

  /** A bit for each neighbour in layer 0 whose byte is 0: left, right, up and down, from bit 0. */
  unvisitedAround(column: number, row: number, across: number, down: number): number {
    const { bytes, shift, mask, pages, pagesAcross } = this;
    const pageRow = (row >> shift) * pagesAcross;
    const pageColumn = column >> shift;
    const inRow = (row & mask) << shift;
    const inColumn = column & mask;
    const left = column - across;
    const right = column + across;
    const up = row - down;
    const below = row + down;
    const above = pages[(up >> shift) * pagesAcross + pageColumn] + ((up & mask) << shift);
    const under = pages[(below >> shift) * pagesAcross + pageColumn] + ((below & mask) << shift);
    return (
      (bytes[pages[pageRow + (left >> shift)] + inRow + (left & mask)] === 0 ? 1 : 0) |
      (bytes[pages[pageRow + (right >> shift)] + inRow + (right & mask)] === 0 ? 2 : 0) |
      (bytes[above + inColumn] === 0 ? 4 : 0) |
      (bytes[under + inColumn] === 0 ? 8 : 0)
    );
  }

  /** Visits the nodes whose byte is not 0 and has none of `flags`. */
  forEachWithout(flags: number, visit: (column: number, row: number, layer: number) => void): void {
    const { shift, mask, pagesAcross, pagesDown, bytes } = this;
    this.pages.forEach((base, page) => {
      if (base === 0) return;
      const pageRow = Math.floor(page / pagesAcross);
      const [left, top] = [(page % pagesAcross) << shift, (pageRow % pagesDown) << shift];
      for (let at = 0; at < 1 << (shift * 2); at++) {
        if (bytes[base + at] === 0 || bytes[base + at] & flags) continue;
        visit(left + (at & mask), top + (at >> shift), Math.floor(pageRow / pagesDown));
      }
    });
  }

  private pageOf(column: number, row: number, layer: number): number {
    const { shift } = this;
    return (layer * this.pagesDown + (row >> shift)) * this.pagesAcross + (column >> shift);
  }

  /** The greatest size divided by a power of GROWTH, so that the last growth copies little. */
  private sizeFor(needed: number): number {
    let size = this.most;
    while (size / GROWTH >= needed) size = Math.ceil(size / GROWTH);
    return size;
  }

  private addPage(page: number): void {
    this.pages[page] = this.used;
    this.used += 1 << (this.shift * 2);
    if (this.used <= this.bytes.length) return;
    if (this.used > this.most) throw tooLarge(`its search needs over ${MAX_BYTES / MEGABYTE} MB`);
    const grown = new Uint8Array(this.sizeFor(this.used));
    grown.set(this.bytes);
    this.bytes = grown;
  }
}
