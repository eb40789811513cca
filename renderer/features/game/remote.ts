import { unpackError } from '../../../src/transport/messages.ts';
import type { Report, Runner } from './runner.ts';
import type { RunnerCall, RunnerMessage, RunnerMethod } from './worker.ts';

/** A `Runner` in a worker of its own, so that no game can hold up a gesture. */
export class RemoteRunner {
  private readonly worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  private readonly pending = new Map<
    number,
    { resolve(value: never): void; reject(error: Error): void }
  >();
  private lastId = 0;
  private reported = 0;

  constructor(onReport: (report: Report) => void, onError: (error: Error) => void) {
    this.worker.addEventListener('message', ({ data }: MessageEvent<RunnerMessage>) => {
      if ('report' in data) {
        this.reported = this.lastId - this.pending.size;
        return onReport(data.report);
      }
      const caller = this.pending.get(data.id);
      this.pending.delete(data.id);
      if (data.failure) caller?.reject(unpackError(data.failure));
      else caller?.resolve(data.value as never);
    });
    this.worker.addEventListener('error', (event) => {
      event.preventDefault();
      onError(new Error(event.message || 'The game could not be started.'));
    });
  }

  /** A call has been made that no report has yet shown the outcome of. */
  get isBusy(): boolean {
    return this.reported < this.lastId;
  }

  call<M extends RunnerMethod>(method: M, ...args: Parameters<Runner[M]>) {
    const call: RunnerCall = { id: ++this.lastId, method, args };
    this.worker.postMessage(call);
    return new Promise<ReturnType<Runner[M]>>((resolve, reject) => {
      this.pending.set(call.id, { resolve, reject });
    });
  }

  dispose(): void {
    this.worker.terminate();
  }
}
