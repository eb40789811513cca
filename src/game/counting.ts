import { countBytes } from '../level/grid.ts';

/** The items that are alike, the largest group first. Equal groups keep their order. */
export function groupsOf<T>(items: Iterable<T>, keyOf: (item: T) => unknown = String): T[][] {
  const groups = new Map<unknown, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return [...groups.values()].sort((a, b) => b.length - a.length);
}

export function commonest<T>(items: Iterable<T>, keyOf?: (item: T) => unknown): T | undefined {
  return groupsOf(items, keyOf)[0]?.[0];
}

export const range = (length: number) => Array.from({ length }, (_, index) => index);

export const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** At most `count` of the items, evenly spread. */
export function spread<T>(items: T[], count: number): T[] {
  if (items.length <= count) return items;
  return range(count).map((index) => items[Math.floor(((index + 0.5) * items.length) / count)]);
}

export function commonestIn(bytes: Uint8Array): number {
  const counts = countBytes({ cells: bytes });
  return counts.indexOf(Math.max(...counts));
}

/** The first of the items with the highest score. */
export function highest<T>(items: T[], scoreOf: (item: T) => number): T | undefined {
  const scores = items.map(scoreOf);
  return items[scores.indexOf(Math.max(...scores))];
}
