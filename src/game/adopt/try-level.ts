import { InputError } from '../../base/errors.ts';
import { ARROW_KEYS } from '../../level/game-player.ts';
import type { Maze } from '../../level/level.ts';
import { DIRECTIONS } from '../../level/maze-rules.ts';
import { Driver } from '../driver.ts';
import type { Game } from '../game.ts';
import { gameLevelOf } from '../tables.ts';
import { controllerOf } from './controller.ts';
import { findPlayer, type Player } from './find-player.ts';
import { MoveRunner } from './move-runner.ts';
import { type MoveLog, tryEveryMove } from './try-moves.ts';

/** Tries every move of an adopted game, with the level's cells in it. */
export function tryLevelMoves(
  game: Game,
  maze: Maze,
  onProgress = (_positions: number) => {},
): MoveLog {
  const { position, controls = ARROW_KEYS, startKeys = game.titleKeys.join(' ') } = game.settings;
  if (!position) {
    throw new InputError('the level does not say where its game keeps the player: adopt the game');
  }
  if (!DIRECTIONS.every((way) => controls[way])) {
    throw new InputError("the game's player does not go four ways, so no rules describe its moves");
  }
  const driver = new Driver(game.launch([], gameLevelOf(maze), startKeys).playback);
  const first = driver.start() && driver.save();
  const steer = (found?: Pick<Player, 'ready' | 'moved'>) => {
    if (!first || !found) return undefined;
    driver.restore(first);
    return controllerOf(driver, game.symbols, { ...found, position, controls });
  };
  // A game may take a while to get ready.
  const later = () => {
    if (first) driver.restore(first);
    return findPlayer(driver, game.symbols, Object.values(controls).flat());
  };
  const controller = first && (steer({ ready: first, moved: [] }) ?? steer(later()));
  if (!controller)
    throw new InputError("the game's player did not move each way with the level's keys");
  return tryEveryMove(new MoveRunner(controller), maze, onProgress);
}
