import { expect, test } from 'vitest';
import { checkLevel } from '../../src/check/check-level.ts';
import { carriedAlong, carriedCases, carriedStart } from '../../src/level/carry/carry.ts';
import { cropGrid } from '../../src/level/grid.ts';
import { boxedMaze, STOPS_AT_WALL, WALL } from '../check/boxed-maze.ts';
import { stack } from '../playfield/fields.ts';

const LOCKS = {
  name: 'Locks',
  start: { x: 5, y: 0, piece: 't', queue: 'OT' },
  moves: 'HH',
  expect: { piece: 'T', lastLock: 'O at 5,16 rotation 0' },
};

const failures = (level) => checkLevel(level).cases.map(({ failure }) => failure);

function grown(level, column, row) {
  const { width, height } = level.grid;
  const area = { x: -column, y: -row, width: width + column, height: height + row };
  const grid = cropGrid(level.grid, area);
  return { ...level, grid, ...carriedAlong(level, grid, { column, row }) };
}

test('cases follow a piece that is renamed, in their start, queue and outcome', () => {
  const before = { ...stack(), cases: [LOCKS] };
  const names = { T: 'Tee', O: 'Box' };
  const pieces = before.rules.pieces.map((each) => ({
    ...each,
    name: names[each.name] ?? each.name,
  }));
  const after = { ...before, rules: { ...before.rules, pieces } };
  const cases = carriedCases(before, after);
  expect(cases[0].start).toMatchObject({ piece: 'Tee', queue: 'Box Tee' });
  expect([failures(before), failures({ ...after, cases })]).toEqual([[undefined], [undefined]]);
});

test('a piece that is removed is not mistaken for the next one', () => {
  const before = { ...stack(), cases: [LOCKS] };
  const after = { ...before, rules: { ...before.rules, pieces: before.rules.pieces.slice(1) } };
  expect(carriedCases(before, after)[0]).toBe(LOCKS);
});

test('cases still pass once the cells have moved, in a maze and in a well', () => {
  const maze = grown(boxedMaze({ cells: [WALL], cases: [STOPS_AT_WALL] }), 3, 2);
  const well = grown({ ...stack(), cases: [LOCKS] }, 2, 5);
  expect(maze.cases[0].expect).toEqual({ x: 92, y: 52, collided: true });
  expect(well.cases[0].expect.lastLock).toBe('O at 7,21 rotation 0');
  expect([failures(maze), failures(well)]).toEqual([[undefined], [undefined]]);
});

test('a start goes back with an undo, and stays put on cells that came from elsewhere', () => {
  const small = boxedMaze();
  const large = grown(grown(small, 1, 0), 2, 2);
  expect(carriedStart({ x: 64, y: 56 }, large, small)).toEqual({ x: 40, y: 40 });
  expect(carriedStart({ x: 64, y: 56 }, large, boxedMaze())).toEqual({ x: 64, y: 56 });
});

test('a tunnel moves with the cells, so that a case through it still passes', () => {
  const tunnels = [{ axis: 'x', test: '==', limit: 42, to: 100 }];
  const cases = [{ name: 'Jumps', start: { x: 40, y: 40 }, moves: 'R', expect: { x: 100 } }];
  const before = boxedMaze({ rules: { tunnels }, cases });
  expect([failures(before), failures(grown(before, 3, 2))]).toEqual([[undefined], [undefined]]);
});
