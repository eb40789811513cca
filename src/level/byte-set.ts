import * as v from 'valibot';
import { hex, parseInteger } from './numbers.ts';

/** Numbers, hex strings, ranges such as "0x01-0x0C", and bit masks such as "&0x80". */
export type ByteSet = (number | string)[];

export function parseByte(text: string): number | undefined {
  const value = parseInteger(text);
  return value !== undefined && value >= 0 && value <= 255 ? value : undefined;
}

function parseMember(member: number | string): ((byte: number) => boolean) | undefined {
  const text = String(member).trim();
  if (text.startsWith('&')) {
    const mask = parseByte(text.slice(1));
    return mask === undefined ? undefined : (byte) => (byte & mask) !== 0;
  }
  const ends = text.split('-').map(parseByte);
  const [low, high] = [ends[0], ends.at(-1)];
  if (ends.length > 2 || low === undefined || high === undefined || low > high) return undefined;
  return (byte) => byte >= low && byte <= high;
}

export const ByteSetSchema = v.array(
  v.pipe(
    v.union([v.number(), v.string()]),
    v.check(
      (member) => parseMember(member) !== undefined,
      ({ received }) =>
        `${received} is not a byte, a range like "0x01-0x0C" or a mask like "&0x80"`,
    ),
  ),
);

/** 256 flags: 1 for each byte in the set. */
export function byteFlags(set: ByteSet): Uint8Array {
  const flags = new Uint8Array(256);
  for (const has of set.map(parseMember)) {
    for (let byte = 0; has && byte < 256; byte++) if (has(byte)) flags[byte] = 1;
  }
  return flags;
}

/** The shortest list of bytes and ranges that gives `flags`. */
export function byteSetOf(flags: ArrayLike<number>): string[] {
  const members: string[] = [];
  for (let byte = 0; byte < 256; byte++) {
    if (!flags[byte]) continue;
    const first = byte;
    while (byte < 255 && flags[byte + 1]) byte++;
    members.push(first === byte ? hex(first) : `${hex(first)}-${hex(byte)}`);
  }
  return members;
}
