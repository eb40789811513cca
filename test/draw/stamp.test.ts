import fc from 'fast-check';
import { expect, test } from 'vitest';
import { forEachSpan } from '../../src/draw/region.ts';
import { resized } from '../../src/draw/resize.ts';
import { patternOf, placeStamp, transformStamp } from '../../src/draw/stamp.ts';
import { clipped, mirrored, mirroredAsStored } from '../../src/draw/writers.ts';
import { boundsOf, copyGrid } from '../../src/level/grid.ts';
import { createMaze } from '../../src/level/level.ts';
import { Stroke, swapPatch } from '../../src/level/stroke.ts';
import { anyGrid, gridOf, rowsOf } from '../support/grids.ts';

const maze = createMaze(gridOf('.'));
const turned = (grid, ...turns) =>
  turns.reduce((each, turn) => transformStamp(maze, each, turn), grid);

test('flips and rotations swap each wall piece for its twin', () => {
  const corner = gridOf('199', 'BD5');
  expect(rowsOf(turned(corner, 'flipX'))).toEqual(['992', '6DC']);
  expect(rowsOf(turned(corner, 'flipY'))).toEqual(['BD7', '4AA']);
  expect(rowsOf(turned(corner, 'clockwise'))).toEqual(['92', 'DC', '6C']);
});

test('two rotations are two flips, for any bytes', () => {
  fc.assert(
    fc.property(anyGrid(fc.nat(20), 8), (grid) => {
      expect(turned(grid, 'clockwise', 'clockwise')).toEqual(turned(grid, 'flipX', 'flipY'));
    }),
  );
});

test('a mirror paints the twins, and a cell on the axis keeps what was painted', () => {
  const grid = gridOf('.....', '.....', '.....');
  const writer = mirrored(new Stroke(grid), maze, { leftRight: true, topBottom: true });
  writer.write(0, 0, 0x01);
  writer.write(2, 1, 0x05);
  expect(rowsOf(grid)).toEqual(['1...2', '..5..', '4...3']);
});

test('a level that is stored as its left half is painted with the same value on both sides', () => {
  const grid = gridOf('....', '....');
  mirroredAsStored(new Stroke(grid), { ...maze, table: { bits: 8, mirror: 'x' } }).write(0, 0, 1);
  expect(rowsOf(grid)).toEqual(['1..1', '....']);
});

test('a stamp leaves its holes alone, and stops at the edge', () => {
  const grid = gridOf('111', '111');
  placeStamp(
    new Stroke(grid),
    { ...gridOf('23', '.5'), mask: Uint8Array.of(1, 0, 1, 1) },
    { x: 1, y: 0 },
  );
  placeStamp(new Stroke(grid), gridOf('78'), { x: -1, y: 1 });
  expect(rowsOf(grid)).toEqual(['121', '8.5']);
});

test('a stamp copied by rows paints and undoes as one written by runs does', () => {
  const offset = fc.integer({ min: -9, max: 9 });
  const grids = anyGrid(fc.nat(20), 8);
  fc.assert(
    fc.property(grids, grids, offset, offset, (grid, stamp, x, y) => {
      const [byRows, byRuns] = [new Stroke(copyGrid(grid)), new Stroke(copyGrid(grid))];
      placeStamp(byRows, stamp, { x, y });
      placeStamp(clipped(byRuns, boundsOf(grid)), stamp, { x, y });
      expect(byRows.grid).toEqual(byRuns.grid);
      expect(byRows.takeChanged()).toEqual(byRuns.takeChanged());
      swapPatch(byRows.grid, byRows.toPatch());
      expect(byRows.grid).toEqual(grid);
    }),
  );
});

test('a 16-bit stamp goes on 8-bit cells only if its values fit', () => {
  const grid = gridOf('..');
  const place = (...values) =>
    placeStamp(new Stroke(grid), { ...grid, cells: Uint16Array.from(values) }, { x: 0, y: 0 });
  place(1, 2);
  expect(() => place(3, 0x104)).toThrow('0x104 does not fit');
  expect(rowsOf(grid)).toEqual(['12']);
});

test('a pattern repeats from its origin, within the selection', () => {
  const grid = gridOf('......', '......');
  const selection = { x: 0, y: 0, width: 5, height: 2, mask: gridOf('11111', '11.11').cells };
  const paint = patternOf(clipped(new Stroke(grid), selection), gridOf('122'), {
    column: 1,
    row: 0,
  });
  forEachSpan({ x: 0, y: 0, width: 6, height: 2 }, paint);
  expect(rowsOf(grid)).toEqual(['21221.', '21.21.']);
});

test('a resize keeps the anchor still, and takes the start and the cases along', () => {
  const cases = [
    { name: 'a', start: { x: 4, y: 4 }, moves: 'R', expect: { x: 6, y: 4, collides: false } },
  ];
  const level = { ...createMaze(gridOf('12', '34'), { start: [4, 4] }), cases };
  const grown = resized(level, 4, 3, { x: 0.5, y: 1 });
  expect(rowsOf(grown.grid)).toEqual(['....', '.12.', '.34.']);
  expect(grown.rules.start).toEqual([12, 12]);
  expect(grown.cases[0]).toMatchObject({
    start: { x: 12, y: 12 },
    expect: { x: 14, y: 12, collides: false },
  });
  expect(rowsOf(resized(level, 1, 1, { x: 1, y: 1 }).grid)).toEqual(['4']);
});
