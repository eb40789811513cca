import pLimit from 'p-limit';
import { exploreGame, type GameReport } from '../game/explore/explore.ts';
import type { GameLevel } from '../game/tables.ts';
import { runInWorker } from '../host/worker-job.ts';
import type { GameSettings } from '../level/game.ts';
import type { Level } from '../level/level.ts';
import type { BuiltGame } from '../machines/built-game.ts';
import { gameOfLevel } from './game-input.ts';
import type { GameOptions } from './game-options.ts';
import type { LoadedInput } from './level-input.ts';

export interface ExploreJob {
  built: BuiltGame;
  settings: GameSettings;
  level: Level;
  played: GameLevel;
  budget: number | undefined;
}

/** The user's build command writes the same files for every level. */
const oneBuildAtATime = pLimit(1);

/** A lone level is explored on this thread, which spares it a worker's start. */
export async function exploreLevel(
  input: LoadedInput,
  options: GameOptions & { budget?: number },
  inWorker: boolean,
): Promise<GameReport> {
  const { game, level: played } = await oneBuildAtATime(() => gameOfLevel(input, options));
  const [{ level }, { budget }] = [input, options];
  if (!inWorker) return exploreGame(game, level, played!, { budget });
  const job: ExploreJob = {
    built: game.built,
    settings: game.settings,
    level,
    played: played!,
    budget,
  };
  return runInWorker('explore-worker', job);
}
