import fc from 'fast-check';
import { expect, test } from 'vitest';
import { generateMaze } from '../../src/draw/generate.ts';
import { learnWallPieces } from '../../src/draw/learn-walls.ts';
import { fillWithPellets } from '../../src/draw/pellets.ts';
import { transformStamp } from '../../src/draw/stamp.ts';
import { buildWalls, thinWallTest } from '../../src/draw/wall-brush.ts';
import { createGrid } from '../../src/level/grid.ts';
import { createMaze } from '../../src/level/level.ts';
import { Stroke } from '../../src/level/stroke.ts';
import { checkMaze } from '../../src/maze/check/check-maze.ts';
import { gridOf, rowsOf, wrongPieces } from '../support/grids.ts';

const build = (maze, material, x, y, width = 1, height = 1) =>
  buildWalls(new Stroke(maze.grid), maze, [{ x, y, width, height }], material);

test('a corridor through blank ground grows its own walls', () => {
  const maze = createMaze(createGrid(5, 3));
  expect(build(maze, 'corridor', 1, 1, 3)).toEqual([]);
  expect(rowsOf(maze.grid)).toEqual(['19992', 'B...C', '4AAA3']);
});

test('a block on open ground gets inner corners and an inside', () => {
  const maze = createMaze(createGrid(5, 5));
  build(maze, 'wall', 1, 1, 3, 3);
  expect(rowsOf(maze.grid)).toEqual(['.....', '.5A6.', '.CFB.', '.798.', '.....']);
});

test('a wall one cell thick is reported until it is thickened', () => {
  const maze = createMaze(createGrid(4, 4));
  expect(build(maze, 'wall', 1, 1, 2)).toHaveLength(2);
  expect(thinWallTest(maze)({ column: 1, row: 1 })).toBe(true);
  expect(build(maze, 'wall', 1, 2, 2)).toEqual([]);
  expect(thinWallTest(maze)({ column: 1, row: 1 })).toBe(false);
  expect(rowsOf(maze.grid)).toEqual(['....', '.56.', '.78.', '....']);
});

test('an empty inside is not taken for corridor, and pellets stay', () => {
  const maze = createMaze(gridOf('DDDDDDD', 'D5AAA6D', 'DC...BD', 'DC...BD', 'D79998D', 'DDDDDDD'));
  build(maze, 'corridor', 3, 0, 1, 6);
  expect(rowsOf(maze.grid)).toEqual([
    'DDDDDDD',
    'D56.56D',
    'DCB.CBD',
    'DCB.CBD',
    'D78.78D',
    'DDDDDDD',
  ]);
});

test('corridors carved and walled up in any order leave every piece right', () => {
  const stretch = fc.record({
    column: fc.nat(4),
    row: fc.nat(4),
    across: fc.boolean(),
    carve: fc.nat(3),
  });
  fc.assert(
    fc.property(fc.array(stretch, { size: 'medium' }), (stretches) => {
      const maze = createMaze(createGrid(18, 18));
      const open = new Set();
      for (const { column, row, across, carve } of stretches) {
        const [x, y] = [1 + column * 3, 1 + row * 3];
        const cells = (carve ? [0, 1, 2, 3] : [1, 2]).map((step) =>
          across ? [x + step, y] : [x, y + step],
        );
        if (!carve && !open.has(`${cells[0]}`)) continue;
        // A cell at a time, as a drag does it.
        for (const cell of cells) {
          build(maze, carve ? 'corridor' : 'wall', ...cell);
          open[carve ? 'add' : 'delete'](`${cell}`);
        }
      }
      expect(wrongPieces(maze.grid, (column, row) => open.has(`${column},${row}`))).toEqual([]);
    }),
  );
});

test('the pieces of another tile set are learned, then painted and mirrored', () => {
  const own = generateMaze(40, 25, 3);
  const cells = own.grid.cells.map((byte) => (byte === 0x10 ? 0x40 : byte + 0x40));
  const rules = {
    ...own.rules,
    walls: ['0x41-0x4C'],
    pickups: { tiles: [0x4d, 0x4e], probe: [8, 8] },
  };
  const wallPieces = learnWallPieces(createMaze({ ...own.grid, cells }, rules));
  expect(wallPieces).toMatchObject({
    S: 0x49,
    'N+W': 0x45,
    SE: 0x41,
    inside: 0x4f,
    corridor: 0x40,
  });

  const maze = { ...createMaze(createGrid(3, 3, 0x40), rules), wallPieces };
  build(maze, 'corridor', 1, 1);
  expect([...maze.grid.cells]).toEqual([0x41, 0x49, 0x42, 0x4b, 0x40, 0x4c, 0x44, 0x4a, 0x43]);
  expect(transformStamp(maze, maze.grid, 'flipX').cells).toEqual(maze.grid.cells);
});

test('there is nothing to learn from a maze without walls', () => {
  expect(() => learnWallPieces(createMaze(createGrid(4, 4)))).toThrow('no wall beside a corridor');
});

test('pellets go only where the player can eat them', () => {
  const maze = createMaze(gridOf('19992192', 'B.E.CB.C', '4AAA34A3'), { start: [4, 4] });
  fillWithPellets(new Stroke(maze.grid), maze, checkMaze(maze).area);
  expect(rowsOf(maze.grid)).toEqual(['19992192', 'BDEDCB.C', '4AAA34A3']);
  const walledIn = createMaze(gridOf('111', '111', '111'), { start: [4, 4] });
  expect(() =>
    fillWithPellets(new Stroke(walledIn.grid), walledIn, checkMaze(walledIn).area),
  ).toThrow('from the start');
});
