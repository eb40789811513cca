import { describe, expect, test } from 'vitest';
import { createGrid } from '../../src/level/grid.ts';
import { createMaze } from '../../src/level/level.ts';
import { MAZE_PRESETS } from '../../src/level/maze-presets.ts';
import { probeMaze } from '../../src/maze/probe.ts';

/** 40x25, with one wall at column 10, row 5. */
function oneWall(rules = {}, byte = 0x09) {
  const grid = createGrid(40, 25);
  grid.cells[210] = byte;
  return createMaze(grid, rules);
}

const offsetsOf = ({ probes }) => probes.map(({ tileAbsPos }) => tileAbsPos);
const sumsOf = ({ steps }) => steps.at(-1).detail.probes.map(({ sum }) => sum);

describe('the default rule', () => {
  test.each([
    [68, 36, [209, 209, 209, 209], false],
    [69, 36, [209, 209, 210], true],
    [69, 29, [169, 209, 170, 210], true],
    [312, 0, [39, 79, 40, 80], false],
    [0, 190, [960, 1000, 961, 1001], false],
  ])('at %i,%i reads %j', (x, y, offsets, collides) => {
    const result = probeMaze(oneWall(), x, y);
    expect([offsetsOf(result), result.collides]).toEqual([offsets, collides]);
  });

  test('takes 0x01 to 0x0C for walls, and no other byte', () => {
    const bytes = Array.from({ length: 256 }, (_, byte) => byte);
    const walls = bytes.filter((byte) => probeMaze(oneWall({}, byte), 69, 36).collides);
    expect(walls).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]);
  });

  test('shows the corner that the early exit skipped, and the sum of each other', () => {
    const result = probeMaze(oneWall(), 69, 36);
    const statuses = result.steps.at(-1).detail.probes.map(({ status }) => status);
    expect(statuses).toEqual(['open', 'open', 'wall', 'skipped']);
    expect(sumsOf(result)[2]).toBe('(40 >> 3) * 40 + (80 >> 3) = 210');
    expect(result.probes[2]).toEqual({ x: 80, y: 40, tileAbsPos: 210, byte: 9, wall: true });
  });

  test('wraps words, and knows nothing outside the table', () => {
    const [first] = probeMaze(oneWall(), -6, 0).probes;
    expect(first).toEqual({ x: 65534, y: 4, tileAbsPos: 8191, byte: null, wall: false });
    expect(probeMaze(oneWall(), 65530, 0).probes[0]).toEqual(first);
    expect(offsetsOf(probeMaze(oneWall(), 0, -6))[0]).toBe((8191 * 40) % 65536);
  });
});

describe('other rules', () => {
  test('count rows by the stride, whose padding is outside the table', () => {
    const level = { ...oneWall(), table: { bits: 8, stride: 64 } };
    expect(probeMaze(level, 69, 36).probes.at(-1)).toMatchObject({ tileAbsPos: 330, byte: 9 });
    expect(probeMaze(level, 312, 0).probes[2]).toMatchObject({ tileAbsPos: 40, byte: null });
  });

  test('divide by other tile sizes, from the origin', () => {
    const result = probeMaze(oneWall({ tileSize: [6, 4], origin: [76, 0] }), 132, 16);
    expect(sumsOf(result)[0]).toBe('(20 >> 2) * 40 + ((136 - 76) / 6) = 210');
    expect(result.collides).toBe(true);
  });

  test('cut the offset down to a word of 8 bits', () => {
    const result = probeMaze(oneWall({ wordBits: 8 }), 204, 84);
    expect(sumsOf(result)[0]).toBe('(88 >> 3) * 40 + (208 >> 3) = 466, which wraps to 210');
    expect(result.collides).toBe(true);
  });

  test('read the colour of a pixel, not the byte of its tile', () => {
    const pixels = new Uint8Array(64).fill(0x10, 32, 40);
    const tiles = { width: 8, height: 8, pixels, bytes: [0x09], palette: new Uint32Array(256) };
    const rules = { reads: 'pixels', wallColours: ['0x10'], origin: [16, 0], probes: [[0, 0]] };
    const level = { ...oneWall({ ...rules, screenSize: [340, 200] }), loadedArt: { tiles } };
    expect(probeMaze(level, 96, 43).probes[0]).toMatchObject({ colour: 0, byte: 9, wall: false });
    const result = probeMaze(level, 96, 44);
    expect(result.probes[0]).toMatchObject({ screenOffset: 15056, colour: 0x10, wall: true });
    expect(sumsOf(result)).toEqual(['44 * 340 + 96 = 15056']);
  });

  test.each([
    ['four-corners', 'left', [209, 209, 210], 'checkedCornerX'],
    ['two-corners', 'right', [209, 209], 'checkedCornerX'],
    ['leading-edge', 'left', [209, 209, 209], 'checkedProbeX'],
    ['leading-edge', 'right', [210], 'checkedProbeX'],
    ['edge-midpoints', 'down', [209], 'checkedProbeX'],
    ['grid-step', 'right', [209], 'checkedProbeX'],
  ])('%s going %s reads %j into %s', (preset, direction, offsets, variable) => {
    const result = probeMaze(oneWall(MAZE_PRESETS[preset].rules, 0x01), 69, 36, direction);
    expect(offsetsOf(result)).toEqual(offsets);
    expect(result.listing.map(({ text }) => text).join()).toContain(`(${variable} >> 3)`);
  });

  test('name the actors that there are when another is asked for', () => {
    const level = oneWall({ actors: [{ name: 'Shade', start: [0, 0], walls: [] }] });
    expect(probeMaze(level, 69, 36, 'right', 'Shade').collides).toBe(false);
    expect(() => probeMaze(level, 69, 36, 'right', 'Shed')).toThrow('only Pac-Man, Shade');
  });
});
