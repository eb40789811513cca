import type { Grid } from '../level/grid.ts';

/** Some cells of a grid, as one bit for each. */
export type Bitset = Uint8Array;

export function createBitset({ cells }: Grid): Bitset {
  return new Uint8Array((cells.length + 7) >> 3);
}

/** False for an area that was found before the grid was resized. */
export function fitsGrid(area: Bitset, { cells }: Grid): boolean {
  return area.length === (cells.length + 7) >> 3;
}

export function setBit(area: Bitset, cell: number): void {
  area[cell >> 3] |= 1 << (cell & 7);
}

export function hasBit(area: Bitset, cell: number): boolean {
  return (area[cell >> 3] & (1 << (cell & 7))) !== 0;
}
