import { allProbes } from '../../level/maze-rules.ts';
import type { Axis } from '../axis.ts';
import type { Mover } from '../mover.ts';

/** How far past the maze the search goes for a jump, and for the rest of a screen, in pixels. */
const JUMP_MARGIN = 128;
const SCREEN_MARGIN = 320;

function greatestDivisor(a: number, b: number): number {
  return b === 0 ? Math.abs(a) : greatestDivisor(b, a % b);
}

/**
 * The positions along one axis that the search follows: those that moves can land on, for as long
 * as the hit box or a probe is in bounds, and as far out as any tunnel lies.
 * A sprite could roam all the ground out there, so neither reaches far past the maze.
 */
export class AxisPositions {
  readonly first: number;
  readonly count: number;
  readonly step: number;
  /** Pixels a move along this axis. */
  readonly speed: number;
  /** The offsets of the hit box's two edges and of every probe. */
  readonly offsets: number[];
  /** How many of these steps a move takes. */
  readonly stride: number;
  /** Whether some jump lies within the positions, from its limit to its landing. */
  readonly holdsAJump: boolean;
  private readonly perPixel: number;

  constructor(
    readonly axis: Axis,
    { rules, surface, speeds }: Mover,
    index: 0 | 1,
  ) {
    this.speed = speeds[2 * index];
    const probes = [...allProbes(rules.probes), ...allProbes(rules.turnProbes)];
    const box = [rules.hitBox[index], rules.hitBox[index] + rules.hitBox[index + 2] - 1];
    this.offsets = [...new Set([...box, ...probes.map((probe) => probe[index])])];

    const { x, y, width, height } = surface.bounds;
    const [first, length] = index === 0 ? [x, width] : [y, height];
    const from = Math.max(first, axis.origin - SCREEN_MARGIN);
    const end = Math.min(first + length, axis.origin + axis.span + SCREEN_MARGIN);
    const ends = axis.wraps
      ? [axis.origin, axis.origin + axis.span - 1]
      : [from - Math.max(...this.offsets), end - 1 - Math.min(...this.offsets)];
    const [nearest, farthest] = [ends[0] - JUMP_MARGIN, ends[1] + JUMP_MARGIN];
    const isNear = (position: number) => position >= nearest && position <= farthest;
    const jumps = axis.jumps.map(({ limit, to }) => [limit, axis.settle(to)]);
    ends.push(...jumps.flat().filter(isNear));
    this.holdsAJump = jumps.some((both) => both.every(isNear));
    const [low, high] = [Math.min(...ends), Math.max(...ends)];
    const wrapsWord =
      low - this.speed < axis.lowest || high + this.speed >= axis.lowest + axis.wordSize;

    const start = axis.settle(rules.start[index]);
    const shifts = axis.jumps.map(({ to }) => axis.settle(to) - start);
    shifts.push(axis.wraps ? axis.span : 0, wrapsWord ? axis.wordSize : 0);
    this.step = shifts.reduce(greatestDivisor, this.speed);
    this.stride = (this.speed / this.step) | 0;
    this.perPixel = 1 / this.step;
    this.first = start - Math.floor((start - low) / this.step) * this.step;
    this.count = Math.max(0, Math.floor((high - this.first) / this.step) + 1);
  }

  /** For a position that is a whole number of steps from the first. */
  indexOf(position: number): number {
    return Math.floor((position - this.first + 0.5) * this.perPixel);
  }

  positionOf(index: number): number {
    return this.first + index * this.step;
  }

  includes(position: number): boolean {
    const index = this.indexOf(position);
    return index >= 0 && index < this.count && this.positionOf(index) === position;
  }
}
