import { adopt } from '../../../src/game/adopt/adopt.ts';
import type { Adoption, Given, Progress } from '../../../src/game/adopt/adoption.ts';
import type { BuiltGame } from '../../../src/machines/built-game.ts';
import { serveJob } from '../../worker-job.ts';

export interface AdoptRequest {
  built: BuiltGame;
  given: Given;
}

serveJob<AdoptRequest, Progress, Adoption>(({ built, given }, onProgress) =>
  adopt(built, given, onProgress),
);
