import { on } from 'node:events';
import { join } from 'node:path';
import { parentPort, Worker, workerData } from 'node:worker_threads';
import { InputError, type Place } from '../base/errors.ts';

type Message<Result> = { progress: number } | { result: Result } | { reason: string; place: Place };

/** Runs a job on a thread of its own. `entry` is the worker's name in the build. */
export async function runInWorker<Result>(
  entry: string,
  job: unknown,
  onProgress?: (done: number) => void,
  signal?: AbortSignal,
): Promise<Result> {
  const worker = new Worker(join(import.meta.dirname, `${entry}.cjs`), { workerData: job });
  try {
    for await (const event of on(worker, 'message', { signal, close: ['exit'] })) {
      const [message] = event as [Message<Result>];
      if ('result' in message) return message.result;
      if ('reason' in message) throw new InputError(message.reason, message.place);
      onProgress?.(message.progress);
    }
    throw new Error('the worker gave no result');
  } finally {
    await worker.terminate();
  }
}

/** The worker's side of `runInWorker`. */
export async function serveJob<Job>(
  work: (job: Job, onProgress: (done: number) => void) => unknown,
): Promise<void> {
  const tell = (message: Message<unknown>) => parentPort?.postMessage(message);
  try {
    tell({ result: await work(workerData, (progress) => tell({ progress })) });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    tell({ reason: error.reason, place: error.place });
  }
}
