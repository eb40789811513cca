import { parentPort, workerData } from 'node:worker_threads';
import { InputError } from '../../level/errors.ts';
import type { WorkerMessage } from './verify-in-worker.ts';
import { type ProgramJob, verifyProgram } from './verify-program.ts';

function tell(message: WorkerMessage): void {
  parentPort?.postMessage(message);
}

verifyProgram(workerData as ProgramJob, (progress) => tell({ progress })).then(
  (report) => tell({ report }),
  (error: unknown) => {
    if (!(error instanceof InputError)) throw error;
    tell({ reason: error.reason, place: error.place });
  },
);
