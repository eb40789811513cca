import { parentPort, workerData } from 'node:worker_threads';
import { Game } from '../../game/game.ts';
import { InputError } from '../../base/errors.ts';
import { verifyGame } from './verify-game.ts';
import type { Job, WorkerMessage } from './verify-in-worker.ts';
import { verifyProgram } from './verify-program.ts';

function tell(message: WorkerMessage): void {
  parentPort?.postMessage(message);
}

async function verify(job: Job) {
  if ('program' in job) return verifyProgram(job, (progress) => tell({ progress }));
  return verifyGame(job.level, new Game(job.built, job.level.game));
}

verify(workerData as Job).then(
  (report) => tell({ report }),
  (error: unknown) => {
    if (!(error instanceof InputError)) throw error;
    tell({ reason: error.reason, place: error.place });
  },
);
