import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { spellColour } from '../../src/graphics/palette.ts';
import { gameSheet, sheetFor, spriteFor } from '../../src/graphics/sheet-for.ts';
import { pixelsOf } from '../../src/graphics/sheet.ts';
import { VGA_PALETTE } from '../../src/graphics/vga-palette.ts';
import { createGrid } from '../../src/level/grid.ts';
import { createMaze, createPlayfield } from '../../src/level/level.ts';

const maze = (rules = {}) => createMaze(createGrid(1, 1), rules);
const pixel = (sheet, byte, x, y) => pixelsOf(sheet, byte)[y * sheet.width + x];
const column = (sheet, byte, x) =>
  Array.from({ length: sheet.height }, (_, y) => pixel(sheet, byte, x, y));
const line = (sheet, byte, y) =>
  Array.from({ length: sheet.width }, (_, x) => pixel(sheet, byte, x, y));
const anySize = fc.tuple(fc.integer({ min: 4, max: 64 }), fc.integer({ min: 4, max: 64 }));

describe('the default walls', () => {
  test('leave the half of a straight piece that is next to the corridor empty', () => {
    const sheet = gameSheet(maze());
    const inked = (pixels) => pixels.map((colour) => (colour ? '#' : '.')).join('');
    expect(inked(column(sheet, 0x09, 0))).toBe('..##....');
    expect(inked(column(sheet, 0x0a, 0))).toBe('....##..');
    expect(inked(line(sheet, 0x0b, 0))).toBe('..##....');
    expect(inked(line(sheet, 0x0c, 0))).toBe('....##..');
  });

  test.each([
    [
      'a frame around a corridor',
      [
        [0x01, 0x09, 0x02],
        [0x0b, 0x00, 0x0c],
        [0x04, 0x0a, 0x03],
      ],
    ],
    [
      'an island',
      [
        [0x05, 0x0a, 0x06],
        [0x0c, 0x00, 0x0b],
        [0x07, 0x09, 0x08],
      ],
    ],
    [
      'an island two tiles thick',
      [
        [0x05, 0x06],
        [0x07, 0x08],
      ],
    ],
  ])('join exactly in %s, at any tile size', (_, rows) => {
    fc.assert(
      fc.property(anySize, (tileSize) => {
        const sheet = gameSheet(maze({ tileSize }));
        const [right, bottom] = [sheet.width - 1, sheet.height - 1];
        for (const bytes of [rows[0], rows.at(-1)]) {
          bytes.slice(1).forEach((byte, index) => {
            expect(column(sheet, byte, 0)).toEqual(column(sheet, bytes[index], right));
            expect(column(sheet, byte, 0).some(Boolean)).toBe(true);
          });
        }
        for (const bytes of [rows.map((row) => row[0]), rows.map((row) => row.at(-1))]) {
          bytes.slice(1).forEach((byte, index) => {
            expect(line(sheet, byte, 0)).toEqual(line(sheet, bytes[index], bottom));
          });
        }
      }),
      { numRuns: 30 },
    );
  });

  test('are clear of the player in the corner of a corridor one tile wide', () => {
    const level = maze();
    const around = [0x01, 0x09, 0x09, 0x0b, 0x00, 0x00, 0x0b, 0x00, 0x05];
    const touched = [...spriteFor(level, 'right').pixels].filter((colour, at) => {
      const [x, y] = [4 + (at % 16), 4 + (at >> 4)];
      return colour && pixel(gameSheet(level), around[(y >> 3) * 3 + (x >> 3)], x & 7, y & 7);
    });
    expect(touched).toEqual([]);
  });
});

test.each([
  [8, 8],
  [6, 6],
  [1, 1],
  [16, 3],
  [64, 64],
])('every byte has a hex picture of its own at %ix%i', (...tileSize) => {
  const pictures = (sheet, from) =>
    new Set(Array.from({ length: 256 - from }, (_, index) => pixelsOf(sheet, from + index).join()));
  expect(pictures(sheetFor(maze({ tileSize }), 'hex'), 0).size).toBe(256);
  expect(pictures(sheetFor(maze({ tileSize }), 'art'), 0x10).size).toBe(240);
});

test('hex digits are drawn at the screen size of a cell, at a zoom in quarters too', () => {
  expect([1.75, 2].map((scale) => sheetFor(maze(), 'hex', scale).width)).toEqual([14, 16]);
});

test('from too far to read digits, the hex view shows the walls', () => {
  expect(sheetFor(maze(), 'hex', 0.25)).toBe(sheetFor(maze(), 'solid'));
});

test('a byte that the level calls a door is a line where a wall would have one', () => {
  const sheet = gameSheet({ ...maze(), tiles: { '0x10': { picture: 'door' } } });
  expect(column(sheet, 0x10, 0).map(Boolean)).toEqual(column(sheet, 0x0a, 0).map(Boolean));
  expect(column(sheet, 0x10, 0)).not.toEqual(column(sheet, 0x0a, 0));
});

test('probes that read pixels do not see the hex digits', () => {
  expect(pixelsOf(gameSheet(maze()), 0x88).some(Boolean)).toBe(false);
});

test('the solid view fills the bytes that the rules call walls', () => {
  const sheet = sheetFor(maze({ walls: ['0x20'] }), 'solid');
  expect(pixelsOf(sheet, 0x20).every(Boolean)).toBe(true);
  expect(pixelsOf(sheet, 0x01).some(Boolean)).toBe(false);
});

test('a sheet stays the same object until what it shows changes', () => {
  expect(sheetFor(maze({ speed: 1 }), 'art')).toBe(sheetFor(maze(), 'art'));
  expect(sheetFor(maze({ walls: [0x20] }), 'art')).not.toBe(sheetFor(maze(), 'art'));
});

test('each block of a playfield looks different, and the parts of an I run together', () => {
  const sheet = sheetFor(createPlayfield(createGrid(10, 20)), 'art');
  const blocks = Array.from({ length: 15 }, (_, byte) => pixelsOf(sheet, byte).join());
  expect(new Set(blocks).size).toBe(15);
  expect(column(sheet, 9, 7)).toEqual(column(sheet, 10, 0));
  expect(line(sheet, 13, 7)).toEqual(line(sheet, 14, 0));
});

test.each([
  ['left', 2, 8],
  ['right', 13, 8],
  ['up', 8, 2],
  ['down', 8, 13],
])('the player opens its mouth to the %s', (direction, x, y) => {
  const { pixels } = spriteFor(maze(), direction);
  expect(pixels[y * 16 + x]).toBe(0);
  expect(pixels[(15 - y) * 16 + 15 - x]).not.toBe(0);
});

test('the default palette is that of mode 13h', () => {
  const known = {
    0x01: '#0000aa',
    0x06: '#aa5500',
    0x0e: '#ffff55',
    0x10: '#000000',
    0x1f: '#ffffff',
    0x20: '#0000ff',
    0x28: '#ff0000',
    0x2c: '#ffff00',
    0x37: '#0041ff',
    0x50: '#b6b6ff',
    0x68: '#000071',
    0xf7: '#2c3041',
    0xf8: '#000000',
  };
  for (const [index, colour] of Object.entries(known))
    expect(spellColour(VGA_PALETTE[index])).toBe(colour);
});
