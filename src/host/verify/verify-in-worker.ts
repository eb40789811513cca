import { on } from 'node:events';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { InputError, messageOf, type Place } from '../../level/errors.ts';
import type { VerifyReport } from '../../verify/report.ts';
import type { ProgramJob } from './verify-program.ts';

export type WorkerMessage =
  { progress: number } | { report: VerifyReport } | { reason: string; place: Place };

/** The emulator gets a thread of its own, so that it can be stopped and can crash alone. */
export async function verifyInWorker(
  job: ProgramJob,
  onProgress?: (done: number) => void,
  signal?: AbortSignal,
): Promise<VerifyReport> {
  // The build puts worker.ts beside its other chunks. What v86 prints is not for the user.
  const script = join(import.meta.dirname, 'verify-worker.cjs');
  const worker = new Worker(script, { workerData: job, stdout: true, stderr: true });
  const options = { signal, close: ['exit'] };
  try {
    for await (const event of on(worker, 'message', options)) {
      const [message] = event as [WorkerMessage];
      if ('report' in message) return message.report;
      if ('reason' in message) throw new InputError(message.reason, message.place);
      onProgress?.(message.progress);
    }
    throw new Error('it gave no result');
  } catch (error) {
    if (error instanceof InputError || signal?.aborted) throw error;
    throw new InputError(`the emulator stopped: ${messageOf(error)}`, { file: job.program.name });
  } finally {
    await worker.terminate();
  }
}
