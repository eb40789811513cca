import { counted } from '../../base/words.ts';
import type { HeaderField } from '../../level/storage.ts';
import type { ReadOptions } from '../format.ts';
import { ElementError } from '../table-shape.ts';

/** What a header may say of its table. */
export type Stated = Partial<Record<Exclude<HeaderField, '-'>, number>>;

/** The size that the header gives, or else the options. They must not contradict it. */
export function readHeader(elements: ArrayLike<number>, options: ReadOptions): Stated {
  const { header = [], skip = 0, width, height } = options;
  const room = elements.length - skip - header.length;
  if (room <= 0) {
    const reason = `there is nothing after the first ${counted(skip + header.length, 'element')}`;
    throw new ElementError(reason, Math.max(0, elements.length - 1));
  }
  const stated: Stated = { width, height };
  header.forEach((field, index) => {
    if (field === '-') return;
    const value = elements[skip + index];
    const problem =
      value < 1
        ? 'which leaves no cells'
        : field === 'length' && value > room
          ? `but only ${room} follow`
          : (stated[field] ?? value) !== value && `not ${stated[field]}`;
    if (problem)
      throw new ElementError(`the header gives a ${field} of ${value}, ${problem}`, skip + index);
    stated[field] = value;
  });
  return stated;
}

/** The header's elements once it says `stated`. Those of another meaning are from `old`, or 0. */
export function headerFor(
  header: HeaderField[],
  stated: Required<Stated>,
  largest: number,
  old?: (index: number) => number,
): number[] {
  return header.map((field, index) => {
    if (field === '-') return old?.(index) ?? 0;
    if (stated[field] <= largest) return stated[field];
    const reason = `a ${field} of ${stated[field]} does not fit the header, which holds at most ${largest}`;
    throw new ElementError(reason, index);
  });
}
