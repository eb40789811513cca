import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hex } from '../../src/base/numbers.ts';
import { lift, moveFloating, transformFloating, uncover } from '../../src/draw/floating.ts';
import { fillWithPellets } from '../../src/draw/pellets.ts';
import { flooding } from '../../src/draw/region.ts';
import { resized } from '../../src/draw/resize.ts';
import { patternOf, stampOfValue, transformStamp } from '../../src/draw/stamp.ts';
import { buildWalls } from '../../src/draw/wall-brush.ts';
import { mirrored } from '../../src/draw/writers.ts';
import { createMaze } from '../../src/level/level.ts';
import { Stroke } from '../../src/level/stroke.ts';
import { checkMaze } from '../../src/maze/check/check-maze.ts';
import { gridOf, rowsOf } from '../support/grids.ts';

const SIDE = 6;
const SHAPES = ['N', 'S', 'E', 'W', 'N+W', 'N+E', 'S+W', 'E+S', 'NE', 'NW', 'SE', 'SW', 'N+S'];
const BOTH_WAYS = { leftRight: true, topBottom: true };

/** Low values are common, so that they often fall on those of the default set. */
const anyValues = fc
  .constantFrom(16, 0xff, 0xffff)
  .chain((most) => fc.uniqueArray(fc.nat(most), { minLength: 9, maxLength: 9 }));

/** Any twins and pieces, those that contradict each other or the roles included. */
const anyMaze = anyValues.chain((values) => {
  const [empty, walls, pickups] = [values[0], values.slice(1, 5), values.slice(5, 7)];
  const value = fc.constantFrom(...values);
  const tile = fc.record({ flipX: value, flipY: value }, { requiredKeys: [] });
  return fc
    .record({
      cells: fc.array(value, { minLength: SIDE * SIDE, maxLength: SIDE * SIDE }),
      tiles: fc.dictionary(
        value.map((each) => hex(each)),
        tile,
      ),
      wallPieces: fc.option(fc.dictionary(fc.constantFrom(...SHAPES), fc.constantFrom(...walls)), {
        nil: undefined,
      }),
    })
    .map(({ cells, ...set }) => {
      const Cells = Math.max(...values) > 0xff ? Uint16Array : Uint8Array;
      const grid = { width: SIDE, height: SIDE, cells: Cells.from(cells) };
      const rules = { walls, empty, pickups: { tiles: pickups, probe: [8, 8] }, start: [4, 4] };
      return { ...createMaze(grid, rules), ...set, tileSet: 'own', values };
    });
});
const coordinate = fc.nat(SIDE - 1);
const anyCell = fc.record({ column: coordinate, row: coordinate });
const anyArea = fc.tuple(coordinate, coordinate, coordinate, coordinate).map(([a, b, c, d]) => ({
  x: Math.min(a, b),
  y: Math.min(c, d),
  width: Math.abs(a - b) + 1,
  height: Math.abs(c - d) + 1,
}));

/** The values that an edit leaves in the cells that it changes. */
function written({ grid }, edit) {
  const copy = grid.cells.slice();
  edit(new Stroke(grid));
  const values = grid.cells.filter((value, index) => value !== copy[index]);
  grid.cells.set(copy);
  return [...new Set(values)];
}

const besides = (values, allowed) => values.filter((value) => !allowed.includes(value));
const countOf = ({ cells }, values) => cells.filter((value) => values.includes(value)).length;

test('on any tile set, a tool writes only the chosen value or values of the set', () => {
  fc.assert(
    fc.property(anyMaze, anyCell, anyArea, fc.nat(8), (maze, cell, area, choice) => {
      const { walls, empty } = maze.rules;
      const chosen = maze.values[choice];
      const fill = (writer) =>
        flooding(maze.grid, cell, patternOf(writer, stampOfValue(chosen), cell))();
      expect(besides(written(maze, fill), [chosen])).toEqual([]);
      const mirror = (writer) => fill(mirrored(writer, maze, BOTH_WAYS));
      const alike = walls.includes(chosen) ? walls : besides(maze.values, walls);
      expect(besides(written(maze, mirror), alike)).toEqual([]);
      for (const material of ['wall', 'corridor']) {
        const build = (writer) => buildWalls(writer, maze, [area], material);
        expect(besides(written(maze, build), [...walls, empty])).toEqual([]);
      }
      const cut = (writer) => uncover(writer, lift(maze, area));
      expect(besides(written(maze, cut), [empty])).toEqual([]);
      const { cells } = resized(maze, SIDE, SIDE + 1, { x: 0, y: 0 }).grid;
      expect([...cells]).toEqual([...maze.grid.cells, ...Array(SIDE).fill(empty)]);
    }),
  );
});

