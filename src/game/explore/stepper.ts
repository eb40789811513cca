import type { Point } from '../../base/geometry.ts';
import type { Listener, Machine } from '../../machines/machine.ts';
import { pointText } from '../../maze/wording.ts';
import { samePoint } from '../adopt/controller.ts';
import type { Driver } from '../driver.ts';
import type { Position } from '../position.ts';

/** The keys that are down for a frame. */
export type Action = readonly string[];

/**
 * How a frame went. A `leap` takes the player far in one go, as a tunnel does. An `upset` is what
 * a death looks like: a frame that is far too long, or a leap to the start. In a `stall` the game
 * waits for a key outside its loop.
 */
export type FrameOutcome = 'step' | 'teleport' | 'death' | 'stall' | 'ended' | 'hung';

/** A frame this many times as long as a usual one, and this many seconds more, holds a pause. */
const LONG_FRAME = 4;
const PAUSE = 0.2;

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
  frames = 0;
  /** In pixels, of those seen so far. */
  shortestStep = Infinity;
  private longestStep = 0;

  /** No step is longer than `stride` pixels. */
  constructor(
    readonly driver: Driver,
    readonly position: Position,
    readonly stride: number,
  ) {
    this.machine = driver.machine;
  }

  play(action: Action, listener?: Listener): FrameOutcome {
    const { driver, machine, position, home } = this;
    const [from, { cycle }] = [position.read(), machine];
    this.frames++;
    if (!driver.frame(action, listener)) return machine.ending ? 'ended' : 'hung';
    if (driver.playback.progress.stalled) return 'stall';
    const longest = LONG_FRAME * this.frameLength + PAUSE * machine.cyclesPerSecond;
    if (machine.cycle - cycle > longest) return 'death';
    const to = position.read();
    const gap = gapBetween(from, to);
    if (home && samePoint(to, home) && gap > this.longestStep) return 'death';
    if (gap > this.stride) return 'teleport';
    if (gap > 0) this.shortestStep = Math.min(this.shortestStep, gap);
    this.longestStep = Math.max(this.longestStep, gap);
    return 'step';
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
    const { driver } = this;
    const now = driver.save();
    return actions.some((action) => {
      driver.restore(now);
      const from = this.position.read();
      for (let frame = 0; frame <= 2 * this.pace && this.play(action) === 'step'; frame++) {
        if (!samePoint(from, this.position.read())) return true;
      }
      return false;
    });
  }
}
