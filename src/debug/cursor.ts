import { clamp } from '../base/numbers.ts';
import { type Breakpoint, stopsAt } from './breakpoints.ts';
import type { Step } from './step.ts';
import type { Frame, Timeline } from './timeline.ts';

/** How far one press goes. A unit is a corner, or a cell of a mask. */
export type StepSize = 'into' | 'over' | 'out' | 'unit' | 'frame';
export type TimeDirection = 1 | -1;

/** The statement in hand, with all that is shown beside it. */
export interface CursorState<State = unknown, Detail = unknown> extends Frame<State, Detail> {
  index: number;
  step: Step<Detail>;
  /** Every variable, after the statement has run. */
  values: Record<string, number>;
}

const ENDS_STEP: Record<StepSize, (step: Step, from: Step) => boolean | undefined> = {
  into: () => true,
  over: (step, from) => step.depth <= from.depth,
  out: (step, from) => step.depth < from.depth,
  unit: (step) => step.endsUnit,
  frame: () => false,
};

/** A place in a timeline, which moves as a debugger's does, and backwards as well. */
export class Cursor<State = unknown, Detail = unknown> {
  frame = 0;
  /** Infinity stands for the frame's last statement, however many an edit leaves it with. */
  private place = Infinity;
  /** The breakpoint that ended the last movement. */
  hit?: Breakpoint;
  breakpoints: Breakpoint[] = [];

  constructor(public timeline: Timeline<State, Detail>) {}

  get atEndOfFrame(): boolean {
    return this.index === this.steps.length - 1;
  }

  moment(): CursorState<State, Detail> {
    const { steps, index } = this;
    const frame = this.timeline.frameAt(this.frame);
    const values = { ...this.timeline.simulation.valuesAt(frame.before) };
    for (let done = 0; done <= index; done++) Object.assign(values, steps[done].writes);
    return { ...frame, index, step: steps[index], values };
  }

  /** Without an index, to the end of the frame. Nothing is replayed until it is looked at. */
  seek(frame: number, index = Infinity): void {
    this.frame = clamp(frame, 0, this.timeline.moves.length);
    this.place = index;
    this.hit = undefined;
  }

  /** One step of that size, or as far as a breakpoint or the end of a frame. False if it cannot move. */
  step(size: StepSize, direction: TimeDirection = 1): boolean {
    const from = this.steps[this.index];
    if (!this.shift(direction)) return false;
    for (;;) {
      const step = this.steps[this.index];
      this.hit = this.breakpoints.find((point) => stopsAt(point, step, this.timeline.simulation));
      if (this.hit || this.atEndOfFrame || ENDS_STEP[size](step, from)) return true;
      if (!this.shift(direction)) return true;
    }
  }

  /** Makes `move` the next frame. What was recorded from there stays only if it agrees. */
  plan(move: string): void {
    const { timeline, frame } = this;
    if (timeline.moves[frame] !== move) timeline.record(frame, move);
  }

  /** Plays `move` after the frame in hand, to its end or to a breakpoint. */
  play(move: string): void {
    this.plan(move);
    this.seek(this.frame);
    this.step('frame');
  }

  private get steps(): Step<Detail>[] {
    return this.timeline.frameAt(this.frame).steps;
  }

  private get index(): number {
    return Math.min(this.place, this.steps.length - 1);
  }

  private shift(direction: TimeDirection): boolean {
    const index = this.index + direction;
    if (index < 0) {
      if (this.frame === 0) return false;
      this.seek(this.frame - 1);
    } else if (index < this.steps.length) {
      this.place = index;
    } else {
      if (this.frame === this.timeline.moves.length && !this.coast()) return false;
      this.seek(this.frame + 1, 0);
    }
    if (this.atEndOfFrame) this.place = Infinity;
    return true;
  }

  /** Records the move that follows where no key is pressed. False if the game is over. */
  private coast(): boolean {
    const { timeline, frame } = this;
    const { move, after } = timeline.frameAt(frame);
    const next = timeline.simulation.coast ? timeline.simulation.coast(after, move) : move;
    if (next !== undefined) timeline.record(frame, next);
    return next !== undefined;
  }
}
