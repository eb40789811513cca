import * as v from 'valibot';
import { MAX_VALUE } from '../base/limits.ts';
import { hex, parseInteger } from '../base/numbers.ts';
import { integer } from '../base/schema.ts';
import { type Grid, valueCount } from './grid.ts';

/** Numbers, hex strings, ranges such as "0x01-0x0C", and bit masks such as "&0x80". */
export type ValueSet = (number | string)[];

export function parseValue(text: string, most = MAX_VALUE): number | undefined {
  const value = parseInteger(text);
  return value !== undefined && value >= 0 && value <= most ? value : undefined;
}

/** A member holds the values from `low` to `high`, or those of them that share a bit with `mask`. */
function parseMember(member: number | string) {
  const text = String(member).trim();
  if (text.startsWith('&')) {
    const mask = parseValue(text.slice(1));
    return mask === undefined ? undefined : { low: 0, high: MAX_VALUE, mask };
  }
  const ends = text.split('-').map((end) => parseValue(end));
  const [low, high] = [ends[0], ends.at(-1)];
  if (ends.length > 2 || low === undefined || high === undefined || low > high) return undefined;
  return { low, high };
}

export const ValueSetSchema = v.array(
  v.pipe(
    v.union([v.number(), v.string()]),
    v.check(
      (member) => parseMember(member) !== undefined,
      ({ received }) =>
        `${received} is not a byte or a word, a range like "0x01-0x0C" or a mask like "&0x80"`,
    ),
  ),
);

function flagsOf(set: ValueSet, count: number): Uint8Array {
  const flags = new Uint8Array(count);
  for (const { low, high, mask } of set.flatMap((member) => parseMember(member) ?? [])) {
    if (mask === undefined) flags.fill(1, low, high + 1);
    else for (let value = 0; value < count; value++) if (value & mask) flags[value] = 1;
  }
  return flags;
}

/** A flag for each value that the grid's cells can hold: 1 if it is in the set. */
export function valueFlags(set: ValueSet, grid: Pick<Grid, 'cells'>): Uint8Array {
  return flagsOf(set, valueCount(grid));
}

/** 256 flags, for what is always a byte, such as a colour. */
export function byteFlags(set: ValueSet): Uint8Array {
  return flagsOf(set, 0x100);
}

/** The shortest list of values and ranges that gives `flags`. */
export function valueSetOf(flags: ArrayLike<number>): string[] {
  const members: string[] = [];
  for (let value = 0; value < flags.length; value++) {
    if (!flags[value]) continue;
    const first = value;
    while (flags[value + 1]) value++;
    members.push(first === value ? hex(first) : `${hex(first)}-${hex(value)}`);
  }
  return members;
}

/** A cell's value in the rules: a number, or a hex string that is read as one. */
export const CellValueSchema = v.union(
  [
    integer(0, MAX_VALUE),
    v.pipe(
      v.string(),
      v.regex(/^(0[xX]|\$)[\dA-Fa-f]{1,4}$/),
      v.transform((text) => parseInteger(text)!),
    ),
  ],
  ({ received }) => `${received} is not a cell's value, such as 239 or "0xEF"`,
);
