import { expect, test } from 'vitest';
import { adopt } from '../../../src/game/adopt/adopt.ts';
import { build } from '../../support/games.ts';
import { habitGame } from './habit-game.ts';

const SLOW = { timeout: 60_000 };

async function adopted(context, habits) {
  const game = habitGame(habits);
  const adoption = adopt(await build(context, game.source), {}, () => {});
  expect(adoption.facts.filter(({ missing }) => missing)).toEqual([]);
  expect(adoption.level.game.position).toEqual({ x: 'x', y: 'y' });
  expect(adoption.level.rules.start).toEqual(game.start);
  expect(adoption.test).toMatchObject({ positions: game.positions, complete: true });
  return adoption;
}

test.for([
  [
    'a text screen has longer steps down, and a title may want a letter',
    { text: true, title: 'letter' },
    { game: { startKeys: 'P' }, rules: { speed: 8, verticalSpeed: 16, spriteSize: [8, 16] } },
  ],
  [
    'a title that takes any key is passed, though the game too waits for one',
    { text: true, title: 'any', keyboard: 'blocking' },
    { game: { startKeys: 'Enter' } },
  ],
  [
    'a menu is worked through, and a game may turn back only on the grid',
    { title: 'menu', turnsOnGrid: true },
    { game: { startKeys: 'Down Enter' }, rules: { alignedTurns: [0, 0], alignedReversals: true } },
  ],
  [
    'a game that redraws its cells may still read the screen, and take keys by its own handler',
    { walls: 'screen', keyboard: 'handler' },
    { rules: { reads: 'pixels', wallColours: ['0x01'] } },
  ],
  [
    'probes are found in a word of bits, and a ghost that follows the keys is not the player',
    { walls: 'bits', chased: true },
    { rules: { hitBox: [0, 0, 8, 8], walls: ['0x01'] } },
  ],
  [
    'a tunnel may act long after the move, whichever key is held',
    { tunnel: true },
    {
      rules: {
        tunnels: expect.arrayContaining([
          { axis: 'x', test: '<=', limit: 16, to: 126 },
          { axis: 'x', test: '>=', limit: 128, to: 18 },
        ]),
      },
    },
  ],
  [
    'a sprite that is rubbed out at its last position leaves no wall behind',
    { walls: 'screen', rubsOut: true },
    { rules: { reads: 'pixels', wallColours: ['0x01'] } },
  ],
  [
    'a game that waits for each key may still turn only on the grid',
    { keyboard: 'blocking', turnsOnGrid: true },
    { rules: { alignedTurns: true, alignedReversals: true } },
  ],
  [
    'bits are not taken in pairs because the player hides a cell',
    { text: true, walls: 'bits', blinks: true },
    { table: { bits: 1 }, rules: { tileSize: [8, 16] } },
  ],
  ...['polled', 'blocking'].map((keyboard) => [
    `a sprite is seen though it is only up during the wait, with a ${keyboard} keyboard`,
    { blinks: true, keyboard },
    { loadedArt: { sprite: { pixels: new Uint8Array(4 * 64).fill(14) } } },
  ]),
])('%s', SLOW, async ([, habits, level], context) => {
  const adoption = await adopted(context, habits);
  expect(adoption.level).toMatchObject(level);
  expect(adoption.test.differing).toBe(0);
});

test('a colour that teleports is said to, and stops the rules', SLOW, async (context) => {
  const { level, test: tested } = await adopted(context, { walls: 'screen', teleport: true });
  expect(level.rules.wallColours).toEqual(['0x01', '0x05']);
  expect(tested.disagreements).toMatchObject([
    { column: 1, row: 9, message: expect.stringMatching(/teleport.*goes to 120,40/) },
  ]);
});

test('a game that breaks down on a key is said to, and where', SLOW, async (context) => {
  const source = habitGame({}).source.replace('mov [wanted], bx', 'int 0x33');
  const line = source.split('\n').findIndex((each) => each.includes('int 0x33')) + 1;
  const { facts } = adopt(await build(context, source), {}, () => {});
  expect(facts.find(({ topic }) => topic === 'Position')).toMatchObject({
    missing: 'position',
    text: expect.stringMatching(`^with Left held, the game uses int 33h.*:${line}$`),
  });
});
