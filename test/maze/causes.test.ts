import { expect, test } from 'vitest';
import { checkLevel } from '../../src/check/check-level.ts';
import { foldFindings } from '../../src/debug/finding.ts';
import { generateMaze } from '../../src/draw/generate.ts';
import { applyRules } from '../../src/level/apply-rules.ts';
import { createGrid } from '../../src/level/grid.ts';
import { createMaze } from '../../src/level/level.ts';
import { probeMaze } from '../../src/maze/probe.ts';
import { mazeOf, replay } from './mazes.ts';

const GENERATED = generateMaze(40, 25, 1);
const TUNNEL = ['#######', ' P.... ', '#######'];

const faultsOf = (level, rules = {}) => foldFindings(checkLevel(applyRules(level, rules)).findings);
const kindsOf = (faults) => faults.map(({ cause, severity }) => `${severity} ${cause.kind}`);

test('a speed that misses the openings is one fault, and fails the check for its pellets', () => {
  const faults = faultsOf(GENERATED, { speed: 3 });
  expect(kindsOf(faults)).toEqual(['error missed-opening']);
  expect(faults[0].counts['unreachable-pickup']).toBeGreaterThan(100);
});

test('a start in a wall is one fault, however many pellets it leaves', () => {
  expect(kindsOf(faultsOf(mazeOf(['#####', '#P..#', '#####']), { start: [-4, -4] }))[0]).toBe(
    'error start-in-wall',
  );
  const faults = faultsOf(GENERATED, { start: [0, -500] });
  expect(kindsOf(faults)).toEqual(['error outside-table']);
});

test('each sealed room is a fault of its own, even beside a missed opening', () => {
  const level = mazeOf(['##########', '#P..#..#.#', '##.#######', '##.#######', '##########']);
  const faults = faultsOf(level, { speed: 3 });
  expect(faults.map(({ cause, effects }) => [cause.kind, cause.column, effects.length])).toEqual([
    ['missed-opening', 2, 2],
    ['unreachable-pickup', 5, 1],
    ['unreachable-pickup', 8, 0],
  ]);
});

test('wall pieces that the rules leave out lead, with all that lies beyond them', () => {
  expect(faultsOf(GENERATED)).toEqual([]);
  const faults = faultsOf(GENERATED, { walls: ['0x01-0x0A'] });
  expect(kindsOf(faults)).toEqual(['error omitted-wall']);
  const { message, column, row } = faults[0].cause;
  expect(message).toContain('0x0B-0x0C');
  expect([0x0b, 0x0c]).toContain(GENERATED.grid.cells[row * 40 + column]);
});

test('a step over a wall is found, though both sides can be reached without it', () => {
  const level = mazeOf([
    '#######',
    '#######',
    '##P# ##',
    '##   ##',
    '##   ##',
    '#######',
    '#######',
  ]);
  expect(faultsOf(level, { speed: 8 })).toEqual([]);
  const [{ cause }, ...others] = faultsOf(level, { speed: 16 });
  expect(cause).toMatchObject({ kind: 'wall-jump', column: 3, row: 2, moves: 'R' });
  expect(others).toEqual([]);
});

/** Turns are probed in the middle alone, so that a sprite half way into a hole clips its side. */
const MIDPOINTS = { left: [[4, 8]], right: [[11, 8]], up: [[8, 4]], down: [[8, 11]] };
const HOLED = ['#######', '#P    #', '###  ##'];

test.for([
  ['the table', {}, 'Pac-Man can put a probe past the bottom edge at column 3, row 2.'],
  [
    'the screen',
    { reads: 'pixels', origin: [20, 20], start: [24, 24], screenSize: [96, 64], player: 'Player' },
    'The player can leave the maze through its bottom edge at column 3, row 2,',
  ],
])(
  'where probes read %s, a hole is the one cause of all that it lets happen',
  ([, rules, text]) => {
    const faults = (rows) =>
      faultsOf({ ...mazeOf(rows), tileSet: 'own' }, { probes: MIDPOINTS, ...rules });
    expect(faults(HOLED.with(2, '#######'))).toEqual([]);
    const [{ cause, counts }, ...others] = faults(HOLED);
    expect(cause).toMatchObject({ kind: 'outside-table', column: 3, row: 2 });
    expect(cause.message).toContain(text);
    expect([counts.clip > 0, others]).toEqual([true, []]);
  },
);

