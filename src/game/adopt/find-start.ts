import { InputError } from '../../base/errors.ts';
import { ARROW_KEYS } from '../../level/game-player.ts';
import type { BuiltGame } from '../../machines/built-game.ts';
import { createMachine } from '../../machines/create-machine.ts';
import { Driver } from '../driver.ts';
import { Game } from '../game.ts';
import { ARROWS, parseKeys } from '../keys.ts';
import type { Checkpoint } from '../playback.ts';
import { otherTitleKeys } from '../titles.ts';
import type { Given, Progress } from './adoption.ts';
import { type Controller, controllerOf } from './controller.ts';
import { findPlayer, type Player } from './find-player.ts';
import { changeBetween } from './screens.ts';

/** A game that has been taken past its title, as far as could be done. */
export interface Started {
  game: Game;
  startKeys: string;
  player?: Player;
  /** Left out unless the player went every way that has a key. */
  controller?: Controller;
  /** How the game breaks down, where that may be why it has no player. */
  breakdown?: string;
}

const LARGEST_SPRITE = 48;
const MOST_RESTARTS = 4;
const FRAMES_TO_BREAK = 8;

function playerOf(driver: Driver, game: Game, { position, controls }: Given): Player | undefined {
  const keys = controls && Object.values(controls).flat();
  // A mistyped key is refused by its name.
  if (keys) parseKeys(keys.join(' '), game.machine.keys);
  if (position)
    return { position, controls: controls ?? ARROW_KEYS, ready: driver.save(), moved: [] };
  const found = findPlayer(driver, game.symbols, keys);
  return found && { ...found, controls: controls ?? found.controls };
}

/** Whether it waits for a key, and Enter changes much of the screen. The state is kept. */
function isAtTitle(driver: Driver): boolean {
  const { machine } = driver;
  if (!machine.keys.some(({ name }) => name === 'Enter')) return false;
  const state = driver.save();
  const waits = driver.frame() && driver.playback.progress.stalled;
  const before = machine.screen();
  const change =
    waits && driver.frame(['Enter']) && driver.frame() && changeBetween(before, machine.screen());
  driver.restore(state);
  return !!change && Math.min(change.width, change.height) > LARGEST_SPRITE;
}

/** The fault, or the lack of this machine, that waiting or an arrow key soon leads to. */
function breakdownOf(driver: Driver, game: Game, from: Checkpoint): string | undefined {
  for (const keys of [[], ...ARROWS.map((key) => [key])]) {
    driver.restore(from);
    driver.hold(keys, FRAMES_TO_BREAK);
    const { ending } = game.machine;
    if (ending?.kind === 'fault' || ending?.kind === 'unsupported') {
      const when = keys.length > 0 ? `with ${keys} held, ` : '';
      return `${when}the game ${ending.reason} at ${game.describe(ending.at)}`;
    }
  }
  return undefined;
}

function startWith(
  built: BuiltGame,
  given: Given,
  onProgress: (progress: Progress) => void,
): Started | InputError {
  const game = new Game(built, { loop: given.loop, startKeys: given.startKeys });
  const startKeys = given.startKeys ?? game.titleKeys.join(' ');
  const driver = new Driver(game.launch([], undefined, startKeys).playback);
  const isRunning = driver.start();
  onProgress({ stage: isRunning ? 1 : 0, screen: game.machine.screen() });
  if (!isRunning) {
    const { ending, next } = game.machine;
    return new InputError(
      ending
        ? `the game ${ending.reason} at ${game.describe(ending.at)}, before its first frame`
        : `the game never came to its loop, and is at ${game.describe(next)}`,
    );
  }
  // An arrow would pass a title that takes any key, and so hide that it is there.
  if (given.startKeys === undefined && isAtTitle(driver)) {
    return startWith(built, { ...given, startKeys: `${startKeys} Enter`.trim() }, onProgress);
  }
  const first = driver.save();
  const player = playerOf(driver, game, given);
  const controller = player && controllerOf(driver, game.symbols, player);
  const breakdown = controller ? undefined : breakdownOf(driver, game, first);
  return { game, startKeys, player, controller, breakdown };
}

/** Starts the game and finds its player. If there is none, the title may have wanted other keys. */
export function findStart(
  built: BuiltGame,
  given: Given,
  onProgress: (progress: Progress) => void,
): Started {
  const isInPlay = (start: Started | InputError): start is Started =>
    'game' in start && start.controller !== undefined && start.game.loop !== undefined;
  let usual = startWith(built, given, onProgress);
  if (given.startKeys === undefined && !isInPlay(usual)) {
    let restarts = 0;
    const isStuck = () => usual instanceof InputError || usual.game.loop === undefined;
    for (const keys of otherTitleKeys(createMachine(built))) {
      const other = startWith(built, { ...given, startKeys: keys.join(' ') }, () => {});
      if (isInPlay(other)) return other;
      // A game whose player cannot be found may still show its table.
      if (isStuck() && 'game' in other) usual = other;
      if (++restarts === MOST_RESTARTS) break;
    }
  }
  if (usual instanceof InputError) throw usual;
  return usual;
}
