import type { ReplayProgress } from '../../../src/game/explore/confirm.ts';
import { exploreGame, type GameReport } from '../../../src/game/explore/explore.ts';
import { placeKey } from '../../../src/game/explore/graph.ts';
import { Game } from '../../../src/game/game.ts';
import type { GameLevel } from '../../../src/game/tables.ts';
import type { Bitmap } from '../../../src/graphics/bitmap.ts';
import { messageOf } from '../../../src/base/errors.ts';
import type { Point } from '../../../src/base/geometry.ts';
import type { Maze } from '../../../src/level/level.ts';
import type { BuiltGame } from '../../../src/machines/built-game.ts';
import { ReachedPicture } from '../../../src/overlays/reached.ts';

export interface ExploreRequest {
  built: BuiltGame;
  level: Maze;
  played: GameLevel;
}

/** The last has a report or a failure. */
export interface ExploreReply {
  reached?: { count: number; bitmap: Bitmap };
  /** Once the search is over, and its suspected faults are being replayed. */
  replays?: ReplayProgress;
  report?: GameReport;
  failure?: string;
}

const PROGRESS_EVERY_MS = 80;

const reply = (message: ExploreReply) => postMessage(message);

addEventListener('message', ({ data: { built, level, played } }: MessageEvent<ExploreRequest>) => {
  const picture = new ReachedPicture(level);
  const places = new Set<number>();
  const reached = () => ({ count: places.size, bitmap: picture.bitmap });
  let told = 0;
  const onPosition = (position: Point) => {
    picture.add(position);
    places.add(placeKey(position));
    if (performance.now() - told < PROGRESS_EVERY_MS) return;
    told = performance.now();
    reply({ reached: reached() });
  };
  const onReplay = (replays: ReplayProgress) => reply({ replays, reached: reached() });
  try {
    const report = exploreGame(new Game(built, level.game), level, played, {
      onPosition,
      onReplay,
    });
    reply({ report, reached: reached() });
  } catch (error) {
    reply({ failure: messageOf(error) });
  }
});
