import { on } from 'node:events';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { InputError, messageOf, type Place } from '../../level/errors.ts';
import type { VerifyReport } from '../../verify/report.ts';
import { Beacon } from './beacon.ts';
import type { ProgramJob } from './verify-program.ts';

export type WorkerMessage =
  { progress: number } | { report: VerifyReport } | { reason: string; place: Place };

/** The emulator's own count of instructions misses a loop of slow ones, such as `rep stosw`. */
const SECONDS_FOR_A_CALL = 5;

/** Calls `onStuck` once one call has lasted too long. Ticks do not pass while a computer sleeps. */
function watch(beacon: Beacon, onStuck: () => void): NodeJS.Timeout {
  let [last, seconds] = [0, 0];
  return setInterval(() => {
    const { call } = beacon;
    seconds = call?.number === last ? seconds + 1 : 0;
    last = call?.number ?? 0;
    if (seconds === SECONDS_FOR_A_CALL) onStuck();
  }, 1000);
}

/** The emulator gets a thread of its own, so that it can be stopped and can crash alone. */
export async function verifyInWorker(
  job: ProgramJob,
  onProgress?: (done: number) => void,
  signal?: AbortSignal,
): Promise<VerifyReport> {
  const beacon = new Beacon();
  // The build puts worker.ts beside its other chunks. What v86 prints is not for the user.
  const worker = new Worker(join(import.meta.dirname, 'verify-worker.cjs'), {
    workerData: { ...job, beacon: beacon.buffer },
    stdout: true,
    stderr: true,
  });
  const failure = (reason: string) => new InputError(reason, { file: job.program.name });
  const watchdog = watch(beacon, () => {
    const reason = `did not return in ${SECONDS_FOR_A_CALL} s. It may loop for ever`;
    worker.emit('error', failure(`${beacon.call?.place} ${reason}`));
  });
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
    throw failure(`${beacon.call?.place ?? 'it'} crashed the emulator (${messageOf(error)})`);
  } finally {
    clearInterval(watchdog);
    await worker.terminate();
  }
}
