import { encode } from 'fast-png';
import { createGrid, type Grid } from '../src/level/grid.ts';

/** Seeded runs of the 16 default tiles, which compress about as a drawn level does. */
export function runsOfTiles(width: number, height: number, seed = 1): Grid {
  const grid = createGrid(width, height);
  for (let index = 0; index < grid.cells.length;) {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    grid.cells.fill(seed >>> 28, index, (index += 1 + ((seed >>> 20) & 3)));
  }
  return grid;
}

export function gidRows({ width, height, cells }: Grid): number[][] {
  return Array.from({ length: height }, (_, row) =>
    Array.from(cells.subarray(row * width, (row + 1) * width), (byte) => byte + 1),
  );
}

/** Tiled exports no id of a tileset whose picture is missing. */
export const TILESET = {
  element:
    '<tileset firstgid="1" name="t" tilewidth="8" tileheight="8"><image source="t.png"/></tileset>',
  png: encode({ width: 128, height: 8, data: new Uint8Array(128 * 8 * 4).fill(255) }),
};
