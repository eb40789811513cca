import { expect, test } from 'vitest';
import { checkLevel } from '../../src/check/check-level.ts';
import { generateMaze } from '../../src/draw/generate.ts';
import { withSizes } from '../../src/level/refit.ts';
import { shipped } from '../check/shipped.ts';

const faultsIn = (level) =>
  checkLevel(level)
    .findings.filter(({ severity }) => severity === 'error')
    .map(({ kind }) => kind);

test.for([
  { tileSize: [16, 16] },
  { tileSize: [6, 6] },
  { tileSize: [5, 5] },
  { tileSize: [24, 16] },
  { spriteSize: [8, 8] },
  { spriteSize: [25, 32] },
])('a clean maze stays clean with %j', (sizes) => {
  for (const level of [
    generateMaze(28, 31, 2),
    shipped('mazes/arcade.json'),
    shipped('mazes/upright.json'),
  ]) {
    expect(faultsIn({ ...withSizes(level, sizes), cases: [] })).toEqual([]);
  }
});

test('with tiles twice the size, the hit box is one tile and the cases still pass', () => {
  const level = withSizes(shipped('lessons/3-inner-corner.json'), { tileSize: [16, 16] });
  expect(level.rules).toMatchObject({ spriteSize: [16, 16], hitBox: [0, 0, 16, 16], speed: 4 });
  expect(level.rules.probes).toEqual([
    [0, 0],
    [0, 15],
    [15, 0],
    [15, 15],
  ]);
  expect(level.cases).not.toEqual([]);
  expect(faultsIn(level)).toEqual([]);
});

test('there and back gives the same rules', () => {
  const level = generateMaze(28, 31, 2);
  expect(withSizes(withSizes(level, { tileSize: [16, 16] }), { tileSize: [8, 8] }).rules).toEqual(
    level.rules,
  );
});

test('each of two speeds grows with its own side of the tiles', () => {
  const level = generateMaze(28, 31, 2);
  const rules = { ...level.rules, speed: 8, verticalSpeed: 8 };
  expect(withSizes({ ...level, rules }, { tileSize: [8, 16] }).rules).toMatchObject({
    speed: 8,
    verticalSpeed: 16,
  });
});
