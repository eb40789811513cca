import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createGrid } from '../../src/level/grid.ts';
import { createMaze } from '../../src/level/level.ts';
import { checkMaze } from '../../src/maze/check/check-maze.ts';
import { hasMoreOpenGround } from '../../src/maze/check/open-ground.ts';
import { Search } from '../../src/maze/check/search.ts';
import { Mover } from '../../src/maze/mover.ts';
import { pairOf } from './mazes.ts';

test('open ground past the limit is refused long before it has been searched', () => {
  const level = createMaze(createGrid(4096, 4096), { speed: 1 });
  const progress = [];
  const check = () => checkMaze(level, { onProgress: (done) => progress.push(done) });
  expect(check).toThrow('over 100,000,000 positions can be reached');
  expect(Math.max(0, ...progress)).toBeLessThan(0.02);
});

test('open ground is never counted as more positions than the search reaches', () => {
  const anyRules = fc.record({
    speed: fc.integer({ min: 1, max: 5 }),
    tileSize: pairOf(3, 9),
    origin: pairOf(0, 9),
    probes: fc.array(pairOf(-3, 18), { minLength: 1, maxLength: 4 }),
    wrap: fc.constantFrom('none', 'both'),
    start: pairOf(20, 30),
  });
  let counts = 0;
  fc.assert(
    fc.property(anyRules, fc.array(fc.nat(399), { maxLength: 30 }), (rules, walls) => {
      const grid = createGrid(20, 20);
      for (const cell of walls) grid.cells[cell] = 1;
      const { graph, start, positions } = new Search(new Mover(createMaze(grid, rules))).run();
      expect(hasMoreOpenGround(graph, start, positions)).toBe(false);
      if (hasMoreOpenGround(graph, start, positions / 4)) counts++;
    }),
    { numRuns: 100 },
  );
  expect(counts).toBeGreaterThan(20);
});

test('a search that would need too much memory is refused', () => {
  // Each position takes a block of its own, since the tunnel puts positions one pixel apart.
  const tunnels = ['x', 'y'].map((axis) => ({ axis, test: '==', limit: -1, to: 1 }));
  const rules = { speed: 16, wordBits: 32, start: [0, 0], tunnels };
  expect(() => checkMaze(createMaze(createGrid(4096, 4096), rules))).toThrow('over 320 MB');
});

test('the last pickup that is listed counts the rest', () => {
  const grid = createGrid(9, 9, 0x0d);
  const level = createMaze(grid, { start: [-100, -100] });
  const pickups = checkMaze(level, { listedPickups: 80 }).findings.filter(
    ({ kind }) => kind === 'unreachable-pickup',
  );
  expect(pickups).toHaveLength(80);
  expect(pickups.at(-1).message).toMatch(/Nor 1 more\.$/);
});
