import type { InputError } from '../../../base/errors.ts';
import { lastAtMost } from '../../../base/numbers.ts';

/** The byte that an assembler stores for a character. It throws where that is not known. */
export type Encode = (code: number) => number;

/** Commodore screen codes, as ACME's `!scr` gives them. */
export function screenCode(code: number): number {
  if (code >= 0x61 && code <= 0x7a) return code - 0x60;
  if (code >= 0x5b && code <= 0x5f) return code - 0x40;
  if (code === 0x60) return 0x40;
  return code === 0x40 ? 0 : code;
}

export function petscii(code: number): number {
  if (code >= 0x41 && code <= 0x5a) return code + 0x80;
  return code >= 0x61 && code <= 0x7a ? code - 0x20 : code;
}

/** What `.charmap` and its kin have made of characters at each point of a file. */
export class CharacterMaps {
  readonly #times: number[] = [];
  readonly #maps: Encode[] = [];
  #codes = Uint8Array.from({ length: 256 }, (_, code) => code);
  #isLost = false;

  at(time: number): Encode | undefined {
    return this.#maps[lastAtMost(this.#times, time)];
  }

  set(time: number, code: number, byte: number): void {
    const codes = (this.#codes = this.#codes.with(code, byte));
    this.#push(time, (each) => codes[each]);
  }

  /** From here on, no character has a known byte. */
  lose(time: number, error: InputError): void {
    this.#push(time, () => {
      throw error;
    });
    this.#isLost = true;
  }

  #push(time: number, map: Encode): void {
    if (this.#isLost) return;
    this.#times.push(time);
    this.#maps.push(map);
  }
}
