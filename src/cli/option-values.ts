import { InvalidArgumentError } from 'commander';
import { messageOf } from '../base/errors.ts';
import { parseInteger } from '../base/numbers.ts';
import { validate } from '../base/schema.ts';
import { CELL_BITS, type CellBits } from '../level/storage.ts';
import { ValueSetSchema } from '../level/value-set.ts';

/** A parser for an option that takes a whole number, in decimal or hex. */
export function integerOption(low = -(2 ** 31), high = 2 ** 32): (text: string) => number {
  return (text) => {
    const value = parseInteger(text);
    if (value !== undefined && value >= low && value <= high) return value;
    throw new InvalidArgumentError(`Expected a whole number from ${low} to ${high}.`);
  };
}

/** A parser for an option that takes two whole numbers, as in `--at 69,36`. */
export function pairOption(low?: number, high?: number): (text: string) => [number, number] {
  return (text) => {
    const parts = text.split(',');
    if (parts.length !== 2) throw new InvalidArgumentError('Expected two numbers, as in 69,36.');
    const [first, second] = parts.map(integerOption(low, high));
    return [first, second];
  };
}

export function bitsOption(text: string): CellBits {
  const bits = CELL_BITS.find((each) => each === parseInteger(text));
  if (bits) return bits;
  throw new InvalidArgumentError(`Expected one of ${CELL_BITS.join(', ')}.`);
}

export function byteSetOption(text: string): (string | number)[] {
  try {
    return validate(ValueSetSchema, text.split(','));
  } catch (error) {
    throw new InvalidArgumentError(`${messageOf(error).replace(/^\S+ /, '')}.`);
  }
}

/** A parser for an option that may be given several times. */
export function repeatedOption(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}
