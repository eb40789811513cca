import { placeKey } from '../../../src/base/geometry.ts';
import type { ReplayProgress } from '../../../src/game/explore/confirm.ts';
import { exploreGame, type GameReport } from '../../../src/game/explore/explore.ts';
import { Game } from '../../../src/game/game.ts';
import type { GameLevel } from '../../../src/game/tables.ts';
import type { Bitmap } from '../../../src/graphics/bitmap.ts';
import type { Maze } from '../../../src/level/level.ts';
import type { BuiltGame } from '../../../src/machines/built-game.ts';
import { ReachedPicture } from '../../../src/overlays/reached.ts';
import { serveJob } from '../../worker-job.ts';

export interface ExploreRequest {
  built: BuiltGame;
  level: Maze;
  played: GameLevel;
}

/** What is known so far. Only the last has a report. */
export interface ExploreNews {
  reached?: { count: number; bitmap: Bitmap };
  /** Once the search is over, and its suspected faults are being replayed. */
  replays?: ReplayProgress;
  report?: GameReport;
}

const PROGRESS_EVERY_MS = 80;

serveJob<ExploreRequest, ExploreNews, ExploreNews>(({ built, level, played }, onProgress) => {
  const picture = new ReachedPicture(level);
  const places = new Set<number>();
  const reached = () => ({ count: places.size, bitmap: picture.bitmap });
  let told = 0;
  const report = exploreGame(new Game(built, level.game), level, played, {
    onPosition(position) {
      picture.add(position);
      places.add(placeKey(position));
      if (performance.now() - told < PROGRESS_EVERY_MS) return;
      told = performance.now();
      onProgress({ reached: reached() });
    },
    onReplay: (replays) => onProgress({ replays, reached: reached() }),
  });
  return { report, reached: reached() };
});
