import { type Point, samePoint } from '../../base/geometry.ts';
import type { Listener, Machine } from '../../machines/machine.ts';
import { pointText } from '../../maze/wording.ts';
import type { Driver } from '../driver.ts';
import type { Position } from '../position.ts';

/** The keys that are down for a frame. */
export type Action = readonly string[];

/**
 * How a frame went. A `teleport` takes the player far in one go, as a tunnel does. A `death` is what
 * one looks like: a frame that is far too long, or a jump to the start. In a `stall` the game waits
 * for a key outside its loop.
 */
export type FrameOutcome = 'step' | 'teleport' | 'death' | 'stall' | 'ended' | 'hung';

/** A frame this many times as long as a usual one, and this many seconds more, holds a pause. */
const LONG_FRAME = 4;
const PAUSE = 0.2;
/** A frame this many times as long is looked at, in case it is in a hang that is known. */
const OVERDUE = 2;
/** In seconds: an animation or a tune is over by then. */
const LONGEST_PAUSE = 10;
/** In cycles: enough for a pass of the loop that a game hangs in. */
const TRACED = 2000;

export const gapBetween = (a: Point, b: Point) =>
  Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y));
export const isSmooth = (outcome: FrameOutcome): boolean =>
  outcome === 'step' || outcome === 'teleport';
export const isPlayed = (outcome: FrameOutcome): boolean =>
  isSmooth(outcome) || outcome === 'death';

/** Plays frames, and tells what each did to the player. */
export class Stepper {
  readonly machine: Machine;
  /** Where the player begins, and the cycles of a usual frame, once they are known. */
  home: Point | undefined;
  frameLength = Infinity;
  /** The frames from one move of the player to the next. */
  pace = 1;
  /** The game looks at no key before the machine hears it ask for one. */
  asksForKeys = false;
  frames = 0;
  /** The top of the loop that the last hang was in, and that with the calls that led there. */
  hang = { at: 0, stack: '' };
  private waits = true;
  private readonly hangs = new Set<string>();
  /** In pixels, of those seen so far. */
  private readonly shortestStep = { x: Infinity, y: Infinity };
  private longestStep = 0;

  /** No step is longer than `stride` pixels. */
  constructor(
    readonly driver: Driver,
    readonly position: Position,
    readonly stride: number,
  ) {
    this.machine = driver.machine;
  }

  /** Plays a frame, or the rest of one at whose start the player was at `from`. */
  play(action: Action, listener?: Listener, from = this.position.read()): FrameOutcome {
    const { driver, machine, position, home, shortestStep } = this;
    const { start } = driver.playback.progress;
    this.frames++;
    const longest = LONG_FRAME * this.frameLength + PAUSE * machine.cyclesPerSecond;
    driver.press(action);
    const due = longest < Infinity ? start + Math.ceil(OVERDUE * this.frameLength) : undefined;
    const hasEnded =
      driver.finish(listener, due) || (this.waits && !machine.ending && this.sitOut(listener));
    if (!hasEnded) return machine.ending ? 'ended' : 'hung';
    if (driver.playback.progress.stalled) return 'stall';
    if (machine.cycle - start > longest) return 'death';
    const to = position.read();
    const gap = gapBetween(from, to);
    if (home && samePoint(to, home) && gap > this.longestStep) return 'death';
    if (gap > this.stride) return 'teleport';
    shortestStep.x = Math.min(shortestStep.x, Math.abs(to.x - from.x) || Infinity);
    shortestStep.y = Math.min(shortestStep.y, Math.abs(to.y - from.y) || Infinity);
    this.longestStep = Math.max(this.longestStep, gap);
    return 'step';
  }

  /**
   * Plays on to where the frame first asks for a key, so that several keys can be tried from there.
   * False, with the machine anywhere, if the frame ends first.
   */
  runToAsk(): boolean {
    const { machine, frameLength } = this;
    const { loop } = this.driver.playback;
    if (!this.asksForKeys || loop === undefined) return false;
    const cycle = machine.cycle + frameLength;
    return machine.run({ cycle, key: true, breakpoints: [loop] }) === 'key';
  }

  /** Gives a way to play the coming frame again and again. Its start is played only once. */
  fork(): (action: Action) => FrameOutcome {
    const { driver } = this;
    const [from, start] = [this.position.read(), driver.save()];
    const shared = this.runToAsk() ? driver.save() : start;
    return (action) => {
      driver.restore(shared);
      return this.play(action, undefined, from);
    };
  }

  /** For trials in which the game may well run wild: any frame that is overdue counts as a hang. */
  withoutWaiting<T>(work: () => T): T {
    this.waits = false;
    const result = work();
    this.waits = true;
    return result;
  }

  /** Where one step leads, in a heading whose x and y are each -1, 0 or 1. */
  ahead({ x, y }: Point, heading: Point): Point {
    const [across, down] = [this.shortestStep.x, this.shortestStep.y];
    const step = (own: number) => (own < Infinity ? own : Math.min(across, down, this.stride));
    return { x: x + heading.x * step(across), y: y + heading.y * step(down) };
  }

  /** The player's positions, as text to compare. Undefined unless every frame went smoothly. */
  path(plan: readonly Action[], listener?: Listener, goesOn = isSmooth): string | undefined {
    let path = '';
    for (const action of plan) {
      if (!goesOn(this.play(action, listener))) return undefined;
      path += `${pointText(this.position.read())} `;
    }
    return path;
  }

  /** The frames for which an action is held before the player moves. Undefined if it does not. */
  framesToMove(action: Action, most: number): number | undefined {
    const from = this.position.read();
    for (let frames = 1; frames <= most; frames++) {
      if (!isPlayed(this.play(action))) return undefined;
      if (!samePoint(from, this.position.read())) return frames;
    }
    return undefined;
  }

  /** Whether any of the actions moves the player, as none does while it dies. */
  isFree(actions: readonly Action[]): boolean {
    const from = this.position.read();
    const playFirst = this.fork();
    return actions.some((action) => {
      for (let frame = 0; frame <= 2 * this.pace; frame++) {
        if ((frame === 0 ? playFirst(action) : this.play(action)) !== 'step') return false;
        if (!samePoint(from, this.position.read())) return true;
      }
      return false;
    });
  }

  /** Waits for the end of a frame that is overdue, unless it is where one never came. */
  private sitOut(listener?: Listener): boolean {
    const { driver, machine } = this;
    const calls = () => machine.calls().filter(({ interrupt }) => !interrupt);
    let top = { at: machine.next, depth: machine.depth };
    const instruction = (at: number) => {
      const { depth } = machine;
      if ((depth - top.depth || at - top.at) < 0) top = { at, depth };
    };
    if (driver.finish({ ...listener, instruction }, machine.cycle + TRACED)) return true;
    this.hang = { at: top.at, stack: [top.at, ...calls().map(({ from }) => from)].join() };
    if (this.hangs.has(this.hang.stack)) return false;
    const limit = machine.cycle + driver.playback.cyclesIn(LONGEST_PAUSE);
    if (driver.finish(listener, limit)) return true;
    if (!machine.ending) this.hangs.add(this.hang.stack);
    return false;
  }
}
