import { sameBytes } from '../base/bytes.ts';
import { isRecord } from '../base/schema.ts';
import { createGrid, type Grid, valueCount } from '../level/grid.ts';

/** Whose edit holds where both sides have changed the same thing. */
export type Side = 'mine' | 'theirs';

export function sameSize(a: Grid, b: Grid): boolean {
  return a.width === b.width && a.height === b.height;
}

export function sameCells(a: Grid | undefined, b: Grid | undefined): boolean {
  if (a === b || !a || !b || !sameSize(a, b)) return a === b;
  if (valueCount(a) !== valueCount(b)) return a.cells.every((value, at) => value === b.cells[at]);
  const bytesOf = ({ cells }: Grid) =>
    new Uint8Array(cells.buffer, cells.byteOffset, cells.byteLength);
  return sameBytes(bytesOf(a), bytesOf(b));
}

/** `mine` with what has changed from `base` to `theirs`. Without a `base`, any difference clashes. */
export function mergeCells(
  base: Grid | undefined,
  mine: Grid,
  theirs: Grid,
  side: Side,
): { grid: Grid; clashes: number | 'all' } {
  if (sameCells(base, theirs) || sameCells(mine, theirs)) return { grid: mine, clashes: 0 };
  const grid = createGrid(
    theirs.width,
    theirs.height,
    0,
    Math.max(valueCount(mine), valueCount(theirs)),
  );
  grid.cells.set(theirs.cells);
  if (sameCells(base, mine)) return { grid, clashes: 0 };
  if (!base || !sameSize(base, mine) || !sameSize(base, theirs))
    return { grid: side === 'mine' ? mine : grid, clashes: 'all' };
  let clashes = 0;
  for (let at = 0; at < grid.cells.length; at++) {
    const [was, own, other] = [base.cells[at], mine.cells[at], theirs.cells[at]];
    if (own === was || own === other) continue;
    if (other !== was) clashes++;
    if (other === was || side === 'mine') grid.cells[at] = own;
  }
  return { grid, clashes };
}

/** The constants that a table is spelled with. */
export type ConstantValues = Record<string, number>;

/** The cells as they read once the constants that spell them have their new values. */
export function renumbered(
  grid: Grid,
  before: ConstantValues = {},
  after: ConstantValues = {},
): Grid {
  const moved = Object.keys(before).filter(
    (name) => (after[name] ?? before[name]) !== before[name],
  );
  if (moved.length === 0) return grid;
  const values = Math.max(valueCount(grid), ...moved.map((name) => after[name] + 1));
  const asCell = (value: number) => (value < 0 ? value + valueCount(grid) : value);
  const newValues = new Map(moved.map((name) => [asCell(before[name]), asCell(after[name])]));
  const result = createGrid(grid.width, grid.height, 0, values);
  grid.cells.forEach((value, at) => (result.cells[at] = newValues.get(value) ?? value));
  return result;
}

/** Keys of a link or a list of objects that cache what its source held, and are no settings. */
const UNCOMPARED = new Set(['synced', 'records', 'names', 'places']);

export function keysIn(...records: (object | undefined)[]): string[] {
  return [...new Set(records.flatMap((record) => Object.keys(record ?? {})))];
}

/** For plain data. The order of keys does not count, nor a key whose value is undefined. */
export function sameValue(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a) && Array.isArray(b))
    return a.length === b.length && a.every((item, at) => sameValue(item, b[at]));
  if (!isRecord(a) || !isRecord(b)) return false;
  // Elsewhere such a key may be a name of the user's, as that of a variable in a case.
  const isLink = 'path' in a;
  return keysIn(a, b).every((key) => (isLink && UNCOMPARED.has(key)) || sameValue(a[key], b[key]));
}

/** As `mergeCells`, for plain data: objects key by key, and lists whole. */
export function mergeValues<Value>(
  base: Value | undefined,
  mine: Value,
  theirs: Value,
  side: Side,
): { value: Value; clashes: string[] } {
  const clashes: string[] = [];
  const merge = (was: unknown, own: unknown, other: unknown, path: string[]): unknown => {
    if (sameValue(was, other) || sameValue(own, other)) return own;
    if (sameValue(was, own)) return other;
    if (!isRecord(own) || !isRecord(other)) {
      clashes.push(path.join('.'));
      return side === 'mine' ? own : other;
    }
    const members = keysIn(own, other).map((key) => [
      key,
      merge(isRecord(was) ? was[key] : undefined, own[key], other[key], [...path, key]),
    ]);
    return Object.fromEntries(members.filter(([, value]) => value !== undefined));
  };
  return { value: merge(base, mine, theirs, []) as Value, clashes };
}

/** Those of `all` that `others` lack, counting repeats. */
function lacking<Item>(all: Item[], others: Item[]): Item[] {
  const spare = new Map<string, number>();
  for (const item of others) spare.set(String(item), (spare.get(String(item)) ?? 0) + 1);
  return all.filter((item) => {
    const count = spare.get(String(item)) ?? 0;
    spare.set(String(item), count - 1);
    return count <= 0;
  });
}

/** As `mergeCells`, for a list of objects. It clashes if both have changed or deleted the same one. */
export function mergeRecords(base: number[][], mine: number[][], theirs: number[][], side: Side) {
  if (sameValue(base, theirs) || sameValue(mine, theirs)) return { records: mine, isClash: false };
  const [gone, added] = [lacking(base, mine), lacking(mine, base)];
  if (lacking(gone, theirs).length > 0)
    return { records: side === 'mine' ? mine : theirs, isClash: true };
  const staying = new Set(lacking(theirs, gone));
  // One that has moved keeps its place in the list.
  const kept = theirs.flatMap((record) => (staying.has(record) ? [record] : added.splice(0, 1)));
  return { records: [...kept, ...added], isClash: false };
}
