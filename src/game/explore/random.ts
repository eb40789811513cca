import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

const SEED = 0x5eed;

/** The same numbers every time, so that a game always gets the same report. */
export class Random {
  private readonly generator = xoroshiro128plus(SEED);

  constructor() {
    this.generator.jump();
  }

  /** From 0 to `count` - 1. */
  below(count: number): number {
    return uniformInt(this.generator, 0, count - 1);
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)];
  }
}
