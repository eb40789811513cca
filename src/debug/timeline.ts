import type { Simulation } from './engine.ts';
import type { Step } from './step.ts';

const NO_INPUT = '.';
const CHECKPOINT_SPACING = 128;

export interface Frame<State = unknown, Detail = unknown> {
  frame: number;
  move: string;
  steps: Step<Detail>[];
  before: State;
  after: State;
}

/**
 * A recorded run. Frame n plays the nth move, and frame 0 tests the start without playing any.
 * Only the moves and an occasional state are kept: any frame is replayed from the nearest one.
 */
export class Timeline<State = unknown, Detail = unknown> {
  private checkpoints: State[];
  private traced?: Frame<State, Detail>;

  constructor(
    readonly simulation: Simulation<State, Detail>,
    private recorded = '',
  ) {
    this.checkpoints = [simulation.initial];
  }

  get moves(): string {
    return this.recorded;
  }

  /** Puts `moves` in the place of everything after `frame`. */
  record(frame: number, moves: string): void {
    this.recorded = this.recorded.slice(0, frame) + moves;
    this.checkpoints.splice(Math.floor(frame / CHECKPOINT_SPACING) + 1);
    if (this.traced && this.traced.frame > frame) this.traced = undefined;
  }

  /** Replays until `frame` is near a checkpoint. False if `mustPause` cut that short. */
  prepare(frame: number, mustPause?: () => boolean): boolean {
    const { checkpoints } = this;
    while (checkpoints.length * CHECKPOINT_SPACING <= frame) {
      const from = (checkpoints.length - 1) * CHECKPOINT_SPACING;
      checkpoints.push(this.replay(checkpoints.at(-1)!, from, from + CHECKPOINT_SPACING));
      if (mustPause?.()) break;
    }
    return checkpoints.length * CHECKPOINT_SPACING > frame;
  }

  stateAfter(frame: number): State {
    if (this.traced?.frame === frame) return this.traced.after;
    this.prepare(frame);
    const nearest = Math.floor(frame / CHECKPOINT_SPACING);
    return this.replay(this.checkpoints[nearest], nearest * CHECKPOINT_SPACING, frame);
  }

  frameAt(frame: number): Frame<State, Detail> {
    if (this.traced?.frame === frame) return this.traced;
    const before = this.stateAfter(Math.max(frame - 1, 0));
    const move = frame === 0 ? NO_INPUT : this.recorded[frame - 1];
    const { steps, next } = this.simulation.trace(before, move);
    this.traced = { frame, move, steps, before, after: frame === 0 ? before : next };
    return this.traced;
  }

  /** The ids of the events in each of `count` frames, as far as the recording goes. */
  eventsFrom(first: number, count: number): string[][] {
    const inHand = this.traced;
    const length = Math.min(count, this.recorded.length + 1 - first);
    const events = Array.from({ length }, (_, later) =>
      this.frameAt(first + later).steps.flatMap((step) => step.events ?? []),
    );
    this.traced = inHand;
    return events;
  }

  private replay(state: State, from: number, to: number): State {
    for (let played = from; played < to; played++) {
      state = this.simulation.advance(state, this.recorded[played]);
    }
    return state;
  }
}
