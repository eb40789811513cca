import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { mersenne } from 'pure-rand/generator/mersenne';
import { InputError } from '../base/errors.ts';
import type { Rect } from '../base/geometry.ts';
import { hex, parseInteger } from '../base/numbers.ts';
import { DEFAULT_TILES } from '../level/default-tiles.ts';
import { createGrid } from '../level/grid.ts';
import { createMaze, type Level, type Maze } from '../level/level.ts';
import { DEFAULT_MAZE_RULES, wordBitsFor } from '../level/maze-rules.ts';
import { shapeAt } from '../level/wall-shapes.ts';
import { type RandomInteger, thinnedCorridors } from './corridors.ts';
import { forEachSpan } from './region.ts';
import { wallSetOf } from './wall-set.ts';

export const SMALLEST_MAZE = { width: 12, height: 10 };
export const LARGEST_SEED = 2 ** 32 - 1;

const { empty: EMPTY, pellet: PELLET, powerPellet: POWER_PELLET, door: DOOR } = DEFAULT_TILES;
const TITLE = 'Maze from seed ';
const UNCARVED = 0xff;
/** From one corridor to the next, with a wall two tiles thick between. */
const PITCH = 3;

/** Short enough to note down. */
export function randomSeed(): number {
  return Math.floor(Math.random() * 100_000);
}

/** The seed that a generated maze's title records. */
export function seedOf({ title }: Level): number | undefined {
  return title.startsWith(TITLE) ? parseInteger(title.slice(TITLE.length)) : undefined;
}

/** Where corridors run between `first` and `last`, spaced a little unevenly. */
function spacedLines(first: number, last: number, random: RandomInteger): number[] {
  const span = last - first;
  const count = Math.min(Math.floor(span / PITCH), Math.ceil(span / 3.4));
  const gaps = Array.from({ length: count }, () => PITCH);
  for (let spare = span - count * PITCH; spare > 0; spare--) gaps[random(0, count - 1)]++;
  const lines = [first];
  for (const gap of gaps) lines.push(lines.at(-1)! + gap);
  return lines;
}

/** A symmetric maze of the default tiles, with loops, no dead ends, a ghost house and a side tunnel. */
export function generateMaze(width: number, height: number, seed: number): Maze {
  if (width < SMALLEST_MAZE.width || height < SMALLEST_MAZE.height) {
    const least = `${SMALLEST_MAZE.width}x${SMALLEST_MAZE.height}`;
    throw new InputError(
      `a maze with a ghost house needs at least ${least} cells, not ${width}x${height}`,
    );
  }
  const grid = createGrid(width, height, UNCARVED);
  const generator = mersenne(seed);
  const random: RandomInteger = (low, high) => uniformInt(generator, low, high);
  const half = Math.ceil(width / 2);
  const columns = spacedLines(1, Math.floor((width - 4) / 2), random);
  const lines = spacedLines(1, height - 3, random);
  const houseRow = Math.floor((lines.length - 3) / 2);
  // The house gets one row more, so that its room is never a single line with dead ends.
  const rows = lines.map((y, row) => (row > houseRow + 1 ? y + 1 : y));
  const { across, down } = thinnedCorridors(
    { columns: columns.length, rows: rows.length, houseRow },
    random,
  );

  const carve = (area: Rect, value: number) =>
    forEachSpan(area, (column, row, length) => {
      for (let x = column; x < column + length; x++) {
        grid.cells[row * width + x] = grid.cells[row * width + width - 1 - x] = value;
      }
    });
  const carveCell = (x: number, y: number, value: number) =>
    carve({ x, y, width: 1, height: 1 }, value);
  rows.forEach((y, row) =>
    columns.forEach((x, column) => {
      const junction = row * columns.length + column;
      const right = columns[column + 1] ?? half - 1;
      if (across[junction]) carve({ x, y, width: right - x + 1, height: 1 }, PELLET);
      if (down[junction]) carve({ x, y, width: 1, height: rows[row + 1] - y + 1 }, PELLET);
    }),
  );

  const [above, tunnel, below] = rows.slice(houseRow);
  const room = {
    x: columns.at(-2)! + PITCH,
    y: above + PITCH,
    height: below - above - 2 * PITCH + 1,
  };
  carve({ ...room, width: half - room.x }, EMPTY);
  carveCell(half - 1, above + 1, DOOR);
  carveCell(half - 1, above + 2, EMPTY);
  carveCell(0, tunnel, EMPTY);
  carveCell(half - 1, below, EMPTY);
  for (const y of [3, height - 4]) carveCell(1, y, POWER_PELLET);

  const x = width * 4 - 8;
  const maze = createMaze(grid, {
    start: [x, below * 8 - 4],
    walls: [...DEFAULT_MAZE_RULES.walls, hex(DOOR)],
    wrap: 'x',
    wordBits: wordBitsFor(width * height),
    actors: [{ name: 'Ghost', start: [x, room.y * 8 - 4], walls: DEFAULT_MAZE_RULES.walls }],
  });
  const { nearest } = wallSetOf({ ...maze, tileSet: 'default' })!;
  const plan = grid.cells.slice();
  const isCorridor = (column: number, row: number) => plan[row * width + column] !== UNCARVED;
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      if (!isCorridor(column, row))
        grid.cells[row * width + column] = nearest[shapeAt(grid, column, row, isCorridor)];
    }
  }
  return {
    ...maze,
    title: `${TITLE}${seed}`,
    tiles: { [hex(DOOR)]: { name: 'ghost house door', picture: 'door' } },
  };
}
