import fc from 'fast-check';
import * as v from 'valibot';
import { expect, test } from 'vitest';
import { parseInteger } from '../../src/base/numbers.ts';
import { byteFlags, valueSetOf, ValueSetSchema } from '../../src/level/value-set.ts';

const members = (set) => [...byteFlags(set)].flatMap((flag, byte) => (flag ? [byte] : []));

test('a set takes numbers, hex, ranges and masks', () => {
  expect(members([3, '0x0a', '0x10 - 0x12', '20h'])).toEqual([3, 10, 16, 17, 18, 32]);
  expect(members(['&0x80'])).toEqual(Array.from({ length: 128 }, (_, index) => 128 + index));
});

test.for([65536, -1, 1.5, '', '0x0C-0x01', '1-2-3', 'wall', '&'])('%j is refused', (member) => {
  expect(v.is(ValueSetSchema, [member])).toBe(false);
});

test('any flags can be written as a set and read again', () => {
  const flags = fc.uint8Array({ max: 1, minLength: 256, maxLength: 256 });
  fc.assert(fc.property(flags, (each) => void expect(byteFlags(valueSetOf(each))).toEqual(each)));
});

test('numbers are read in the spellings that programmers type', () => {
  const typed = ['12', ' 0x0c ', '$0C', '0Ch', '0b1100', '+12', '012', '-12', '1e3', '', '0x'];
  expect(typed.map(parseInteger)).toEqual([...Array(7).fill(12), -12, ...Array(3).fill(undefined)]);
});
