import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createBitmap, rgba } from '../../src/graphics/bitmap.ts';
import { drawTiles } from '../../src/graphics/draw-tiles.ts';
import { anyGrid, gridOf } from '../support/grids.ts';

const palette = new Uint32Array(256).map((_, index) => rgba(index, 0, 0));
const sheet = {
  width: 3,
  height: 2,
  palette,
  pixels: new Uint8Array(6 * 256).map((_, index) => index),
};

test('at a whole zoom, each pixel is the one of its tile', () => {
  const offset = fc.integer({ min: -20, max: 20 });
  fc.assert(
    fc.property(
      anyGrid(fc.nat(40), 6),
      fc.integer({ min: 1, max: 5 }),
      offset,
      offset,
      (grid, zoom, left, top) => {
        const bitmap = createBitmap(30, 24);
        drawTiles(bitmap, grid, sheet, { left, top, cellWidth: 3 * zoom, cellHeight: 2 * zoom });
        const wanted = bitmap.pixels.map((_, index) => {
          const x = Math.floor(((index % 30) - left) / zoom);
          const y = Math.floor((Math.floor(index / 30) - top) / zoom);
          if (x < 0 || y < 0 || x >= grid.width * 3 || y >= grid.height * 2) return 0;
          const byte = grid.cells[(y >> 1) * grid.width + Math.floor(x / 3)];
          return palette[byte * 6 + (y % 2) * 3 + (x % 3)];
        });
        expect(bitmap.pixels).toEqual(wanted);
      },
    ),
  );
});

test('a tile smaller than its art is a blend, so no line drops out', () => {
  const line = { ...sheet, pixels: sheet.pixels.map((_, index) => (index === 0 ? 245 : 0)) };
  const bitmap = createBitmap(2, 1);
  drawTiles(bitmap, gridOf('.1'), line, { left: 0, top: 0, cellWidth: 1, cellHeight: 1 });
  expect([...bitmap.pixels]).toEqual([rgba(100, 0, 0), rgba(0, 0, 0)]);
});
