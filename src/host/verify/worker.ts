// The machine gets a thread of its own, so that the window's host stays free and can stop it.
import { Game } from '../../game/game.ts';
import type { Maze } from '../../level/level.ts';
import type { BuiltGame } from '../../machines/built-game.ts';
import { serveJob } from '../worker-job.ts';
import { verifyGame } from './verify-game.ts';
import { type ProgramJob, verifyProgram } from './verify-program.ts';

export type VerifyJob = ProgramJob | { level: Maze; built: BuiltGame };

void serveJob((job: VerifyJob, onProgress: (done: number) => void) =>
  'program' in job
    ? verifyProgram(job, onProgress)
    : verifyGame(job.level, new Game(job.built, job.level.game)),
);
