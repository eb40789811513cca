import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { engineFor } from '../../src/check/check-level.ts';
import { parseLevel } from '../../src/formats/level-json/parse.ts';
import { Game } from '../../src/game/game.ts';
import { parseKeys } from '../../src/game/keys.ts';
import { peek, playKeys } from '../../src/game/play.ts';
import { gameLevelOf } from '../../src/game/tables.ts';
import { buildGame } from '../../src/host/build/build-game.ts';
import { PACMAN } from '../support/games.ts';
import { needTool } from '../support/tools.ts';

const levelOf = (name) => parseLevel({ name, bytes: readFileSync(join(PACMAN, `${name}.json`)) });
const valuesOf = (game, ...names) => peek(game, names).map(({ value }) => value);

function built(context, name) {
  needTool(context, 'nasm');
  return buildGame(join(PACMAN, `${name}.asm`), {});
}

// After a change to the game, `npx vitest run test/game/pacman.test.ts -u` ships the new build.
test.for(['pacman', 'faulty'])(
  'the shipped build of %s is what nasm makes',
  async (name, context) => {
    const { machine, path, binary, sources, symbols } = await built(context, name);
    const build = {
      machine,
      path,
      sources: sources.map((each) => basename(each.path)),
      binary: [...binary],
      symbols,
    };
    const text = JSON.stringify(build, (key, value) =>
      key === 'path' || key === 'file' ? basename(value) : value,
    );
    await expect(`${text}\n`).toMatchFileSnapshot(
      `../../renderer/features/game/shipped/${name}.built`,
    );
  },
);

test.for([
  ['pacman', [164, 164]],
  ['faulty', [170, 164]],
])("%s moves as its level's rules say", async ([name, end], context) => {
  const level = levelOf(name);
  const game = new Game(await built(context, name));
  expect(game.loopName).toBe('gameLoop');
  const simulation = engineFor(level).simulate(level, { x: 152, y: 132 });
  const moves = `L..D${'.'.repeat(20)}R${'.'.repeat(20)}`;
  const names = { L: 'Left', R: 'Right', D: 'Down', '.': '.' };
  const keys = [...moves].map((move) => names[move]).join(' ');
  const { playback } = game.launch(parseKeys(keys, game.machine.keys).inputs);
  playback.advance(Infinity);
  let state = simulation.initial;
  for (const move of moves) {
    state = simulation.advance(state, move);
    playback.advance(Infinity);
    expect(valuesOf(game, 'pacManPosX', 'pacManPosY', 'score')).toEqual([
      state.x,
      state.y,
      10 * state.pickups,
    ]);
  }
  expect([state.x, state.y]).toEqual(end);
});

test('ghosts take lives, and the last pellet brings a full maze', async (context) => {
  const game = new Game(await built(context, 'pacman'), { loop: 'gameLoop' });
  playKeys(game, 'Left .*400');
  expect(valuesOf(game, 'lives:1', 'pacManPosX')).toEqual([2, 152]);
  const level = levelOf('pacman');
  const { cells } = level.grid;
  cells.forEach(
    (value, offset) => (cells[offset] = value > 12 && offset !== 17 * 40 + 16 ? 0 : value),
  );
  playKeys(game, 'Left*16', gameLevelOf(level));
  expect(valuesOf(game, 'score', 'pelletsLeft', 'lives:1')).toEqual([10, 1, 3]);
});
