import { expect, test } from 'vitest';
import { parseLevel, serializeLevel } from '../../src/formats/level-json/index.ts';
import { createGrid } from '../../src/level/grid.ts';
import { createMaze, createPlayfield } from '../../src/level/level.ts';
import { roleChanges, twinChanges } from '../../src/level/tile-roles.ts';
import { tileSetOf } from '../../src/level/tile-set.ts';
import { SHIPPED, shipped } from '../check/shipped.ts';
import { gridOf } from '../support/grids.ts';

const ROOM = ['19992', 'B.D.C', '4AAA3'];
const isDefault = (level) => tileSetOf(level).isDefault;
const marked = (level, value, mark) => ({ ...level, ...roleChanges(level, value, mark) });

test('every level that is shipped uses the default set', () => {
  expect(SHIPPED.filter((name) => !isDefault(shipped(name)))).toEqual([]);
});

test.for([
  ['pieces that join up', ROOM, {}, true],
  ['pieces that the rules leave out', ROOM, { walls: [1] }, true],
  ['nothing yet', ['...'], {}, true],
  ['nothing yet, and other walls', ['...'], { walls: [1] }, false],
  ['1 for every wall', ['111', '1.1', '111'], {}, false],
  ['9 for every wall', ['99999999', '9......9', '99999999'], {}, false],
  ['0 for a wall', ROOM, { walls: ['0x00-0x0C'] }, false],
  ['a piece for a pickup', ROOM, { pickups: { tiles: [2], probe: [0, 0] } }, false],
])('a maze with %s', ([, rows, rules, expected]) => {
  expect(isDefault(createMaze(gridOf(...rows), rules))).toBe(expected);
});

test('a maze drawn in characters has a set of its own, whose empty value is one in use', () => {
  const grid = { width: 4, height: 1, cells: Uint8Array.from(Buffer.from('#  .')) };
  const tiles = tileSetOf(createMaze(grid, { walls: [0x23], pickups: { tiles: [0x2e] } }));
  expect([tiles.isDefault, tiles.empty, tiles.wall, tiles.pellet]).toEqual([false, 32, 35, 46]);
  expect([32, 35, 46, 1].map((value) => tiles.nameOf(value))).toEqual([
    'empty',
    'wall',
    'pellet',
    '',
  ]);
});

test('a large level is not judged by its top alone', () => {
  const grid = createGrid(1000, 1000, 0x23);
  grid.cells.fill(0x20, 900_000);
  expect(tileSetOf(createMaze(grid, { walls: [0x23] })).floor).toBe(0x20);
});

test('a piece is a wall of the set even where the rules leave it out', () => {
  expect(tileSetOf(createMaze(gridOf(...ROOM), { walls: [1] })).roleOf(0x09)).toBe('wall');
});

test('in a playfield, every value but the empty one is a block', () => {
  const tiles = tileSetOf(createPlayfield(createGrid(10, 20, 0xef), { empty: 0xef }));
  expect([tiles.floor, tiles.roleOf(0), tiles.nameOf(0), tiles.nameOf(0xef)]).toEqual([
    0xef,
    'wall',
    'block',
    'empty',
  ]);
});

test('a new wall keeps the default set, and a piece marked as something else ends it', () => {
  const maze = createMaze(gridOf(...ROOM));
  expect(isDefault(marked(maze, 0x20, 'wall'))).toBe(true);
  const own = marked(maze, 0x02, 'open');
  const reopened = parseLevel({ name: 'a.json', bytes: serializeLevel(own) });
  expect([isDefault(reopened), tileSetOf(reopened).roleOf(0x02)]).toEqual([false, 'open']);
  expect(tileSetOf(reopened).twins('flipX').size).toBe(0);
});

test('the empty value gives way when it is marked as a wall', () => {
  const maze = marked(createMaze(gridOf('1123'), { walls: [1] }), 3, 'empty');
  expect(tileSetOf(maze).empty).toBe(3);
  expect(tileSetOf(marked(maze, 3, 'wall')).empty).toBe(2);
});

test('twins hold both ways, replace earlier ones, and need one role', () => {
  let maze = { ...createMaze(gridOf('1234'), { walls: [1, 2, 3] }), tileSet: 'own' };
  for (const value of [1, 3]) maze = { ...maze, ...twinChanges(maze, value, 'flipX', 2) };
  expect(Object.fromEntries(tileSetOf(maze).twins('flipX'))).toEqual({ 2: 3, 3: 2 });
  expect(() => twinChanges(maze, 1, 'flipX', 4)).toThrow('the same role');
});
