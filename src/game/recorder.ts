import type { Listener, Machine } from '../machines/machine.ts';
import { Checkpoints } from './checkpoints.ts';
import type { Playback } from './playback.ts';

const SECONDS_BETWEEN_CHECKPOINTS = 0.15;

/** A place in a run that still means something once the game or its level has changed. */
export interface FrameTime {
  frame: number;
  /** Cycles into the frame. */
  after: number;
}

/** A run that can be gone back into. Any moment of it is a restore and a short replay away. */
export class Recorder {
  readonly machine: Machine;
  /** The cycle at which each frame starts, as far as the game has been run. */
  readonly starts: number[];
  private readonly checkpoints: Checkpoints;

  constructor(readonly playback: Playback) {
    this.machine = playback.machine;
    this.starts = Array.from({ length: playback.progress.frame + 1 }, () => this.machine.cycle);
    const spacing = playback.cyclesIn(SECONDS_BETWEEN_CHECKPOINTS);
    this.checkpoints = new Checkpoints(playback.save(), spacing);
  }

  get moment(): FrameTime {
    const { frame, start } = this.playback.progress;
    return { frame, after: this.machine.cycle - start };
  }

  /** The state before the game's first instruction. */
  get origin() {
    return this.checkpoints.first.snapshot;
  }

  /** Runs as far as `cycle`, the game's end or the frame's. True if the frame has ended. */
  advance(cycle: number): boolean {
    const { machine, playback, checkpoints } = this;
    let ended = false;
    while (!ended && machine.cycle < cycle && !machine.ending) {
      if (machine.cycle >= checkpoints.due) checkpoints.add(playback.save());
      ended = playback.advance(Math.min(cycle, checkpoints.due));
    }
    if (ended) this.starts[playback.progress.frame] = machine.cycle;
    return ended;
  }

  /** To the first gap between instructions at or after `cycle`, or to the game's end. */
  seek(cycle: number): void {
    const { machine } = this;
    const nearest = this.checkpoints.before(cycle);
    if (cycle < machine.cycle || nearest.snapshot.cycle > machine.cycle) {
      this.playback.restore(nearest);
    }
    while (this.advance(cycle));
  }

  /** Goes towards `to`, but runs nothing new past `limit`. True once it is there, or the game ends. */
  approach(to: FrameTime, limit = Infinity): boolean {
    const { machine, starts } = this;
    if (to.frame >= starts.length && this.moment.frame < starts.length - 1) {
      this.seek(starts.at(-1)!);
    }
    while (to.frame >= starts.length) if (!this.advance(limit)) return machine.ending !== undefined;
    const cycle = Math.min(starts[to.frame] + to.after, starts[to.frame + 1] ?? Infinity);
    if (to.frame + 1 < starts.length || machine.cycle > cycle) this.seek(cycle);
    else {
      this.seek(Math.max(machine.cycle, starts[to.frame]));
      if (this.advance(Math.min(cycle, limit))) return true;
    }
    return machine.cycle >= cycle || machine.ending !== undefined;
  }

  /** Makes it quick to come back here. */
  bookmark(): void {
    this.checkpoints.bookmark(this.playback.save());
  }

  /** Plays from `from` to `to` with a listener, and stops early at the end of a frame. */
  listen(from: number, to: number, listener: Listener): void {
    this.seek(from);
    this.bookmark();
    this.machine.listen(listener);
    try {
      this.advance(to);
    } finally {
      this.machine.listen(undefined);
    }
  }

  /** Lets `work` do anything to the machine, and then puts it back. */
  experiment<T>(work: (machine: Machine) => T): T {
    const before = this.playback.save();
    try {
      return work(this.machine);
    } finally {
      this.machine.listen(undefined);
      this.playback.restore(before);
    }
  }

  /** Forgets the keys that were still to come. */
  cut(): void {
    this.playback.inputs.length = this.playback.progress.delivered;
    this.forgetFuture();
  }

  /** Presses or releases a key now, after any that are due now. Cut any later ones first. */
  record(key: string, down: boolean): void {
    this.playback.inputs.push({ ...this.moment, key, down });
    this.forgetFuture();
  }

  private forgetFuture(): void {
    this.starts.length = this.moment.frame + 1;
    this.checkpoints.dropAfter(this.machine.cycle);
  }
}
