import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { validate } from '../../src/base/schema.ts';
import { checkLevel } from '../../src/check/check-level.ts';
import { generateMaze } from '../../src/draw/generate.ts';
import { createGrid } from '../../src/level/grid.ts';
import { createMaze, createPlayfield } from '../../src/level/level.ts';
import { MazeRulesSchema } from '../../src/level/maze-rules.ts';
import { corrected, withNextRole } from '../../src/level/propose/corrections.ts';
import { withStartInCorridor } from '../../src/level/propose/find-start.ts';
import { propose, withProposal } from '../../src/level/propose/proposal.ts';
import { tileSetOf } from '../../src/level/tile-set.ts';
import { drawnGrid, PELLET_MAZE } from '../support/drawn-grids.ts';
import { anyGrid } from '../support/grids.ts';

const errorsIn = (level) =>
  checkLevel(level).findings.filter(({ severity }) => severity === 'error');

/** The characters of a picture that get each role. */
function rolesIn(rows, values) {
  const { roles, empty } = propose(drawnGrid(rows, values), 'maze');
  const nameOf = (value) =>
    Object.keys(values ?? {}).find((key) => values[key] === value) ?? String.fromCharCode(value);
  const having = (role) =>
    [...roles.keys()]
      .filter((value) => roles.get(value) === role)
      .map(nameOf)
      .sort()
      .join('');
  return { walls: having('wall'), pickups: having('pickup'), empty: nameOf(empty) };
}

describe('a maze with pellets', () => {
  test('gets the same roles whichever values it uses', () => {
    const value = fc.oneof(fc.nat(4), fc.nat(255), fc.nat(0xffff));
    fc.assert(
      fc.property(
        fc.uniqueArray(value, { minLength: 4, maxLength: 4 }),
        ([wall, dot, big, bare]) => {
          // Four values that are all printable are read as what they look like.
          fc.pre([wall, dot, big, bare].some((each) => each < 0x20 || each > 0x7e));
          expect(rolesIn(PELLET_MAZE, { '#': wall, '.': dot, o: big, ' ': bare })).toEqual({
            walls: '#',
            pickups: '.o',
            empty: ' ',
          });
        },
      ),
    );
  });

  test('gets rules that pass the check, with a tunnel that wraps', () => {
    const level = withProposal(
      createMaze(drawnGrid(PELLET_MAZE, { '#': 0, '.': 1, ' ': 2, o: 4 })),
    );
    expect(level.rules).toMatchObject({
      walls: ['0x00'],
      pickups: { tiles: ['0x01', '0x04'], probe: [8, 8] },
      empty: 2,
      tileSize: [16, 16],
      spriteSize: [16, 16],
      hitBox: [0, 0, 16, 16],
      outside: 'wall',
      wrap: 'x',
      player: 'Player',
    });
    expect(checkLevel(level).findings).toEqual([]);
  });

  test('is found within a blank margin', () => {
    const margin = ' '.repeat(PELLET_MAZE[0].length + 4);
    const rows = [margin, ...PELLET_MAZE.map((row) => `  ${row}  `), margin];
    expect(rolesIn(rows, { ' ': 0, '#': 1, '.': 2, o: 3 })).toEqual({
      walls: '#',
      pickups: '.o',
      empty: ' ',
    });
  });
});

test.for([
  [0, 1],
  [1, 0],
])('of two values, the border %i is wall and %i is empty', ([wall, bare]) => {
  const rows = PELLET_MAZE.map((row) => row.replace(/[.o]/g, ' '));
  expect(rolesIn(rows, { '#': wall, ' ': bare })).toEqual({ walls: '#', pickups: '', empty: ' ' });
});

test('0 is the wall where pellets and bare ground take turns', () => {
  const rows = PELLET_MAZE.map((row, y) => row.replace(/[.o ]/g, (_, x) => '. '[(x + y) % 2]));
  expect(rolesIn(rows, { '#': 0, '.': 1, ' ': 2 }).walls).toBe('#');
});

test('a margin of 0 around walls of 1 is no wall', () => {
  const rows = ['#######', '#     #', '# ### #', '#   # #', '### # #', '#     #', '#######'];
  const margin = ' '.repeat(9);
  expect(
    rolesIn([margin, ...rows.map((row) => ` ${row} `), margin], { ' ': 0, '#': 1 }).walls,
  ).toBe('#');
});

