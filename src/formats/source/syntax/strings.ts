import { MAX_SIDE } from '../../../base/limits.ts';
import type { Dialect, Escapes } from './dialect.ts';
import { errorAt, readable } from './source-text.ts';
import { excerpt, type Token } from './tokens.ts';

export interface Quoting {
  quote: string;
  escapes: Escapes;
}

export interface DecodedString extends Quoting {
  codes: Int32Array;
  /** Where each character starts in the file and where it ends, in pairs. */
  offsets: Int32Array;
}

const NAMED_ESCAPES: Record<string, number> = {
  n: 10,
  r: 13,
  t: 9,
  b: 8,
  f: 12,
  v: 11,
  a: 7,
  e: 27,
};
const UTF8_CHARACTER = /[\xc2-\xf4][\x80-\xbf]+/y;

/** The value of the escape at the start of `text`, and its length. A continued line has no value. */
function readEscape(
  text: string,
  { numberEscapes, unicode, lackedEscapes = '', unknownEscapes }: Dialect,
): [number | undefined, number] | undefined {
  if (numberEscapes === 'none' && /^\\(?:x|[1-7]|0\d)/i.test(text)) return undefined;
  const hexadecimal = numberEscapes === 'greedy' ? /^\\x([\da-f]+)/i : /^\\(?:x([\da-f]{1,2}))/i;
  const number = hexadecimal.exec(text) ?? (unicode ? /^\\u([\da-f]{4})/i.exec(text) : null);
  if (number) return [parseInt(number[1], 16), number[0].length];
  const octal = /^\\([0-7]{1,3})/.exec(text);
  if (octal) return [parseInt(octal[1], 8), octal[0].length];
  const continued = /^\\(?:\r\n?|\n)/.exec(text);
  if (continued) return [undefined, continued[0].length];
  const letter = text[1];
  if (letter in NAMED_ESCAPES && !lackedEscapes.includes(letter)) return [NAMED_ESCAPES[letter], 2];
  if ('\\"\''.includes(letter)) return [letter.charCodeAt(0), 2];
  if (/[uUN]/.test(letter)) return undefined;
  if (unknownEscapes === 'kept') return [0x5c, 1];
  return unknownEscapes || letter === '`' ? [letter.charCodeAt(0), 2] : undefined;
}

/** How a string token is delimited, and the part of it that holds characters. */
function delimit(token: Token, dialect: Dialect) {
  const { text } = token;
  const opener = dialect.tripleQuotes ? /^(\w*)("""|'''|.)/ : /^(\w*)((?<=R)"\(|.)/;
  const { 0: opening, 1: prefix, 2: mark } = opener.exec(text)!;
  const closing = mark === '"(' ? ')"' : mark;
  const isRaw = /r/i.test(prefix);
  const escapes = isRaw ? 'none' : dialect.quotes[mark[0]];
  if (!escapes) throw errorAt(token, `${dialect.name} has no strings in ${mark}`);
  const isClosed = text.length >= opening.length + closing.length && text.endsWith(closing);
  if (!isClosed && !(dialect.openCharacters && mark === "'")) {
    throw errorAt(token, 'this string is never closed');
  }
  if (dialect.interpolates?.test(text)) {
    throw errorAt(
      token,
      'this string is filled in by the program, so its characters are not known',
    );
  }
  const to = text.length - (isClosed ? closing.length : 0);
  return { quoting: { quote: closing, escapes }, from: opening.length, to };
}

export function decodeString(token: Token, dialect: Dialect): DecodedString {
  const { text, source, start } = token;
  const { from, to, quoting } = delimit(token, dialect);
  if (to - from > MAX_SIDE * (MAX_SIDE + 4))
    throw errorAt(token, 'this string is longer than the largest level');
  const codes = new Int32Array(to - from);
  const offsets = new Int32Array(2 * (to - from));
  let count = 0;
  let index = from;
  while (index < to) {
    let code: number | undefined = text.charCodeAt(index);
    let length = 1;
    if (code === 0x5c && quoting.escapes === 'backslash') {
      const escape =
        index + 1 < to && readEscape(text.slice(index, Math.min(to, index + 20)), dialect);
      if (!escape) {
        const spelled = excerpt(text.slice(index, index + 2));
        throw errorAt({ source, start: start + index }, `${spelled} is not a known escape`);
      }
      [code, length] = escape;
    } else if (code === 13) {
      [code, length] = [10, text[index + 1] === '\n' ? 2 : 1];
    } else if (code >= 0x80 && source.isUtf8) {
      [code, length] = wideCharacter(token, index, dialect);
    } else if (quoting.escapes === 'doubled' && text[index] === quoting.quote) {
      length = index + 1 < to ? 2 : 1;
    }
    if (code !== undefined) {
      offsets[2 * count] = start + index;
      offsets[2 * count + 1] = start + index + length;
      codes[count++] = code;
    }
    index += length;
  }
  return { codes: count < codes.length ? codes.subarray(0, count) : codes, offsets, ...quoting };
}

function wideCharacter(token: Token, index: number, { unicode }: Dialect): [number, number] {
  UTF8_CHARACTER.lastIndex = index;
  const bytes = UTF8_CHARACTER.exec(token.text)?.[0] ?? token.text[index];
  const code = readable(bytes).codePointAt(0)!;
  if (code <= 0xff && unicode) return [code, bytes.length];
  throw errorAt(
    { source: token.source, start: token.start + index },
    `${excerpt(bytes)} does not fit a byte: it takes ${bytes.length} in UTF-8`,
  );
}

/** How `code` is written inside such a string, or undefined if it cannot be. */
export function spellCharacter(code: number, quoting: Quoting, dialect: Dialect) {
  const character = String.fromCharCode(code);
  const { quote: mark, escapes } = quoting;
  const isPrintable = code >= 0x20 && code < 0x7f;
  if (escapes !== 'backslash') {
    if (character !== mark[0]) return isPrintable ? character : undefined;
    return escapes === 'doubled' ? character + character : undefined;
  }
  const fills = dialect.interpolates?.test(`${mark}$${character}`);
  if (isPrintable && !fills)
    return character === mark[0] || code === 0x5c ? `\\${character}` : character;
  // A greedy \x would swallow the hex digits that follow it.
  if (dialect.numberEscapes === 'greedy') return `\\${code.toString(8).padStart(3, '0')}`;
  return dialect.unicode ? `\\x${code.toString(16).padStart(2, '0')}` : undefined;
}
