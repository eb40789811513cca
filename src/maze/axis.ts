import { modulo } from '../base/numbers.ts';
import type { Maze } from '../level/level.ts';
import type { Jump, MazeRules } from '../level/maze-rules.ts';

function passes({ test, limit }: Jump, value: number): boolean {
  return test === '<=' ? value <= limit : test === '>=' ? value >= limit : value === limit;
}

/**
 * The rules along x or along y, in screen pixels. A position just left of the screen is kept as
 * -2, so that it can be drawn and compared; the game's word for it is 65534.
 */
export class Axis {
  readonly origin: number;
  readonly tile: number;
  /** The maze's length. */
  readonly span: number;
  readonly wraps: boolean;
  readonly jumps: Jump[];
  /** Of the values that share a word, the one that is kept lies from here on. */
  readonly lowest: number;
  readonly wordSize: number;
  private readonly perPixel: number;
  private readonly alignedPixel: number | undefined;

  constructor({ grid }: Maze, rules: MazeRules, name: 'x' | 'y') {
    const index = name === 'x' ? 0 : 1;
    const aligned = rules.alignedTurns === true ? rules.hitBox : rules.alignedTurns;
    this.origin = rules.origin[index];
    this.tile = rules.tileSize[index];
    this.span = this.tile * (name === 'x' ? grid.width : grid.height);
    this.wraps = rules.wrap === name || rules.wrap === 'both';
    this.jumps = rules.tunnels.filter(({ axis }) => axis === name);
    this.wordSize = 2 ** rules.wordBits;
    this.lowest = Math.min(0, this.origin + Math.floor((this.span - this.wordSize) / 2));
    this.perPixel = 1 / this.tile;
    this.alignedPixel = aligned ? aligned[index] : undefined;
  }

  /** `distance / tile`, rounded down. It is exact for any word, and quicker than dividing. */
  tilesIn(distance: number): number {
    return ((distance + 0.5) * this.perPixel) | 0;
  }

  wrap(pixel: number): number {
    if (!this.wraps || this.holds(pixel)) return pixel;
    return this.origin + modulo(pixel - this.origin, this.span);
  }

  /** The value as a position keeps it: wrapped round the maze, and then round the word. */
  settle(pixel: number): number {
    const { lowest, wordSize } = this;
    const wrapped = this.wrap(pixel);
    if (wrapped >= lowest && wrapped - lowest < wordSize) return wrapped;
    return (lowest + modulo(wrapped - lowest, wordSize)) | 0;
  }

  holds(pixel: number): boolean {
    return pixel >= this.origin && pixel < this.origin + this.span;
  }

  jumpAt(position: number): Jump | undefined {
    return this.jumps.find((jump) => passes(jump, position));
  }

  /** Where a move to the settled `position` ends. */
  land(position: number): number {
    const jump = this.jumps.length > 0 && this.jumpAt(position);
    return jump ? this.settle(jump.to) : position;
  }

  /** How many pixels the position is past the last one at which a turn is allowed. */
  misalignment(position: number): number {
    const { alignedPixel, origin, tile } = this;
    return alignedPixel === undefined ? 0 : modulo(position + alignedPixel - origin, tile);
  }
}
