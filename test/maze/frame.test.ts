import { expect, test } from 'vitest';
import { mazeOf, replay } from './mazes.ts';

const JUNCTION = ['#######', '#P.. .#', '### ###', '### ###', '#######'];

function outcome(level, moves, start?) {
  const { simulation, next } = replay(level, moves, start);
  return simulation.outcome(next);
}

test('the velocity lasts without a key, until a wall zeroes it', () => {
  const level = mazeOf(JUNCTION);
  expect(outcome(level, 'R...')).toMatchObject({ x: 12, y: 4, collided: false });
  expect(outcome(level, 'RD')).toMatchObject({ x: 6, y: 4, collided: true });
  expect(outcome(level, 'RD..')).toMatchObject({ x: 6, y: 4, collided: false });
});

test('a collision sets isCollid, and stopPacMan clears it and both velocities', () => {
  const writes = replay(mazeOf(JUNCTION), 'L').steps.flatMap((step) => step.writes ?? []);
  expect(writes[0]).toEqual({ velocityX: 65534, velocityY: 0 });
  expect(writes.slice(-3)).toEqual([
    { isCollid: 1 },
    { velocityX: 0, velocityY: 0 },
    { isCollid: 0 },
  ]);
});

test('a pickup is taken once, the one at the start too, and the level keeps it', () => {
  const level = mazeOf(JUNCTION);
  expect(outcome(level, 'R.......L.......R.......').pickups).toBe(2);
  expect(outcome(level, '', { x: 12, y: 4 }).pickups).toBe(1);
  expect(level.grid.cells[9]).toBe(0x0d);
});

test('a pickup box takes all that it touches', () => {
  const pickups = { tiles: [0x0d], probe: [4, 4], size: [8, 16] };
  const level = mazeOf(['#####', '#P..#', '# ..#', '#####'], { pickups });
  expect(['R', 'RRRR', 'RRRRR'].map((moves) => outcome(level, moves).pickups)).toEqual([2, 2, 4]);
  expect(replay(level, 'R').steps.at(-1).note).toContain('column 2, row 1 and at column 2, row 2');
});

test('a buffered turn waits for its opening', () => {
  const level = mazeOf(JUNCTION, { bufferedTurn: true });
  expect(outcome(level, 'RD........')).toMatchObject({ x: 20, y: 8 });
});

test('a turn off the grid is dropped, and a reversal is not', () => {
  const level = mazeOf(['#####', '#P  #', '#   #', '#####'], { alignedTurns: true });
  expect(outcome(level, 'RD...')).toMatchObject({ x: 14, y: 4 });
  expect(outcome(level, 'RRRRD')).toMatchObject({ x: 12, y: 6 });
  expect(outcome(level, 'RRL')).toMatchObject({ x: 6, y: 4 });
});

test('with aligned reversals, turning back waits for the grid, or for a wall to stop the sprite', () => {
  const rules = { alignedTurns: true, alignedReversals: true, bufferedTurn: true };
  const level = mazeOf(['#####', '#P  #', '#####'], rules);
  expect(['RL', 'RL..', 'RL...'].map((moves) => outcome(level, moves).x)).toEqual([8, 12, 10]);
  expect(replay(level, 'RL').steps[1].note).toBe(
    "2 pixels past the grid's column, so the turn waits.",
  );
  const cramped = mazeOf(['####', '#P #', '####'], { ...rules, speed: 3 });
  expect(outcome(cramped, 'RRRL').x).toBe(7);
});

test('a vertical speed holds up and down, for the player and for an actor with no speed of its own', () => {
  const actors = [
    { name: 'Shade', start: [4, 4] },
    { name: 'Dash', start: [4, 4], speed: 1 },
  ];
  const level = mazeOf(['####', '#P #', '#  #', '####'], { verticalSpeed: 8, actors });
  const ends = [undefined, 'Shade', 'Dash'].map((actor) =>
    outcome(level, 'RD', { x: 4, y: 4, actor }),
  );
  expect(ends.map(({ x, y }) => `${x},${y}`)).toEqual(['6,12', '6,12', '5,5']);
});

test('turn probes refuse a turn that the other probes would allow', () => {
  const rules = { probes: [[8, 8]], start: [16, 4] };
  const turnProbes = mazeOf(JUNCTION).rules.probes;
  expect(outcome(mazeOf(JUNCTION, rules), 'RD')).toMatchObject({ x: 18, y: 6 });
  expect(outcome(mazeOf(JUNCTION, { ...rules, turnProbes }), 'RD')).toMatchObject({ x: 20, y: 4 });
});

test('edges that wrap carry the probes round too', () => {
  const open = mazeOf(['#####', 'P    ', '#####'], { wrap: 'x' });
  expect(outcome(open, 'LL')).toMatchObject({ x: 32, collided: false });
  const shut = mazeOf(['#####', 'P   #', '#####'], { wrap: 'x' });
  expect(outcome(shut, 'L')).toMatchObject({ x: 36, collided: true });
});

test('a jump follows the move that meets its test', () => {
  const tunnels = [{ axis: 'x', test: '<=', limit: 1, to: 22 }];
  const level = mazeOf(['#####', ' P   ', '#####'], { tunnels });
  expect([outcome(level, 'L').x, outcome(level, 'LL').x]).toEqual([2, 22]);
});

test('an actor has its own walls and speed, and takes no pickup', () => {
  const actors = [{ name: 'Shade', start: [4, 4], walls: [1], speed: 4 }];
  const level = mazeOf(['#####', '#P=.#', '#####'], { walls: [1, 0x10], actors });
  expect(outcome(level, 'RRRR')).toMatchObject({ x: 4, collided: true });
  const start = { x: 4, y: 4, actor: 'Shade' };
  expect(outcome(level, 'RRRR', start)).toMatchObject({ x: 20, pickups: 0 });
});
