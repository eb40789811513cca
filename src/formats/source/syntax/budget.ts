import { MAX_INPUT_BYTES } from '../../../level/limits.ts';
import { counted } from '../../../level/numbers.ts';
import { faultAt, type Spot } from './source-text.ts';

const SPARE_TOKENS = 1_000_000;

/** Bounds what macros, loops and repeats may make of one file, however they are nested. */
export class Budget {
  #tokens: number;
  #bytes = MAX_INPUT_BYTES;

  constructor(fileLength: number) {
    this.#tokens = SPARE_TOKENS + fileLength;
  }

  spendTokens(count: number, at: Spot): void {
    if (count > this.#tokens) {
      throw faultAt(
        at,
        `macros, loops and includes expand to more than ${counted(SPARE_TOKENS, 'token')}`,
      );
    }
    this.#tokens -= count;
  }

  spendBytes(count: number, at: Spot): void {
    if (count > this.#bytes)
      throw faultAt(at, 'the tables of this file expand to more than 64 MiB');
    this.#bytes -= count;
  }
}
