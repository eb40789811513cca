import { getBOMEncoding, legacyHookDecode, TextDecoder } from '@exodus/bytes/encoding-lite.js';
import { InputError } from '../base/errors.ts';

/** UTF-8, or what a byte order mark says. The mark itself is dropped. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes as Uint8Array<ArrayBuffer>);
}

/** For text that is saved again, where a character that was not understood would be lost. */
export function decodeExactly(bytes: Uint8Array): string {
  try {
    return new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true }).decode(bytes);
  } catch {
    const text = decodeText(bytes);
    const place = placeAt(text, text.indexOf('\uFFFD'));
    throw new InputError('this character is not in UTF-8: save the file as UTF-8, not ANSI', place);
  }
}

export function encodeText(text: string): Uint8Array<ArrayBuffer> {
  return new TextEncoder().encode(text);
}

/** The line and column of `offset`, counted from 1. */
export function placeAt(text: string, offset: number): { line: number; column: number } {
  let line = 1;
  let lineStart = 0;
  for (let index = 0; index < offset; index++) {
    const char = text[index];
    if (char !== '\n' && (char !== '\r' || text[index + 1] === '\n')) continue;
    line++;
    lineStart = index + 1;
  }
  return { line, column: offset - lineStart + 1 };
}

/** Part of a file, short and on one line, for a message. */
export function quoted(text: string): string {
  return JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}…` : text);
}

/** Text that is copied from a terminal has these, and a row with one would pass for a title. */
export function checkNoColourCodes(text: string): void {
  // oxlint-disable-next-line no-control-regex
  const at = text.search(/\x1b\[[\d;]*m/);
  if (at >= 0)
    throw new InputError("there is a terminal's colour code here: delete it", placeAt(text, at));
}

/** Digits with no 0 before them, which mean the same in every language. It makes no string. */
export function plainDecimal(text: string, start: number, end: number): number | undefined {
  let value = 0;
  for (let index = start; index < end; index++) {
    const digit = text.charCodeAt(index) - 0x30;
    if (digit < 0 || digit > 9 || (value === 0 && index > start)) return undefined;
    value = 10 * value + digit;
  }
  return value;
}
