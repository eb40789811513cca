import type { Elements } from './elements.ts';
import type { Dialect } from './syntax/dialect.ts';
import { parseNumber } from './syntax/numbers.ts';
import type { Table } from './table.ts';

/** The values in little-endian bytes of `size` each, or the other way round. */
export function repack(values: ArrayLike<number>, size: number, newSize: number): Uint32Array {
  const packed = new Uint32Array(Math.floor((values.length * size) / newSize));
  for (let byte = 0; byte < packed.length * newSize; byte++) {
    const value = values[Math.floor(byte / size)] >> Math.min(31, 8 * (byte % size));
    if (byte % newSize < 4)
      packed[Math.floor(byte / newSize)] |= (value & 0xff) << (8 * (byte % newSize));
  }
  return packed;
}

/** A list with no type is as wide as its longest literal needs. */
export function untypedBits(elements: Elements): number {
  let longest = 0;
  for (let index = 0; index < elements.count; index++) {
    const digits =
      index < 64 ? /^0b([01_]+)$/i.exec(elements.textAt(index))?.[1].replaceAll('_', '') : '';
    longest = Math.max(longest, 32 - Math.clz32(elements.values[index]), digits?.length ?? 0);
  }
  return longest > 16 ? 32 : longest > 8 ? 16 : 8;
}

/** Whether any element from `first` on is past what a byte holds. */
export function needsWords({ values, count }: Elements, first: number): boolean {
  for (let index = first; index < count; index++)
    if (values[index] > 0xff || values[index] < -0x80) return true;
  return false;
}

/** Whether it is written in binary literals, whose bits may be the cells. */
export function isBinary(table: Table, elements: Elements): boolean {
  const { count, lengths } = elements;
  const sampled = Math.min(count, 8);
  let binary = 0;
  for (let index = count - sampled; index < count; index++) {
    const text = lengths[index] > 2 ? elements.textAt(index) : '';
    const isSo = (dialect: Dialect) => parseNumber(text, dialect)?.radix === 2;
    if (/[%by]/i.test(text) && table.symbols.dialects.some(isSo)) binary++;
  }
  return binary * 2 > sampled;
}

/** Whether both are stored alike in `size` bytes, as -1 and 255 are in one. 0 is a list with no type. */
export function sameValue(one: number, other: number, size: number): boolean {
  return (one - other) % 2 ** (8 * Math.min(size || 4, 4)) === 0;
}
