import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { checkLevel } from '../../../src/check/check-level.ts';
import { loadArt } from '../../../src/formats/art/load-art.ts';
import { readPng } from '../../../src/formats/art/read-png.ts';
import { linkSheet, sheetToPng, slicePicture } from '../../../src/formats/art/slice.ts';
import { parseLevel } from '../../../src/formats/level-json/parse.ts';
import { channelsOf } from '../../../src/graphics/palette.ts';
import { gameSheet } from '../../../src/graphics/sheet-for.ts';
import { createMaze } from '../../../src/level/level.ts';
import { byteFlags } from '../../../src/level/value-set.ts';
import { makePng } from '../../support/png.ts';

const ROWS = ['1999999992', 'BDDDDDDDEC', 'BD5A6D56DC', 'BD798D78DC', 'BD000DDDDC', '4AAAAAAAA3'];
const cells = Uint8Array.from(ROWS.join(''), (digit) => parseInt(digit, 16));
const grid = { width: 10, height: 6, cells };

function colourAt(level, x, y) {
  const { width, height, picture, palette } = gameSheet(level);
  const [column, row] = [Math.floor(x / width), Math.floor(y / height)];
  if (x < 0 || y < 0 || column >= level.grid.width || row >= level.grid.height)
    return [0, 0, 0, 255];
  const byte = level.grid.cells[row * level.grid.width + column];
  return channelsOf(palette[picture(byte)[(y % height) * width + (x % width)]]);
}

function screenshot(level, { zoom = 1, left = 0, top = 0, width = 80, height = 48 }) {
  const at = (x, y) => colourAt(level, Math.floor(x / zoom) - left, Math.floor(y / zoom) - top);
  return readPng(makePng(width * zoom, height * zoom, at));
}

test('the sheet and the table draw the screenshot again, pixel for pixel', async () => {
  const original = createMaze(grid);
  const sliced = slicePicture(screenshot(original, {}), { tileSize: [8, 8] });
  const saved = { ...linkSheet(sliced, 'tiles.png'), loadedArt: undefined };
  const { level, notes } = await loadArt(saved, async () => sheetToPng(sliced.tiles));
  const picture = (drawn) =>
    Array.from({ length: 80 * 48 }, (_, at) => colourAt(drawn, at % 80, Math.floor(at / 80)));
  expect(notes).toEqual([]);
  expect(picture(level)).toEqual(picture(original));
  expect(new Set(level.grid.cells).size).toBe(15);
});

test('it tells walls and pellets from bare ground', () => {
  const { level } = slicePicture(screenshot(createMaze(grid), {}), { tileSize: [8, 8] });
  const marked = (set) => [...level.grid.cells].map((byte) => byteFlags(set)[byte] === 1);
  expect(marked(level.rules.walls)).toEqual([...cells].map((byte) => byte >= 1 && byte <= 12));
  expect(marked(level.rules.pickups.tiles)).toEqual([...cells].map((byte) => byte >= 13));
  expect(level.grid.cells[42]).toBe(0);
});

test("it finds an emulator's zoom and where the grid starts", () => {
  const level = createMaze(grid, { tileSize: [6, 6] });
  const image = screenshot(level, { zoom: 3, left: 76, top: 3, width: 160, height: 60 });
  expect(slicePicture(image, { tileSize: [6, 6] })).toMatchObject({
    zoom: 3,
    origin: { x: 76 % 6, y: 3 },
  });
});

test.for([
  { zoom: 2, left: 48, top: 4, width: 320, height: 256 },
  { zoom: 1, left: 3, top: 5, width: 230, height: 258 },
  { zoom: 1, left: 3, top: 5, width: 232, height: 256 },
  { zoom: 1, left: 1, top: 7, width: 232, height: 256 },
])('a maze at $left,$top of $width x $height is cut into its own tiles', (screen) => {
  const upright = parseLevel({ name: 'a.json', bytes: readFileSync('levels/mazes/upright.json') });
  const drawn = gameSheet(upright);
  const at = (x, y) => {
    const [across, down] = [
      Math.floor(x / screen.zoom) - screen.left,
      Math.floor(y / screen.zoom) - screen.top,
    ];
    const isInside = across >= 0 && down >= 0 && across < 224 && down < 248;
    const value = isInside ? upright.grid.cells[(down >> 3) * 28 + (across >> 3)] : 0;
    return channelsOf(drawn.palette[drawn.picture(value)[(down & 7) * 8 + (across & 7)]]);
  };
  const image = readPng(makePng(screen.width * screen.zoom, screen.height * screen.zoom, at));
  const { level, origin, tiles } = slicePicture(image, { tileSize: [8, 8] });
  expect(origin).toEqual({ x: screen.left % 8, y: screen.top % 8 });
  expect(tiles.bytes).toHaveLength(16);
  const pickups = ({ grid, rules }) =>
    grid.cells.filter((value) => byteFlags(rules.pickups.tiles)[value]).length;
  expect(pickups(level)).toBe(pickups(upright));
  expect(checkLevel(level).findings.filter(({ severity }) => severity === 'error')).toEqual([]);
});

test("a window's frame does not hide the zoom", () => {
  const level = createMaze(grid);
  const framed = (x, y) => (x === 0 ? [90, 90, 90] : colourAt(level, (x - 1) >> 2, y >> 2));
  const image = readPng(makePng(321, 192, framed));
  expect(slicePicture(image, { tileSize: [8, 8] })).toMatchObject({
    zoom: 4,
    origin: { x: 0, y: 0 },
  });
});

test('a mock-up of plain blocks is not taken for a zoomed picture', () => {
  const image = readPng(makePng(400, 16, (x, y) => [0, 0, ((x >> 3) + (y >> 3)) % 3 ? 255 : 0]));
  const { level } = slicePicture(image, { tileSize: [8, 8] });
  expect([level.grid.width, level.grid.height]).toEqual([50, 2]);
  expect([...level.grid.cells.subarray(0, 4)]).toEqual([0, 1, 1, 0]);
});

test('it refuses more different tiles than a byte can number, and an area that does not fit', () => {
  const image = readPng(makePng(257, 1, (x) => [x & 255, x >> 8, 0]));
  expect(() => slicePicture(image, { tileSize: [1, 1] })).toThrow(/over 256 different tiles/);
  expect(slicePicture(image, { tileSize: [1, 1], width: 256 }).level.grid.width).toBe(256);
  expect(() => slicePicture(image, { tileSize: [8, 8] })).toThrow(/do not fit in its 257x1 pixels/);
});
