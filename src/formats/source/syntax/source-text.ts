import { latin1fromString, latin1toString } from '@exodus/bytes/single-byte.js';
import { utf16fromString } from '@exodus/bytes/utf16.js';
import { InputError, type Place } from '../../../level/errors.ts';
import { decodeText } from '../../text.ts';

const UTF8_MARK = '\xEF\xBB\xBF';

function utf16Order(bytes: Uint8Array) {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'uint8-le';
  return bytes[0] === 0xfe && bytes[1] === 0xff ? 'uint8-be' : undefined;
}

/** The characters that a piece of a `SourceText` stands for. */
export function readable(text: string): string {
  return /[\x80-\xff]/.test(text) ? decodeText(latin1fromString(text)) : text;
}

/** The inverse of `readable`, for a file in UTF-8. */
export function asUtf8(characters: string): string {
  return latin1toString(new TextEncoder().encode(characters));
}

/**
 * A file as an assembler sees it: one character a byte, so that any encoding that keeps ASCII is
 * written back as it was without being known. UTF-16 is held as UTF-8.
 */
export class SourceText {
  readonly text: string;
  /** Past any byte order mark. */
  readonly start: number;
  #lineStarts?: number[];
  #isUtf8?: boolean;

  constructor(
    readonly name: string,
    readonly bytes: Uint8Array,
  ) {
    this.text = utf16Order(bytes) ? UTF8_MARK + asUtf8(decodeText(bytes)) : latin1toString(bytes);
    this.start = this.text.startsWith(UTF8_MARK) ? UTF8_MARK.length : 0;
  }

  get isUtf8(): boolean {
    const text = this.text.slice(this.start);
    return (this.#isUtf8 ??= asUtf8(readable(text)) === text);
  }

  get newline(): string {
    return /\r\n?|\n/.exec(this.text)?.[0] ?? '\n';
  }

  /** The bytes of an edited copy of `text`, in this file's encoding. */
  encode(text: string): Uint8Array {
    const order = utf16Order(this.bytes);
    if (!order) return latin1fromString(text);
    if (this.text.includes(asUtf8('\uFFFD'))) {
      throw new InputError('is not valid UTF-16, so it cannot be written', { file: this.name });
    }
    return new Uint8Array(utf16fromString(`\uFEFF${readable(text.slice(this.start))}`, order));
  }

  placeOf(offset: number): Required<Place> {
    const starts = (this.#lineStarts ??= [
      this.start,
      ...Array.from(this.text.matchAll(/\r\n?|\n/g), (match) => match.index + match[0].length),
    ]);
    const line = Math.max(0, lastAtMost(starts, offset));
    // Accents are looked for only nearby, since a line can be as long as the file.
    const near = Math.max(starts[line], offset - 1000);
    const column = near - starts[line] + readable(this.text.slice(near, offset)).length + 1;
    return { file: this.name, line: line + 1, column };
  }

  lineStart(offset: number): number {
    while (offset > this.start && !'\r\n'.includes(this.text[offset - 1])) offset--;
    return offset;
  }

  lineEnd(offset: number): number {
    while (offset < this.text.length && !'\r\n'.includes(this.text[offset])) offset++;
    return offset;
  }
}

/** The index of the last of the ascending `numbers` that is at most `value`, or -1. */
export function lastAtMost(numbers: number[], value: number): number {
  let [low, high] = [0, numbers.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (numbers[middle] <= value) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

export interface Span {
  start: number;
  end: number;
}

export interface Spot {
  source: SourceText;
  start: number;
}

export function faultAt({ source, start }: Spot, reason: string): InputError {
  return new InputError(reason, source.placeOf(start));
}

/** What looks like a table holds addresses, fractions or empty space, so it is not listed. */
export class NoTableError extends InputError {}

/** The result of `work`, or what was wrong with the input. */
export function attempt<T>(work: () => T): T | InputError {
  try {
    return work();
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}
