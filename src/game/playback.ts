import type { Machine, Snapshot } from '../machines/machine.ts';
import type { KeyEvent } from './keys.ts';

/** In seconds. A game that asks for a key after this long, and again as long after, has stalled. */
const PATIENCE = 0.5;
/** In seconds: the length of a frame where no loop is known. */
const TIMED_FRAME = 0.05;

export interface MainLoop {
  /** The address of its top. Undefined if nothing in the game repeats evenly. */
  readonly loop: number | undefined;
  /** For a loop that spins at its top until there is a key: where it then goes. */
  readonly wake?: number;
}

interface Progress {
  /** The frame that is under way, or about to begin. */
  readonly frame: number;
  readonly start: number;
  /** How many of the inputs the game has had. */
  readonly delivered: number;
  readonly held: readonly string[];
  /** The frame's start, its last input, or the game's first overdue ask for a key. */
  readonly quietSince: number;
  readonly hasAsked: boolean;
  /** Where the game must come to before the loop's top can end this frame. */
  readonly awaited?: number;
  /** The frame before this one ended in a stall, and not at the loop. */
  readonly stalled: boolean;
}

export interface Checkpoint {
  readonly snapshot: Snapshot;
  readonly progress: Progress;
}

/**
 * A machine that is fed a list of inputs, and whose time is cut into frames. A frame ends when the
 * game comes to the top of its loop, or when it stalls elsewhere for a key, as at a title.
 */
export class Playback {
  progress: Progress;
  readonly loop: number | undefined;
  private readonly wake: number | undefined;

  /** The inputs may change where none is delivered yet. */
  constructor(
    readonly machine: Machine,
    { loop, wake }: MainLoop,
    readonly inputs: KeyEvent[] = [],
  ) {
    this.loop = loop;
    this.wake = wake;
    const { cycle: start, next } = machine;
    const quiet = { quietSince: start, hasAsked: false, awaited: undefined, stalled: false };
    this.progress = { frame: 0, start, delivered: 0, held: [], ...quiet };
    if ((loop === undefined || next === loop) && this.mayEndFrame()) this.endFrame(false);
  }

  cyclesIn(seconds: number): number {
    return Math.round(seconds * this.machine.cyclesPerSecond);
  }

  save(): Checkpoint {
    return { snapshot: this.machine.snapshot(), progress: this.progress };
  }

  restore({ snapshot, progress }: Checkpoint): void {
    this.machine.restore(snapshot);
    this.progress = progress;
  }

  /** Runs as far as `cycle`, the game's end or the frame's. True if the frame has ended. */
  advance(cycle: number): boolean {
    const { machine, loop } = this;
    while (machine.cycle < cycle && !machine.ending) {
      const nextInput = this.deliver();
      const { start, quietSince, awaited } = this.progress;
      const breakpoints = loop === undefined ? undefined : [awaited ?? loop];
      const due =
        loop === undefined
          ? start + this.cyclesIn(TIMED_FRAME)
          : quietSince + this.cyclesIn(PATIENCE);
      const overdue = machine.cycle >= due;
      const limit = Math.min(cycle, nextInput, overdue ? Infinity : due);
      const stop = machine.run({ cycle: limit, breakpoints, key: overdue && loop !== undefined });
      if (stop === 'ended') return false;
      const isLate = machine.cycle >= due;
      if (stop === 'breakpoint' && awaited !== undefined) {
        this.progress = { ...this.progress, awaited: undefined };
      } else if (stop === 'breakpoint' || (isLate && loop === undefined)) {
        if (this.mayEndFrame()) return this.endFrame(false);
      } else if (stop === 'key' || (isLate && machine.waitsForKey)) {
        if (this.progress.hasAsked && this.mayEndFrame()) return this.endFrame(true);
        this.progress = { ...this.progress, quietSince: machine.cycle, hasAsked: true };
      }
    }
    return false;
  }

  /** Gives the game the inputs that are due, and returns the cycle of this frame's next. */
  private deliver(): number {
    const { machine, inputs } = this;
    for (;;) {
      const { frame, start, delivered, held } = this.progress;
      const input: KeyEvent | undefined = inputs[delivered];
      if (!input || input.frame > frame) return Infinity;
      if (input.frame === frame && start + input.after > machine.cycle) return start + input.after;
      if (input.down) machine.keyDown(input.key);
      else machine.keyUp(input.key);
      const others = held.filter((key) => key !== input.key);
      this.progress = {
        ...this.progress,
        delivered: delivered + 1,
        held: input.down ? [...others, input.key] : others,
        quietSince: machine.cycle,
        hasAsked: false,
      };
    }
  }

  /** The start-up lasts until its keys are typed, since a title may be part of the main loop. */
  private mayEndFrame(): boolean {
    const { frame, start } = this.progress;
    const last = frame === 0 ? this.inputs.findLast((input) => input.frame === 0) : undefined;
    return !last || start + last.after <= this.machine.cycle;
  }

  private endFrame(stalled: boolean): true {
    const start = this.machine.cycle;
    const frame = this.progress.frame + 1;
    const awaited = stalled ? this.progress.awaited : this.wake;
    this.progress = {
      ...this.progress,
      frame,
      start,
      quietSince: start,
      hasAsked: false,
      awaited,
      stalled,
    };
    return true;
  }
}
