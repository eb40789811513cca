import { InputError } from '../../base/errors.ts';
import type { Controls } from '../../level/game-player.ts';
import type { Maze } from '../../level/level.ts';
import { findPlayer } from '../adopt/find-player.ts';
import { Copies } from '../copies.ts';
import { Driver } from '../driver.ts';
import type { Game } from '../game.ts';
import type { Checkpoint, Playback } from '../playback.ts';
import { Position } from '../position.ts';
import type { GameLevel } from '../tables.ts';
import { singleKeys } from './actions.ts';
import { LiveLevel, readsOf } from './live-level.ts';
import type { Base } from './player-state.ts';
import { type Action, gapBetween, Stepper } from './stepper.ts';

/** The real game at the moment when its player can first move. */
export interface FirstMove {
  stepper: Stepper;
  controls: Controls;
  ready: Checkpoint;
  /** The frames that lead there. */
  opening: Action[];
  /** A snapshot soon after. */
  base: Base;
  level: LiveLevel;
}

/** The frames for which each key is held, until one moves the player. */
const WAITS = [4, 40, 1200];
/** A key may take this many frames to act. */
const LATENCY = 2;
const SLOWEST_PACE = 64;
const MOST_PLACINGS = 3;
/** A game may do in its first frames what it never does again. */
const WARM_UP = 2;
const LEAST_STRIDE = 16;
const TITLE_KEYS = ['Enter', 'Start', 'Space'];

/** Where a level has no start keys, its title is passed by frames, so that a replay holds them. */
function passTitle(game: Game, driver: Driver): Action[] {
  const played: Action[] = [];
  const type = (key: string) => {
    for (const action of [[key], []]) {
      driver.frame(action);
      played.push(action);
    }
  };
  if (game.settings.startKeys) return played;
  game.titleKeys.forEach(type);
  for (const key of TITLE_KEYS) {
    const isKey = game.machine.keys.some(({ name }) => name === key);
    if (isKey && played.length === 0 && driver.playback.progress.stalled) type(key);
  }
  return played;
}

/** The key that moves the player soonest, and the frames that it takes. */
function firstMoveOf(stepper: Stepper, actions: Action[]) {
  const from = stepper.driver.save();
  for (const most of WAITS) {
    const moves = actions.flatMap((action) => {
      stepper.driver.restore(from);
      const frames = stepper.framesToMove(action, most);
      return frames === undefined ? [] : [{ action, frames, to: stepper.position.read() }];
    });
    stepper.driver.restore(from);
    if (moves.length > 0) return moves.sort((a, b) => a.frames - b.frames)[0];
  }
  throw new InputError(
    `none of the keys ${actions.join(', ')} moves the player. Check "position", "controls" and "startKeys" under "game"`,
  );
}

function measurePace(stepper: Stepper, actions: Action[], ready: Checkpoint): void {
  const paces = actions.flatMap((action) => {
    stepper.driver.restore(ready);
    if (!stepper.framesToMove(action, LATENCY + 1)) return [];
    const { cycle } = stepper.machine;
    const frames = stepper.framesToMove(action, SLOWEST_PACE);
    return frames ? [{ frames, length: (stepper.machine.cycle - cycle) / frames }] : [];
  });
  if (paces.length === 0) return;
  stepper.pace = Math.min(...paces.map(({ frames }) => frames));
  stepper.frameLength = Math.max(...paces.map(({ length }) => length));
}

/** A game may get at its keys in some way that the machine does not hear as an ask. */
function checkAsks(stepper: Stepper, actions: Action[], ready: Checkpoint): void {
  const { driver, machine } = stepper;
  const placeAfter = (action: Action, isLate: boolean) => {
    driver.restore(ready);
    if (isLate && !stepper.runToAsk()) return undefined;
    const plan = Array<Action>(LATENCY).fill(action);
    return stepper.path(plan);
  };
  stepper.asksForKeys = !machine.handlesKeys && stepper.frameLength < Infinity;
  stepper.asksForKeys &&= actions.every(
    (each) => placeAfter(each, true) === placeAfter(each, false),
  );
}

/** Plays past the title and any countdown. The player is found if the level does not say. */
function findPlayerAndPace(game: Game, playback: Playback, stride: number) {
  const { machine, symbols, settings } = game;
  const driver = new Driver(playback);
  const hasStarted = driver.start();
  const opening = hasStarted ? passTitle(game, driver) : [];
  machine.listen(undefined);
  if (!hasStarted || machine.ending) {
    const { ending } = machine;
    const what = ending ? `${ending.reason} at ${game.describe(ending.at)}` : 'hangs';
    throw new InputError(`the game ${what} before its first frame, so it cannot be explored`);
  }
  const found = settings.position && settings.controls ? undefined : findPlayer(driver, symbols);
  const { position = found?.position, controls = found?.controls } = settings;
  if (!position || !controls) {
    throw new InputError(
      'the player was not found in the game. Give "position" and "controls" under "game", and "startKeys" if it has a title',
    );
  }
  const stepper = new Stepper(driver, new Position(position, symbols, machine), stride);
  const actions = singleKeys(controls);
  for (let placings = 0; ; placings++) {
    const { action, frames, to } = firstMoveOf(stepper, actions);
    // A game may put its player in place only in its loop.
    const isPlacing = gapBetween(stepper.position.read(), to) > stride && placings < MOST_PLACINGS;
    const wait = isPlacing ? frames : frames > LATENCY ? frames - 1 : 0;
    driver.hold(action, wait);
    opening.push(...Array<Action>(wait).fill(action));
    if (isPlacing) continue;
    const ready = driver.save();
    stepper.home = stepper.position.read();
    measurePace(stepper, actions, ready);
    checkAsks(stepper, actions, ready);
    driver.restore(ready);
    return { stepper, controls, ready, opening, firstMove: action };
  }
}

/** Undefined if the game does not use this level's table on the way. */
export function playToFirstMove(game: Game, maze: Maze, played: GameLevel): FirstMove | undefined {
  const { machine, symbols } = game;
  const { playback, tables, notes } = game.launch([], played);
  if (notes.length > 0) {
    throw new InputError(`the game does not hold this level. ${notes[0].replace(/\.$/, '')}`);
  }
  const copies = new Copies(machine, symbols, machine.snapshot(), tables, played);
  let isUsed = tables.length === 0;
  const listener = readsOf(tables, () => (isUsed = true));
  machine.listen(listener);
  const stride = Math.max(LEAST_STRIDE, ...maze.rules.tileSize);
  const { firstMove, ...first } = findPlayerAndPace(game, playback, stride);
  const { stepper, ready } = first;
  stepper.path(Array<Action>(WARM_UP).fill(firstMove), listener);
  if (!isUsed) return undefined;
  const base = stepper.driver.save();
  copies.search();
  stepper.driver.restore(ready);
  return {
    ...first,
    base,
    level: new LiveLevel(maze, machine, [...tables, ...copies.current()]),
  };
}
