import { on } from 'node:events';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { InputError, type Place } from '../../base/errors.ts';
import type { Maze } from '../../level/level.ts';
import type { BuiltGame } from '../../machines/built-game.ts';
import type { VerifyReport } from '../../verify/report.ts';
import type { ProgramJob } from './verify-program.ts';

export type Job = ProgramJob | { level: Maze; built: BuiltGame };

export type WorkerMessage =
  { progress: number } | { report: VerifyReport } | { reason: string; place: Place };

/** The machine gets a thread of its own, so that the window's host stays free and can stop it. */
export async function verifyInWorker(
  job: Job,
  onProgress?: (done: number) => void,
  signal?: AbortSignal,
): Promise<VerifyReport> {
  // The build puts worker.ts beside its other chunks.
  const worker = new Worker(join(import.meta.dirname, 'verify-worker.cjs'), { workerData: job });
  const options = { signal, close: ['exit'] };
  try {
    for await (const event of on(worker, 'message', options)) {
      const [message] = event as [WorkerMessage];
      if ('report' in message) return message.report;
      if ('reason' in message) throw new InputError(message.reason, message.place);
      onProgress?.(message.progress);
    }
    throw new Error('the worker gave no result');
  } finally {
    await worker.terminate();
  }
}