test('on any tile set, a turn keeps the walls and pickups, and turning on restores the level', () => {
  fc.assert(
    fc.property(anyMaze, fc.constantFrom('flipX', 'flipY', 'clockwise'), (maze, turn) => {
      const { grid, rules, values } = maze;
      const turned = transformStamp(maze, grid, turn);
      for (const role of [rules.walls, rules.pickups.tiles, values])
        expect(countOf(turned, role)).toBe(countOf(grid, role));
      const rest = Array(turn === 'clockwise' ? 3 : 1).fill(turn);
      expect(transformStamp(maze, turned, ...rest).cells).toEqual(grid.cells);
    }),
  );
});

test('a selection that is moved and turned, and then brought back, leaves every cell as it was', () => {
  const step = fc.integer({ min: -8, max: 8 });
  fc.assert(
    fc.property(anyMaze, anyArea, step, step, fc.boolean(), (maze, area, x, y, hasHoles) => {
      const flags = new Uint8Array(area.width * area.height).map((_, at) => +(at % 3 !== 1));
      const thereAndBack = (writer) => {
        let floating = lift(maze, { ...area, mask: hasHoles ? flags : undefined });
        floating = moveFloating(writer, floating, { x, y });
        floating = transformFloating(writer, maze, floating, ['clockwise']);
        floating = transformFloating(writer, maze, floating, Array(3).fill('clockwise'));
        moveFloating(writer, floating, { x: -x, y: -y });
      };
      expect(written(maze, thereAndBack)).toEqual([]);
    }),
  );
});

test.for([
  ['the default walls', {}],
  ['its own walls', { walls: [1] }],
])('in a 0/1 map with %s, a flip only moves cells and the brushes paint 0 and 1', ([, rules]) => {
  const maze = createMaze(gridOf('11111', '1.1.1', '1...1', '111.1'), rules);
  expect(rowsOf(transformStamp(maze, maze.grid, 'flipX'))).toEqual([
    '11111',
    '1.1.1',
    '1...1',
    '1.111',
  ]);
  const writer = new Stroke(maze.grid);
  buildWalls(writer, maze, [{ x: 2, y: 0, width: 1, height: 2 }], 'corridor');
  buildWalls(writer, maze, [{ x: 3, y: 2, width: 1, height: 9 }], 'wall');
  mirrored(writer, maze, { leftRight: true }).write(1, 1, 1);
  expect(rowsOf(maze.grid)).toEqual(['11.11', '11.11', '1..11', '11111']);
});

test('where 0 is the wall, a cut builds none, and a corridor spares the pickups', () => {
  const pickups = { tiles: [1, 4], probe: [8, 8] };
  const maze = createMaze(gridOf('.....', '.141.', '.2.1.'), { walls: [0], pickups });
  uncover(new Stroke(maze.grid), lift(maze, { x: 3, y: 2, width: 1, height: 1 }));
  buildWalls(new Stroke(maze.grid), maze, [{ x: 0, y: 1, width: 5, height: 1 }], 'corridor');
  expect(rowsOf(maze.grid)).toEqual(['.....', '21412', '.2.2.']);
});

test('where every corridor holds a pellet, a new one does too', () => {
  const rules = { walls: [0], pickups: { tiles: [1], probe: [8, 8] } };
  const maze = createMaze(gridOf('...', '.1.'), rules);
  buildWalls(new Stroke(maze.grid), maze, [{ x: 1, y: 0, width: 1, height: 1 }], 'corridor');
  expect(rowsOf(maze.grid)).toEqual(['.1.', '.1.']);
});

test('corridors are filled with the pickup that the level uses most', () => {
  const rules = { walls: [0], pickups: { tiles: [3, 4], probe: [8, 8] }, start: [4, 4] };
  const maze = createMaze(gridOf('.......', '.34422.', '.......'), rules);
  fillWithPellets(new Stroke(maze.grid), maze, checkMaze(maze).area);
  expect(rowsOf(maze.grid)[1]).toBe('.34444.');
});

test('a fill does not reach one part of a selection from another by cells outside it', () => {
  const grid = gridOf('.....', '.....');
  const within = { x: 0, y: 0, width: 5, height: 1, mask: gridOf('11.11').cells };
  const paint = (column, row, length) => new Stroke(grid).write(column, row, 7, length);
  flooding(grid, { column: 2, row: 0 }, paint, within)();
  flooding(grid, { column: 0, row: 0 }, paint, within)();
  expect(rowsOf(grid)).toEqual(['77...', '.....']);
});

test('a long run of 16-bit cells ends where either byte differs', () => {
  const cells = new Uint16Array(40).fill(0x0101).with(21, 0x0001);
  const spans = [];
  flooding({ width: 40, height: 1, cells }, { column: 0, row: 0 }, (...span) => spans.push(span))();
  expect(spans).toEqual([[0, 0, 21]]);
});

test('a value too large for a byte is refused, not cut short', () => {
  expect(() => new Stroke(gridOf('.')).write(0, 0, 0x123)).toThrow('0x123 does not fit');
});
