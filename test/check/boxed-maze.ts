import { serializeLevel } from '../../src/formats/level-json/index.ts';
import { createGrid } from '../../src/level/grid.ts';
import { createMaze } from '../../src/level/level.ts';

/** An open maze inside a wall, with the sprite at 40,40. `cells` are [column, row, byte]. */
export function boxedMaze({ width = 40, height = 25, cells = [], rules = {}, cases = [] } = {}) {
  const grid = createGrid(width, height, 0x09);
  for (let row = 1; row < height - 1; row++)
    grid.cells.fill(0, row * width + 1, (row + 1) * width - 1);
  for (const [column, row, byte] of cells) grid.cells[row * width + column] = byte;
  return { ...createMaze(grid, { start: [40, 40], ...rules }), cases };
}

export const boxedMazeFile = (options) => serializeLevel(boxedMaze(options));

/** With the wall at column 10, row 5, the third move would put corner2 at x = 81. */
export const STOPS_AT_WALL = {
  name: 'Stops at the wall',
  start: { x: 64, y: 36 },
  moves: 'RRR',
  expect: { x: 68, y: 36, collided: true },
};

export const WALL = [10, 5, 0x09];

/** A pellet at column 20, row 10 with a wall on every side. */
export const WALLED_PELLET = [19, 20, 21].flatMap((column) =>
  [9, 10, 11].map((row) => [column, row, column === 20 && row === 10 ? 0x0d : 0x09]),
);
