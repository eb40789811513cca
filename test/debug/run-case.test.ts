import { expect, test } from 'vitest';
import { summariseMoves } from '../../src/debug/moves.ts';
import { runCase } from '../../src/debug/run-case.ts';
import { counter } from './counter.ts';

const run = (moves, expected) => runCase({ simulate: counter }, {}, { moves, expect: expected });

test('a case passes when all that it expects is so', () => {
  expect(run('25', { total: 8 })).toEqual({
    outcome: { total: 8, even: true },
    cell: { column: 3, row: 0 },
  });
});

test.each([
  ['25', { total: 7, even: false }, 'total is 8, not 7; even is true, not false'],
  ['25', { totl: 8 }, '"totl" is not one of total, even'],
  ['2x', {}, '"X" is not a move; the moves are 1 2 5 .'],
])('says why %s does not give %j', (moves, expected, failure) => {
  expect(run(moves, expected).failure).toBe(failure);
});

test('moves are summarised by their runs', () => {
  expect(summariseMoves('RRRRRDLL')).toBe('R×5 D L×2');
  expect(summariseMoves('RDRDRD', 3)).toBe('R D R …');
});
