import { exploreGame } from '../game/explore/explore.ts';
import { Game } from '../game/game.ts';
import { serveJob } from '../host/worker-job.ts';
import type { ExploreJob } from './explore-level.ts';

void serveJob(({ built, settings, level, played, budget }: ExploreJob) =>
  exploreGame(new Game(built, settings), level, played, { budget }),
);
