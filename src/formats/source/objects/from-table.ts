import { counted } from '../../../base/words.ts';
import type { Elements } from '../elements.ts';
import { errorAt } from '../syntax/source-text.ts';
import type { Table } from '../table.ts';
import { holds, type Item, type NumberSlot, type WrittenList } from './written-list.ts';

export interface RecordLayout {
  /** Elements in an item. */
  length: number;
  skip?: number;
  end?: number;
}

/** The elements that are written out. The zeros that C fills in are no objects. */
export function slotsOf(elements: Elements): NumberSlot[] {
  const { values, starts, groups, count } = elements;
  const groupOf = elements.groupFinder();
  let written = count;
  for (const { isFill, first, count: filled } of groups.toReversed()) {
    const isWholeRows = !elements.hasRows || elements.lines.some((line) => line.first === first);
    if (isFill && isWholeRows && first + filled === written) written = first;
  }
  return Array.from({ length: written }, (_, index) => {
    const isOwn = !groupOf(index)?.isRepeat && !elements.notationAt(index).inString;
    const span = isOwn
      ? { start: starts[index], end: elements.endOf(index) }
      : { start: 0, end: 0 };
    return { value: values[index], size: elements.notationAt(index).size, ...span };
  });
}

function itemAt(elements: Elements, slots: NumberSlot[], first: number, bracket?: number): Item {
  const { text } = elements.source;
  const { directive } = elements.notationAt(first);
  const group = elements.groups.find((each) => each.first === first && each.count === slots.length);
  const [start, end] = [slots[0].start, slots.at(-1)!.end];
  if (slots.some((slot) => slot.end === 0)) return { slots, start: 0, end: 0 };
  // A macro that gives one record is copied and deleted whole.
  if (group) return { slots, start: group.start, end: group.end };
  const closing = bracket !== undefined && /^[\s,]*[)\]}]/.exec(text.slice(end, end + 200));
  return closing
    ? { slots, start: bracket, end: end + closing[0].length }
    : { slots, start, end, directive };
}

/** A table of plain numbers, cut into items. One element left over at the end is its end mark. */
export function writtenIn(
  table: Table,
  elements: Elements,
  { length, skip = 0, end }: RecordLayout,
): WrittenList {
  const { label, at, whyNotResizable: fixedBecause } = table;
  const slots = slotsOf(elements);
  const brackets = new Map(
    elements.hasRows ? elements.lines.map((line) => [line.first, line.at.start]) : [],
  );
  const items: Item[] = [];
  let last: Item | undefined;
  for (let first = skip; first < slots.length && !last; first += length) {
    const own = slots.slice(first, first + length);
    const isEnd = end === undefined ? own.length === 1 && length > 1 : holds(own[0], end);
    const isRow =
      brackets.has(first) && (brackets.has(first + length) || first + length >= slots.length);
    const item = itemAt(elements, own, first, isRow ? brackets.get(first) : undefined);
    if (isEnd) last = item;
    else if (own.length === length && (isRow || brackets.size < 2 || length === 1))
      items.push(item);
    else {
      const has = elements.hasRows
        ? 'this row is no record'
        : `${counted(own.length, 'value')} are left over`;
      throw errorAt(
        elements.textPositionOf(first),
        `${label} is not records of ${counted(length, 'field')}: ${has}`,
      );
    }
  }
  if (end !== undefined && !last)
    throw errorAt(at, `${label} has no record that begins with the end mark ${end}`);
  const declared = elements.hasRows
    ? { each: 1, used: [...brackets.keys()].filter((first) => first < slots.length).length }
    : { each: length, used: slots.length };
  return {
    label,
    source: elements.source,
    header: slots.slice(0, skip),
    items,
    last,
    table,
    declared,
    whyNotResizable: fixedBecause,
  };
}
