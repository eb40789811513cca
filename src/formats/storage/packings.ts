import { hex } from '../../base/numbers.ts';
import type { Storage } from '../../level/storage.ts';
import { ElementError } from '../table-shape.ts';

/** A value that is repeated, and the elements that say so. */
export interface Run {
  value: number;
  count: number;
  start: number;
  end: number;
}

/** One way to write runs. */
export interface Packing {
  /** How many elements a short run takes. */
  unit: number;
  /** Which of a run's elements is its value, if one is that alone. */
  valueAt?: number;
  /** Sets `run` to the one at `run.start`. It may end past `limit`, if it is cut short. */
  read(elements: ArrayLike<number>, run: Run, limit: number): void;
  /** Why this value cannot be stored, if it cannot. */
  refuses(value: number): string | undefined;
  /** Adds as much of a run as one can hold to `out`, and says how much that was. */
  write(value: number, count: number, out: number[]): number;
}

type Marks = Pick<Storage, 'packed' | 'rowEnd' | 'end'>;

/** `largest` is the most that an element holds, and `tag` is for that form alone. */
export function packingFor({ packed, rowEnd, end }: Marks, largest: number, tag = 0): Packing {
  const isMark = (element: number) => element === rowEnd || element === end;
  const asMark = (value: number) =>
    isMark(value) ? `it is the mark that ends ${value === end ? 'the table' : 'a row'}` : undefined;
  /** The longest run of at most `count` whose first element is no mark. */
  const longest = (count: number, first: (count: number) => number) => {
    while (count > 0 && isMark(first(count))) count--;
    return count;
  };
  const pairs = (valueAt: number): Pick<Packing, 'unit' | 'valueAt' | 'read'> => ({
    unit: 2,
    valueAt,
    read(elements, run) {
      run.value = elements[run.start + valueAt];
      run.count = elements[run.start + 1 - valueAt];
      run.end = run.start + 2;
    },
  });
  switch (packed) {
    case undefined:
      return {
        unit: 1,
        valueAt: 0,
        read(elements, run) {
          run.value = elements[run.start];
          run.count = 1;
          run.end = run.start + 1;
        },
        refuses: asMark,
        write(value, _count, out) {
          out.push(value);
          return 1;
        },
      };
    case 'pairs':
      return {
        ...pairs(1),
        refuses: () => undefined,
        write(value, count, out) {
          const taken = longest(Math.min(count, largest), (each) => each);
          out.push(taken, value);
          return taken;
        },
      };
    case 'pairs-value-first':
      return {
        ...pairs(0),
        refuses: asMark,
        write(value, count, out) {
          out.push(value, Math.min(count, largest));
          return Math.min(count, largest);
        },
      };
    case 'nibbles':
      return {
        unit: 1,
        read(elements, run) {
          run.value = elements[run.start] >> 4;
          run.count = elements[run.start] & 15;
          run.end = run.start + 1;
        },
        refuses: (value) => (value > largest >> 4 ? 'a run has four bits for it' : undefined),
        write(value, count, out) {
          const taken = longest(Math.min(count, 15), (each) => (value << 4) | each);
          out.push((value << 4) | taken);
          return taken;
        },
      };
    case 'tag':
      return {
        unit: 1,
        valueAt: 0,
        read(elements, run, limit) {
          run.value = elements[run.start];
          if (run.value === tag && run.start + 1 < limit) {
            throw new ElementError(`the tag ${hex(tag)} has no value to repeat`, run.start);
          }
          run.count = 1;
          run.end = run.start + (run.value === tag ? 2 : 1);
          while (run.end + 1 < limit && elements[run.end] === tag && elements[run.end + 1] > 0) {
            run.count += elements[run.end + 1];
            run.end += 2;
          }
        },
        refuses: (value) => (value === tag ? 'it is the tag' : asMark(value)),
        write(value, count, out) {
          const taken = count === 2 ? 1 : Math.min(count, largest + 1);
          if (taken === 1) out.push(value);
          else out.push(value, tag, taken - 1);
          return taken;
        },
      };
  }
}
