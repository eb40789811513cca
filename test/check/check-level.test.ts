import { expect, test } from 'vitest';
import { checkLevel } from '../../src/check/check-level.ts';
import { createGrid } from '../../src/level/grid.ts';
import { createPlayfield } from '../../src/level/level.ts';
import { boxedMaze, STOPS_AT_WALL, WALL } from './boxed-maze.ts';

test('a failed case is a finding that can be replayed, beside the cell that it ends at', () => {
  const wrong = { ...STOPS_AT_WALL, name: 'Passes through', expect: { x: 70 } };
  const { findings, cases } = checkLevel(
    boxedMaze({ cells: [WALL], cases: [STOPS_AT_WALL, wrong] }),
  );
  expect(cases.map(({ failure }) => failure)).toEqual([undefined, 'x is 68, not 70']);
  expect(findings).toMatchObject([
    { kind: 'failed-case', case: 1, column: 10, row: 5, start: wrong.start, moves: 'RRR' },
  ]);
});

test('a case that cannot be played fails, offers no replay, and stops no other', () => {
  const cases = [{ ...STOPS_AT_WALL, start: { x: 64, y: 36, actor: 'clyde' } }, STOPS_AT_WALL];
  const { findings } = checkLevel(boxedMaze({ cells: [WALL], cases }));
  expect(findings).toMatchObject([{ case: 0, message: expect.stringContaining('clyde') }]);
  expect(findings[0].moves).toBeUndefined();
});

test('moves may be typed in lower case and in groups', () => {
  const cases = [{ ...STOPS_AT_WALL, moves: 'rr r' }];
  expect(checkLevel(boxedMaze({ cells: [WALL], cases })).findings).toEqual([]);
  expect(checkLevel(boxedMaze({ cases })).findings).toMatchObject([{ moves: 'RRR' }]);
});

test('a playfield has cases too', () => {
  const drop = (piece, lastLock) => ({
    name: piece,
    start: { x: 5, y: 0, piece },
    moves: 'H',
    expect: { lastLock },
  });
  // An O fills the window's lower two rows, which are y and y + 1, so it rests at y = 18.
  const cases = [drop('O', 'O at 5,18 rotation 0'), drop('I', 'I at 5,18 rotation 0')];
  const { findings } = checkLevel({ ...createPlayfield(createGrid(10, 20)), cases });
  expect(findings).toMatchObject([{ case: 1, message: expect.stringContaining('I at 5,19') }]);
});