test('a clip that needs no hole stays a fault of its own beside one', () => {
  const level = mazeOf(['###########', '#P        #', '##  #### ##', '##  #######']);
  const faults = faultsOf(level, { probes: MIDPOINTS });
  expect(kindsOf(faults)).toContain('error clip');
});

test('a game that checks its bounds passes with an open edge', () => {
  const level = mazeOf(TUNNEL);
  const tunnels = [
    { axis: 'x', test: '<=', limit: -20, to: 58 },
    { axis: 'x', test: '>=', limit: 60, to: -18 },
  ];
  expect(kindsOf(faultsOf(level))).toContain('error row-wrap');
  expect(faultsOf(level, { outside: 'wall' })).toEqual([]);
  expect(faultsOf(level, { outside: 'open', tunnels })).toEqual([]);
  expect(kindsOf(faultsOf(level, { outside: 'open' }))).toEqual(['warning escape']);
});

test('a bounds check answers in place of the read', () => {
  const probe = (outside) => probeMaze(mazeOf(TUNNEL, { outside }), 46, 4);
  expect(probe('memory').probes[2]).toMatchObject({ tileAbsPos: 14, byte: 1, wall: true });
  expect(probe('wall').probes[2]).toMatchObject({ tileAbsPos: null, byte: null, wall: true });
  expect(probe('open').collides).toBe(false);
});

test('jumps that lie far away do not widen the search', () => {
  const tunnels = ['x', 'y'].flatMap((axis) => [
    { axis, test: '>=', limit: 30_000, to: 0 },
    { axis, test: '<=', limit: -30_000, to: 0 },
  ]);
  const level = createMaze(createGrid(3, 3), { start: [4, 4], speed: 1, tunnels });
  // The hit box is over the 24 pixels of the maze at 31 positions each way.
  expect(checkLevel(level).reachable).toBe(31 * 31);
  const far = [{ axis: 'x', test: '==', limit: 6, to: 20_000 }];
  expect(faultsOf(mazeOf(['####', '#P #', '####']), { tunnels: far })[0].cause).toMatchObject({
    kind: 'escape',
    severity: 'error',
    moves: 'R',
  });
});

test('a screen far larger than the maze is not searched to its end', () => {
  const rules = { reads: 'pixels', screenSize: [32_768, 32_768], wordBits: 32, start: [4, 4] };
  expect(checkLevel(createMaze(createGrid(3, 3), rules)).reachable).toBeLessThan(200 * 200);
});

test("the routine and the findings use the player's name", () => {
  const level = mazeOf(['#####', '#P#.#', '#####'], { player: 'Box Guy' });
  const { simulation } = replay(level, 'R');
  expect(simulation.listing[0].routine).toBe('moveBoxGuy');
  expect(simulation.valuesAt(simulation.initial).boxGuyPosX).toBe(4);
  expect(faultsOf(level)[0].cause.message).toMatch(/^Box Guy can never take/);
  expect(() => applyRules(level, { actors: [{ name: 'Box Guy', start: [0, 0] }] })).toThrow(
    'of its own',
  );
});

test('the screen around the maze stops a probe where its colour is a wall', () => {
  const rules = { reads: 'pixels', wallColours: [0xff] };
  const probe = (more) => probeMaze(createMaze(createGrid(3, 3), { ...rules, ...more }), 40, 40);
  expect([probe({}).collides, probe({ background: 0xff }).collides]).toEqual([false, true]);
});
