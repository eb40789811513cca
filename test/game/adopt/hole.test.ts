import { expect, test } from 'vitest';
import { adopt } from '../../../src/game/adopt/adopt.ts';
import { build } from '../../support/games.ts';
import { mazeGame } from '../../support/maze-games.ts';

const TRAITS = {
  storage: 'bytes',
  position: 'words',
  probes: 'pixels',
  movement: 'held',
  tile: 16,
};

test('a hole in the edge changes nothing that is found of the rules', async (context) => {
  const game = mazeGame(1, { ...TRAITS, fault: 'none', title: false });
  const row = (cells) => [...cells].map((cell) => game.values[cell]).join(',');
  const last = game.rows.at(-1);
  const at = game.source.lastIndexOf(row(last));
  const holed =
    game.source.slice(0, at) + game.source.slice(at).replace(row(last), row(`# ${last.slice(2)}`));
  const sound = adopt(await build(context, game.source), {}, () => {});
  const faulty = adopt(await build(context, holed), {}, () => {});
  expect(faulty.level.rules).toEqual(sound.level.rules);
  expect(faulty.test).toMatchObject({ escapes: true, complete: true, differing: 0 });
  // The way out through the hole is a corridor of three tiles at most, and the rest is left.
  expect(faulty.test.positions - game.model.reachable.size).toBeGreaterThan(0);
  expect(faulty.test.positions - game.model.reachable.size).toBeLessThan(4 * TRAITS.tile);
}, 60_000);