test('thin walls that are made of pieces are walls, corners and ends too', () => {
  const rows = [
    'a-----------b',
    '|o.........o|',
    '|.<->.^.<->.|',
    '|.....|.....|',
    '|.<->.v.<->.|',
    '|...........|',
    '|.<->.^.<->.|',
    '|.....v.....|',
    '|.^.^...^.^.|',
    '|.v.v.#.v.v.|',
    '|...........|',
    'c-----------d',
  ];
  const values = Object.fromEntries([...'.oabcd-|<>^v#'].map((key, index) => [key, 200 + index]));
  expect(rolesIn(rows, values)).toMatchObject({ walls: '#-<>^abcdv|', pickups: 'o' });
});

test('in a room, lines are walls and what stands about is taken', () => {
  const rows = [
    '##########',
    '#  $     #',
    '#   ==== #',
    '# $    = #',
    '#    $ = #',
    '#        #',
    '##########',
  ];
  expect(rolesIn(rows, { ' ': 0, '#': 1, '=': 2, $: 3 })).toEqual({
    walls: '#=',
    pickups: '$',
    empty: ' ',
  });
});

test('a tile size that came with the cells is kept, and the player fills one tile of it', () => {
  const level = withProposal(createMaze(createGrid(3, 3, 0x42), { tileSize: [32, 24] }));
  expect(level.rules).toMatchObject({ tileSize: [32, 24], hitBox: [0, 0, 32, 24], walls: [] });
  expect(errorsIn(level)).toEqual([]);
});

test('under an open sky, the ground is wall', () => {
  const rows = [
    '            ',
    '            ',
    '      ==    ',
    '            ',
    '  %%      %%',
    '############',
  ];
  expect(rolesIn(rows, { ' ': 0, '#': 0x21, '=': 0x22, '%': 0x80 })).toEqual({
    walls: '#%=',
    pickups: '',
    empty: ' ',
  });
});

describe('the default tiles', () => {
  test.for([
    [28, 31],
    [12, 10],
    [40, 25],
    [200, 150],
  ])('are known in a maze of %ix%i, which gets a start among its pellets', ([width, height]) => {
    const { grid } = generateMaze(width, height, 5);
    const level = withProposal(createMaze(grid));
    expect(level).toMatchObject({
      tileSet: 'default',
      rules: { tileSize: [8, 8], player: 'Pac-Man' },
    });
    const kinds = errorsIn({ ...level, rules: { ...level.rules, outside: 'wall' } }).map(
      ({ kind }) => kind,
    );
    expect(kinds).toEqual([]);
  });

  test('keep 160,132 where that is in a corridor', () => {
    const level = createMaze(createGrid(40, 25, 0x0d));
    expect(withStartInCorridor(level)).toBe(level);
  });
});

describe('a playfield', () => {
  const stacked = (empty, block) => {
    const grid = createGrid(10, 20, empty);
    grid.cells.fill(block, 55).fill(empty, 199);
    return withProposal(createPlayfield(grid));
  };

  test('is empty where its top is, though blocks outnumber that', () => {
    expect(stacked(0xef, 0x7b)).toMatchObject({ tileSet: 'own', rules: { empty: 0xef } });
    expect(stacked(0xef, 0)).toMatchObject({ rules: { empty: 0xef } });
  });

  test('keeps the default blocks where it uses their values', () => {
    expect(tileSetOf(stacked(0, 3)).isDefault).toBe(true);
  });
});

test('a correction changes one role, and the empty value and the start follow', () => {
  const level = createMaze(drawnGrid(['#####', '#   #', '#####'], { '#': 7, ' ': 9 }));
  let proposal = propose(level.grid, 'maze');
  for (const value of [7, 9, 9])
    proposal = corrected(level, proposal, withNextRole(level, proposal, value));
  const { rules } = withProposal(level, proposal);
  expect(rules).toMatchObject({ walls: ['0x09'], empty: 7 });
  expect(rules.start[1]).not.toBe(16);
});

test('any cells get valid rules, with a start that is in no wall if there is ground', () => {
  fc.assert(
    fc.property(anyGrid(fc.oneof(fc.nat(2), fc.nat(255)), 12), (grid) => {
      const level = withProposal(createMaze(grid));
      validate(MazeRulesSchema, level.rules);
      const { start, hitBox, tileSize } = level.rules;
      const [column, row] = [0, 1].map((axis) =>
        Math.floor((start[axis] + hitBox[axis]) / tileSize[axis]),
      );
      const { walls } = tileSetOf(level);
      expect(walls[grid.cells[row * grid.width + column]]).toBe(
        Number(grid.cells.every((value) => walls[value])),
      );
    }),
  );
});
