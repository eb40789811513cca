import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyRules } from '../../src/level/apply-rules.ts';
import { createGrid } from '../../src/level/grid.ts';
import { createMaze } from '../../src/level/level.ts';
import { cellsOfTable, eachPosition, sizeOf } from '../../src/verify/routine.ts';
import { verify } from '../../src/verify/verify.ts';
import { CORNERS, cornerTest, countDifferences, scatteredMaze } from '../support/routines.ts';

function run(collides, level = scatteredMaze({}, 40, 25), more = {}) {
  const ask = async (trials) =>
    trials.map(({ table, area, given }) => {
      const cells = cellsOfTable(table, level.grid.cells.length);
      const answers = new Uint8Array(sizeOf(area));
      eachPosition(area, (x, y, index) => (answers[index] = collides(cells, x, y, given)));
      return { collides: answers };
    });
  return verify(level, { ask, ...more });
}

test('the rule itself agrees at every position, and there are no rules to take', async () => {
  const report = await run(cornerTest());
  expect(report).toMatchObject({ tested: 56425, disagreements: 0, observedProbes: CORNERS });
  expect(report.observedRules).toBeUndefined();
});

test('the observed rules of any probes and walls agree with the routine everywhere', async () => {
  const offset = fc.integer({ min: 0, max: 15 });
  const probeLists = fc.array(fc.tuple(offset, offset), { minLength: 1, maxLength: 6 });
  const wallLists = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1, maxLength: 9 });
  const property = fc.asyncProperty(probeLists, wallLists, async (probes, walls) => {
    const level = scatteredMaze();
    const routine = cornerTest({ probes, isWall: (byte) => walls.includes(byte) });
    const report = await run(routine, level, { directions: ['right'] });
    expect(report.disagreements).toBe(countDifferences(level, routine));
    expect(report.unexplained).toBe(0);
    expect(report.observedProbes.length).toBeLessThanOrEqual(probes.length);
    const adopted = applyRules(level, report.observedRules);
    expect((await run(routine, adopted, { directions: ['right'] })).disagreements).toBe(0);
  });
  await fc.assert(property, { numRuns: 15 });
});

test.for([
  [(x, y) => (y >> 3) * 39 + (x >> 3), 'Takes a row to be 39 cells long, not 40.'],
  [(x, y) => (y >> 3) * 41 + (x >> 3), 'Takes a row to be 41 cells long, not 40.'],
  [(x, y) => (y >> 3) * 320 + (x >> 3), 'Takes a row to be 320 cells long, not 40.'],
  [(x, y) => (y >> 3) * 40 + (x >> 2), 'Takes a tile to be 4 pixels wide, not 8.'],
  [(x, y) => (y >> 2) * 40 + (x >> 2), 'Takes a tile to be 4 pixels high, not 8.'],
  [(x, y) => (x >> 3) * 40 + (y >> 3), 'Has rows and columns swapped.'],
  [(x, y) => y * 5 + (x >> 3), 'Its tileAbsPos is y * 5 + (x >> 3), not (y >> 3) * 40 + (x >> 3).'],
])('a wrong sum is named: %$', async ([offset, sentence]) => {
  const report = await run(cornerTest({ offset }), undefined, { directions: ['right'] });
  expect(report.explanation).toContain(sentence);
  expect(report).toMatchObject({ unexplained: 0, observedProbes: CORNERS });
});

test('what the probes do not account for is said, with where it lies', async () => {
  const inTunnel = (y) => y >= 90 && y <= 99;
  const threeCorners = cornerTest({ probes: CORNERS.slice(1) });
  const report = await run((cells, x, y) => !inTunnel(y) && threeCorners(cells, x, y));
  expect(report.observedProbes).toEqual(CORNERS.slice(1));
  expect(report.unexplained).toBeGreaterThan(0);
  expect(report.unexplained).toBeLessThan(report.disagreements);
  expect(report.explanation.join('\n')).toMatch(/does not account for .* y 90 to 99\./);
});

test('a routine that needs every corner in a wall gets no probes', async () => {
  const corners = CORNERS.map((probe) => cornerTest({ probes: [probe] }));
  const report = await run((...call) => corners.every((corner) => corner(...call)));
  expect(report.explanation).toContain('No fixed set of probes gives its answers.');
  expect(report).toMatchObject({ observedProbes: [], unexplained: report.disagreements });
  expect(report.observedRules).toBeUndefined();
});

test('probes that run off an edge where the rules wrap are named', async () => {
  const probes = [
    [-1, 8],
    [16, 8],
  ];
  const report = await run(cornerTest({ probes }), scatteredMaze({ probes, wrap: 'x' }));
  expect(report.disagreements).toBeGreaterThan(0);
  expect(report.explanation).toContain("Its probes do not wrap round the maze's edge.");
});

test('reversed answers are named', async () => {
  const right = cornerTest();
  const { explanation } = await run((...call) => !right(...call));
  expect(explanation).toEqual(['Takes walls for open tiles, and open tiles for walls.']);
});

test('a wall byte that the level lacks is told of, though nothing disagrees', async () => {
  const report = await run(cornerTest({ isWall: (byte) => byte > 0 && (byte << 24) >> 24 <= 12 }));
  expect(report.disagreements).toBe(0);
  expect(report.explanation).toContain('0x80-0xFF are walls too.');
});

test('a routine that heeds its direction is tested in each, whatever the rules', async () => {
  const [a, b, c, d] = CORNERS;
  const probes = { left: [a, b], right: [c, d], up: [a, c], down: [b, d] };
  const routine = (cells, x, y, [dx, dy]) => {
    const way = dx < 0 ? 'left' : dx > 0 ? 'right' : dy < 0 ? 'up' : 'down';
    return cornerTest({ probes: probes[way] })(cells, x, y);
  };
  const report = await run(routine, scatteredMaze());
  expect(report).toMatchObject({ tested: 4 * 305 * 65, unexplained: 0, observedRules: { probes } });
  expect(report.explanation).toContain(
    'Moving up: probes 4,4 and 11,4; never probes 4,11 or 11,11.',
  );
  expect((await run(routine, scatteredMaze({ probes }))).disagreements).toBe(0);
});

test('a next position that is moved again is a fault', async () => {
  const right = cornerTest();
  const report = await run(
    (cells, x, y, [dx, dy]) => right(cells, x + dx, y + dy),
    scatteredMaze(),
  );
  expect(report.disagreements).toBeGreaterThan(0);
  expect(report.explanation.join('\n')).toMatch(/added the velocity a second time/);
});

test.for([4, 6, 12])('probes are found in a maze of only %i cells a side', async (side) => {
  const offset = (x, y) => ((y - 16) >> 3) * side + ((x - 40) >> 3);
  const level = scatteredMaze({ origin: [40, 16] }, side, side);
  const report = await run(cornerTest({ probes: CORNERS.slice(0, 2), offset }), level);
  expect(report).toMatchObject({ unexplained: 0, observedProbes: CORNERS.slice(0, 2) });
});

test('a maze with no position, or with too many, is refused', async () => {
  await expect(run(cornerTest(), createMaze(createGrid(1, 9)))).rejects.toThrow(/no position/);
  await expect(run(cornerTest(), createMaze(createGrid(999, 999)))).rejects.toThrow(/the limit/);
});
