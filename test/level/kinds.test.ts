import { expect, test } from 'vitest';
import { checkLevel } from '../../src/check/check-level.ts';
import { requireKind, withSupportedRules } from '../../src/level/kinds.ts';
import { createBlankLevel } from '../../src/level/level.ts';

const maze = createBlankLevel('maze', 40, 25, 8);
const playfield = createBlankLevel('playfield', 30, 8, 16);

test('a blank level starts where its size suggests', () => {
  expect([maze.rules.start, playfield.rules.spawn]).toEqual([
    [160, 132],
    [15, 0],
  ]);
  expect(createBlankLevel('maze', 300, 300, 8).rules.wordBits).toBe(32);
  expect(playfield.grid.cells).toBeInstanceOf(Uint16Array);
  expect(checkLevel(playfield).findings).toEqual([]);
});

test('a level takes only the rules that its kind has', () => {
  const changes = { walls: [7], origin: undefined };
  expect(withSupportedRules(maze, changes).rules).toEqual({ ...maze.rules, walls: [7] });
  expect(withSupportedRules(playfield, changes)).toBe(playfield);
});

test('the door of a feature names it, and both kinds', () => {
  expect(requireKind(maze, 'maze')).toBe(maze);
  expect(() => requireKind(playfield, 'maze', '--reachable')).toThrow(
    '--reachable is for a maze, and this is a playfield',
  );
});
