import { counted } from '../../../base/words.ts';
import { errorAt, type TextPosition } from './source-text.ts';

const SPARE_TOKENS = 1_000_000;

/** Bounds what macros, loops and includes may make of one file, however they are nested. */
export class Budget {
  #spent = 0;
  #allowed = SPARE_TOKENS;

  /** Each file of the build adds its length to the limit. */
  allow(length: number): void {
    this.#allowed += length;
  }

  spendTokens(count: number, at: TextPosition): void {
    if (this.#spent + count > this.#allowed) {
      throw errorAt(
        at,
        `macros, loops and includes expand to more than ${counted(SPARE_TOKENS, 'token')}`,
      );
    }
    this.#spent += count;
  }

  /** Called before each read, or the reads of one scan would add up to the limit. */
  renew(): void {
    this.#spent = 0;
  }
}
