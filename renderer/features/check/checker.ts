import type { Level } from '../../../src/level/level.ts';
import type { CheckReply, CheckRequest } from './messages.ts';

/** Up to here a level is checked during a stroke. A larger one waits for a pause in the work. */
const SMALL_LEVEL_CELLS = 128 * 128;
const PAUSE_MS = 300;
/** Copied in one task. All of a large level would take longer than a frame. */
const SLICE_CELLS = 512 * 1024;

interface Job {
  level: Level;
  onReply(reply: CheckReply): void;
}

/** Checks the level last asked for, in a worker. Only ending the worker stops a search. */
export class Checker {
  private worker?: Worker;
  private running?: Job;
  private waiting?: Job;
  private pause?: number;
  private nextSlice?: number;

  request(level: Level, onReply: Job['onReply']): void {
    this.waiting = { level, onReply };
    clearTimeout(this.pause);
    this.pause = window.setTimeout(() => this.runWaiting(), PAUSE_MS);
    if (level.grid.cells.length > SMALL_LEVEL_CELLS) this.abort();
    else if (!this.running) this.runWaiting();
  }

  cancel(): void {
    this.waiting = undefined;
    this.abort();
  }

  private abort(): void {
    if (!this.running) return;
    clearTimeout(this.nextSlice);
    this.worker?.terminate();
    this.worker = this.running = undefined;
  }

  private runWaiting(): void {
    const job = this.waiting;
    if (!job) return;
    this.cancel();
    this.running = job;
    this.worker ??= this.startWorker();
    this.send(job.level, 0);
  }

  private send(level: Level, offset: number): void {
    const post = (request: CheckRequest, transfer: ArrayBuffer[] = []) =>
      this.worker!.postMessage(request, transfer);
    const { cells } = level.grid;
    const slice = cells.slice(offset, offset + SLICE_CELLS);
    post({ slice, offset, total: cells.length }, [slice.buffer]);
    if (offset + SLICE_CELLS < cells.length) {
      this.nextSlice = window.setTimeout(() => this.send(level, offset + SLICE_CELLS));
    } else {
      post({ level: { ...level, grid: { ...level.grid, cells: new Uint8Array() } } });
    }
  }

  private startWorker(): Worker {
    const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
    const receive = (reply: CheckReply) => {
      const job = this.running;
      if (worker !== this.worker || !job) return;
      if ('failure' in reply) this.abort();
      if ('report' in reply) this.running = undefined;
      job.onReply(reply);
      if (!this.running) this.runWaiting();
    };
    worker.addEventListener('message', ({ data }) => receive(data));
    worker.addEventListener('error', ({ message }) =>
      receive({ failure: message || 'the check could not be started' }),
    );
    return worker;
  }
}
