import { expect, test } from 'vitest';
import { createGrid } from '../../src/level/grid.ts';
import { createMaze } from '../../src/level/level.ts';
import { MAZE_PRESETS } from '../../src/level/maze-presets.ts';
import { hasBit } from '../../src/maze/bitset.ts';
import { reachableCells } from '../../src/maze/check/search.ts';
import { mazeEngine } from '../../src/maze/engine.ts';
import { mazeOf } from './mazes.ts';

const RING = ['#######', '#P....#', '#.###.#', '#.....#', '#######'];
const TUNNEL = ['#######', ' P.... ', '#######'];

const placesOf = (level) =>
  mazeEngine.check(level).findings.map(({ kind, column, row }) => `${kind} ${column},${row}`);

test.each(['four-corners', 'leading-edge', 'grid-step'])(
  'a sound maze is clean under %s',
  (name) => {
    const level = mazeOf(RING, MAZE_PRESETS[name].rules);
    // The ring is 12 tiles round.
    const reachable = (12 * 8) / level.rules.speed;
    expect(mazeEngine.check(level)).toMatchObject({ reachable, findings: [] });
  },
);

test('a start in a wall is one finding, and no clip', () => {
  expect(placesOf(mazeOf(RING, { start: [4, 2] }))).toEqual(['start-in-wall 1,0']);
});

test('a start off the maze is said so', () => {
  const [finding] = mazeEngine.check(mazeOf(RING, { start: [160, 132] })).findings;
  expect(finding.message).toBe('Pac-Man starts at 160,132, outside the maze of 56x40 pixels.');
});

test('each pellet that is walled in is a finding', () => {
  const level = mazeOf(['#######', '#P.#..#', '#######']);
  expect(placesOf(level)).toEqual(['unreachable-pickup 4,1', 'unreachable-pickup 5,1']);
  const area = reachableCells(level);
  expect([7, 8, 9, 10, 11, 12, 13].filter((cell) => hasBit(area, cell))).toEqual([8, 9]);
});

test('a hole is one finding however wide it is, and two holes are two', () => {
  const level = mazeOf(['#######', '#P     ', '#      ', '#     #', '## # ##']);
  expect(placesOf(level)).toEqual(['row-wrap 6,1', 'outside-table 2,4', 'outside-table 4,4']);
});

test('a tunnel is a hole until a rule makes it one', () => {
  const tunnels = [
    { axis: 'x', test: '<=', limit: 1, to: 38 },
    { axis: 'x', test: '>=', limit: 39, to: 2 },
  ];
  expect(placesOf(mazeOf(TUNNEL))).toEqual(['outside-table 0,1', 'row-wrap 6,1']);
  expect(placesOf(mazeOf(TUNNEL, { wrap: 'x' }))).toEqual([]);
  expect(placesOf(mazeOf(TUNNEL, { tunnels }))).toEqual([]);
});

test('a hole that two actors can use is one finding, and a ghost may have its own', () => {
  const actors = [{ name: 'Shade', start: [20, 4], walls: [1] }];
  const level = mazeOf(['#######', ' P   = ', '#######'], { walls: [1, 0x10], actors });
  const found = mazeEngine.check(level).findings.map(({ kind, start }) => [kind, start.actor]);
  expect(found).toEqual([
    ['outside-table', undefined],
    ['row-wrap', 'Shade'],
  ]);
});

test('a clip names the probe that is missing', () => {
  const level = mazeOf(['####', '#P #', '####'], MAZE_PRESETS['two-corners'].rules);
  const [clip, ...rest] = mazeEngine.check(level).findings;
  expect(clip).toMatchObject({ kind: 'clip', column: 3, row: 1, moves: 'RRRRR' });
  expect(clip.fix).toContain('Add a probe at 11,4');
  expect(rest).toEqual([]);
});

test('an opening that the speed steps over is a warning', () => {
  const rows = ['#######', '#P    #', '### ###', '#######'];
  expect(placesOf(mazeOf(rows, { speed: 4 }))).toEqual([]);
  expect(mazeEngine.check(mazeOf(rows, { speed: 3 })).findings).toMatchObject([
    { kind: 'missed-opening', severity: 'warning', column: 3, row: 2, moves: 'RRRRRD' },
  ]);
  expect(placesOf(mazeOf(rows, { start: [5, 4] }))).toEqual(['missed-opening 3,2']);
});

test('an opening is not missed if a tunnel brings the sprite in line with it', () => {
  const rows = ['#######', ' P     ', '### ###', '#######'];
  expect(placesOf(mazeOf(rows, { speed: 3, wrap: 'x' }))).toEqual([]);
});

test('a room that a jump leads into and nothing out of is a warning', () => {
  const tunnels = [{ axis: 'x', test: '==', limit: 12, to: 36 }];
  expect(
    mazeEngine.check(mazeOf(['########', '#P #   #', '########'], { tunnels })).findings,
  ).toMatchObject([{ kind: 'trap', severity: 'warning', column: 5, row: 1, moves: 'RRRR' }]);
});

test('an offset past 16 bits is one finding, which 32 bits put right', () => {
  const grid = createGrid(300, 300, 1);
  for (let row = 1; row < 299; row++) grid.cells[row * 300 + 1] = 0;
  // 65,536 is column 136 of row 218, so row 219 is the first that a probe in column 1 misreads.
  expect(placesOf(createMaze(grid, { start: [4, 4] }))).toEqual(['word-overflow 1,219']);
  expect(placesOf(createMaze(grid, { start: [4, 4], wordBits: 32 }))).toEqual([]);
});

test('a long search reports its progress', () => {
  const reports = [];
  const level = createMaze(createGrid(100, 100), { speed: 1, wrap: 'both' });
  const { reachable } = mazeEngine.check(level, { onProgress: (done) => reports.push(done) });
  expect(reachable).toBe(800 * 800);
  expect(reports).toEqual(reports.toSorted((a, b) => a - b));
  expect(reports.at(-1)).toBeCloseTo(1, 0);
});

test('a small room in the largest level takes little memory', () => {
  const grid = createGrid(4096, 4096, 1);
  grid.cells.fill(0, 4097, 4100);
  const before = process.memoryUsage().arrayBuffers;
  const { reachable } = mazeEngine.check(createMaze(grid, { start: [4, 4], speed: 1 }));
  expect(reachable).toBe(17);
  expect(process.memoryUsage().arrayBuffers - before).toBeLessThan(32 * 2 ** 20);
});

test('past ten thousand, pellets out of reach are counted and not listed', () => {
  const level = createMaze(createGrid(128, 100, 0x0d), { start: [-500, 0] });
  const { findings } = mazeEngine.check(level);
  expect(findings).toHaveLength(1 + 10_000);
  expect(findings.at(-1).message).toContain('Nor 2,800 more.');
});
