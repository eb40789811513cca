import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { nativeDeflate } from '../../src/cli/native-deflate.ts';
import { writePng } from '../../src/formats/art/write-png.ts';
import { createBitmap } from '../../src/graphics/bitmap.ts';
import { channelsOf } from '../../src/graphics/palette.ts';
import { createGrid } from '../../src/level/grid.ts';
import { createMaze } from '../../src/level/level.ts';
import { probeMaze } from '../../src/maze/probe.ts';
import { BitmapPainter } from '../../src/overlays/bitmap-painter.ts';
import { drawOffsets } from '../../src/overlays/render-offsets.ts';
import { pictureOf } from '../../src/overlays/render-request.ts';
import { frameOf, paintPart, rasterOf } from '../../src/overlays/render.ts';
import { openPng } from '../support/png.ts';

const WHITE = '#ffffff';

describe('the bitmap painter', () => {
  function painted(width, height, scale, draw) {
    const bitmap = createBitmap(width, height);
    draw(new BitmapPainter(bitmap, { x: 0, y: 0 }, scale, { x: 0, y: 0, width, height }));
    const mark = (colour) => ({ 0: '.', 128: '+', 255: '#' })[colour & 255];
    return [...bitmap.pixels]
      .map(mark)
      .join('')
      .match(new RegExp(`.{${width}}`, 'g'));
  }

  test('keeps an outline thin and inside its area, and blends each pixel once', () => {
    const area = { x: 0.5, y: 0, width: 2, height: 2 };
    expect(painted(6, 4, 2, (painter) => painter.outline(area, `${WHITE}80`))).toEqual([
      '.++++.',
      '.+..+.',
      '.+..+.',
      '.++++.',
    ]);
  });

  test('clips at the edges without running into the next line', () => {
    const area = { x: 2, y: -5, width: 99, height: 6 };
    expect(painted(4, 2, 1, (painter) => painter.fill(area, WHITE))).toEqual(['..##', '....']);
  });

  test('draws lines, dashes and discs', () => {
    const zero = { x: 0, y: 0 };
    expect(painted(3, 3, 1, (painter) => painter.line(zero, { x: 3, y: 3 }, WHITE))).toEqual([
      '#..',
      '.#.',
      '..#',
    ]);
    expect(
      painted(10, 1, 1, (painter) => painter.line(zero, { x: 10, y: 0 }, WHITE, { dashed: true })),
    ).toEqual(['####....##']);
    expect(painted(4, 4, 2, (painter) => painter.disc({ x: 1, y: 1 }, 2, WHITE))).toEqual([
      '.##.',
      '####',
      '####',
      '.##.',
    ]);
  });

  test('stretches a picture and leaves its clear pixels alone', () => {
    const picture = { width: 2, height: 1, pixels: Uint32Array.of(0x00ffffff, 0xffffffff) };
    const area = { x: 0, y: 0, width: 2, height: 1 };
    expect(painted(4, 1, 2, (painter) => painter.picture(picture, area, 0.5))).toEqual(['..++']);
  });

  test('has a different glyph for each printable character', () => {
    const glyph = (code) =>
      painted(11, 15, 1, (painter) =>
        painter.label(String.fromCharCode(code), { x: 5, y: 6 }, WHITE),
      ).join();
    expect(new Set(Array.from({ length: 95 }, (_, index) => glyph(32 + index))).size).toBe(95);
  });
});

test('the packed PNG has the pixels that the canvas code draws', async () => {
  const side = fc.integer({ min: 7, max: 13 });
  const cells = fc
    .integer({ min: 0, max: 20 })
    .chain((max) => fc.uint8Array({ minLength: 6, maxLength: 6, max }));
  const view = fc.constantFrom('art', 'hex', 'solid');
  await fc.assert(
    fc.asyncProperty(
      cells,
      side,
      side,
      fc.integer({ min: 1, max: 3 }),
      view,
      async (bytes, across, down, scale, chosen) => {
        const level = createMaze(
          { width: 3, height: 2, cells: bytes },
          { tileSize: [across, down] },
        );
        const picture = pictureOf(level, { view: chosen, scale });
        const png = openPng(await writePng(rasterOf(picture), nativeDeflate(0)));
        const { width, height, pixels } = paintPart(picture, frameOf(picture));
        expect([png.width, png.height]).toEqual([width, height]);
        const differs = (colour, at) =>
          `${png.at(at % width, Math.floor(at / width))},255` !== `${channelsOf(colour)}`;
        expect(pixels.findIndex(differs)).toBe(-1);
      },
    ),
    { numRuns: 40 },
  );
});

test('a picture is the same wherever it is cut into parts', () => {
  const level = createMaze(createGrid(12, 12, 0x0d));
  const step = probeMaze(level, 40, 40).steps.at(-1);
  const findings = [{ column: 1, row: 6, severity: 'error' }];
  const picture = pictureOf(level, {
    view: 'art',
    scale: 3,
    grid: true,
    offsets: true,
    step,
    findings,
  });
  const frame = frameOf(picture);
  const whole = paintPart(picture, frame).pixels;
  for (let y = 0; y < frame.height; y += 9) {
    const { pixels } = paintPart(picture, { ...frame, y, height: 9 });
    expect(
      pixels.findIndex((colour, at) => colour !== whole[y * frame.width + at]),
      `at ${y}`,
    ).toBe(-1);
  }
});

test("offsets count the table's stride, and thin out where cells are small", () => {
  const level = { ...createMaze(createGrid(4, 2)), table: { bits: 8, stride: 32 } };
  const labelsAt = (scale) => {
    const labels = [];
    const visible = { x: 0, y: 0, width: 32, height: 16 };
    drawOffsets({ scale, visible, label: (text) => labels.push(text) }, level);
    return labels.join(' ');
  };
  expect(labelsAt(4)).toBe('0 1 2 3 32 33 34 35');
  expect(labelsAt(2)).toBe('0 2 32 34');
});
