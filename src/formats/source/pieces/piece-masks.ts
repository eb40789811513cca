import type { Elements } from '../elements.ts';
import { rowsOf } from '../rows.ts';
import { elementsOf, readInto, type Table } from '../table.ts';
import { isTetromino } from './piece-blocks.ts';

const MAX_MASKS = 128;
const SLOTS = Array.from({ length: 16 }, (_, slot) => slot);

function blocksOf(mask: number) {
  const slots = SLOTS.filter((slot) => mask & (1 << slot));
  return slots.map((slot) => ({ column: slot & 3, row: slot >> 2 }));
}

function maskValues(elements: Elements, label: string): number[] | undefined {
  const { count, error } = elements;
  if (
    error ||
    count === 0 ||
    count > MAX_MASKS ||
    elements.notations.some(({ size }) => size === 1)
  )
    return undefined;
  const values = Array.from(elements.values.subarray(0, count));
  const bits = values.reduce((all, value) => all | value);
  if (bits <= 0 || bits > 0xffff) return undefined;
  if (bits > 0xff && /mask|piece|tetr|shape/i.test(label)) return values;
  if (!values.every((value) => value === 0 || blocksOf(value).length === 4)) return undefined;
  // One broken mask must not hide a set, but 90, 180 and 270 have four bits each by chance.
  const joined = values.filter((value) => value === 0 || isTetromino(blocksOf(value)));
  return joined.length * 2 > count ? values : undefined;
}

/**
 * The 16-bit masks of each piece, in order of rotation, if that is what the table holds. Tables
 * that carry the same set on are added to `parts`.
 */
export function pieceMasksIn(
  table: Table,
  own: Elements,
  parts: Set<Table>,
): number[][] | undefined {
  if (!maskValues(own, table.label)) return undefined;
  const elements = elementsOf(table, own.source);
  const followers: Table[] = [];
  // Each piece may have a label of its own.
  for (
    let next = table.next;
    own.count <= 4 && next && elements.count < MAX_MASKS;
    next = next.next
  ) {
    if (!maskValues(elementsOf(next, own.source, MAX_MASKS), '')) break;
    readInto(elements, next);
    followers.push(next);
  }
  const values = maskValues(elements, table.label);
  // Small numbers have four bits set by chance, and a maze is made of them.
  if (!values || values.every((value) => value <= 0xff) || values.length < 4) return undefined;
  for (const follower of followers) parts.add(follower);
  const lengths = rowsOf(elements).map(({ length }) => length);
  const isByLine = lengths.every((length) => length <= 4) && lengths.some((length) => length > 1);
  const each = values.length % 4 === 0 ? 4 : 1;
  const pieces = isByLine
    ? lengths.map((length) => values.splice(0, length))
    : Array.from({ length: values.length / each }, () => values.splice(0, each));
  // C fills a short list of rotations with zeros.
  return pieces.map((masks) => masks.filter(Boolean)).filter((masks) => masks.length > 0);
}
