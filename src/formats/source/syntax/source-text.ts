import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { latin1fromString, latin1toString } from '@exodus/bytes/single-byte.js';
import { utf16fromString } from '@exodus/bytes/utf16.js';
import { InputError, type Place } from '../../../base/errors.ts';
import { decodeText } from '../../text.ts';

export const CTRL_Z = '\x1a';
const UTF8_MARK = '\xEF\xBB\xBF';

/** The line that an offset is on, kept for every so many characters so that a place is found quickly. */
interface LineMark {
  line: number;
  start: number;
}

const MARK_EVERY = 256;
const LINE_END = /\r\n?|\n/g;

function utf16Order(bytes: Uint8Array) {
  const encoding = getBOMEncoding(bytes);
  return encoding === 'utf-16le' ? 'uint8-le' : encoding === 'utf-16be' ? 'uint8-be' : undefined;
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
  #marks?: LineMark[];
  #isUtf8?: boolean;
  #dosEnd?: number;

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

  /** Where DOS takes the file to end. Old editors left rubbish after that. */
  get dosEnd(): number {
    this.#dosEnd ??= this.text.indexOf(CTRL_Z);
    return this.#dosEnd < 0 ? this.text.length : this.#dosEnd;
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
    const marks = (this.#marks ??= [{ line: 1, start: this.start }]);
    const block = Math.floor(offset / MARK_EVERY);
    while (marks.length <= block)
      marks.push(this.#advance(marks.length - 1, marks.length * MARK_EVERY));
    const { line, start } = this.#advance(block, offset);
    // Accents are looked for only nearby, since a line can be as long as the file.
    const near = Math.max(start, offset - MARK_EVERY);
    return {
      file: this.name,
      line,
      column: near - start + readable(this.text.slice(near, offset)).length + 1,
    };
  }

  #advance(block: number, to: number): LineMark {
    let { line, start } = this.#marks![block];
    const from = block * MARK_EVERY;
    // One character more, to see the rest of a CRLF.
    const part = this.text.slice(from, to + 1);
    LINE_END.lastIndex = 0;
    while (LINE_END.test(part) && from + LINE_END.lastIndex <= to) {
      line++;
      start = from + LINE_END.lastIndex;
    }
    return { line, start };
  }

  lineStart(offset: number): number {
    while (offset > this.start && !this.#breaksLine(offset - 1)) offset--;
    return offset;
  }

  lineEnd(offset: number): number {
    while (offset < this.text.length && !this.#breaksLine(offset)) offset++;
    return offset;
  }

  #breaksLine(offset: number): boolean {
    const code = this.text.charCodeAt(offset);
    return code === 10 || code === 13;
  }
}

export interface TextSpan {
  start: number;
  end: number;
}

export interface TextPosition {
  source: SourceText;
  start: number;
}

export function errorAt({ source, start }: TextPosition, reason: string): InputError {
  return new InputError(reason, source.placeOf(start));
}

/** What looks like a table holds addresses, fractions or empty space, so it is not listed. */
export class NoTableError extends InputError {}
