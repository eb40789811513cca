import { attempt, InputError } from '../../../base/errors.ts';
import { MAX_SIDE } from '../../../base/limits.ts';
import { emptyFor } from '../../empty-cells.ts';
import type { ReadOptions } from '../../format.ts';
import type { Range } from '../../storage/strips.ts';
import { rowsOf } from '../rows.ts';
import { errorAt, type SourceText } from '../syntax/source-text.ts';
import { elementsOf, readInto, type Table } from '../table.ts';
import { textRows } from '../text-rows.ts';
import type { Addresses } from './pointers.ts';
import { type Part, StoredRows } from './stored-rows.ts';

/** A table with a header, marks or runs. It runs on past a label if it has not ended by then. */
export function openStored(table: Table, source: SourceText, options: ReadOptions): StoredRows {
  const part: Part = { tables: [table], elements: elementsOf(table, source), base: 0 };
  const open = () =>
    attempt(() => new StoredRows({ table, parts: [part] }, options, emptyFor(options)));
  const first = open();
  const { end, packed, height, header } = options;
  const endsItself = end !== undefined || packed === 'tag' || height || header?.includes('height');
  let opened = first;
  for (let { next } = table; opened instanceof InputError && endsItself && next; opened = open()) {
    if (part.elements.error) break;
    // Each try reads it all again, so after the first few it takes many labels at a time.
    for (let more = part.tables.length >> 4; next && more >= 0; next = next.next, more--) {
      part.tables.push(next);
      if (readInto(part.elements, next).error) break;
    }
  }
  if (opened instanceof InputError) throw first;
  return opened;
}

/** Lines or strings of different lengths, each of which is a row. */
export function openRagged(table: Table, source: SourceText, options: ReadOptions): StoredRows {
  const elements = elementsOf(table, source);
  let next = 0;
  const rows =
    textRows(elements)?.rows.map(({ first, length }) => ({ start: first, end: first + length })) ??
    rowsOf(elements).map(({ length }) => ({ start: next, end: (next += length) }));
  const isText = elements.hasRows || elements.notations.some(({ inString }) => inString);
  const { width } = options;
  // With a width, the lines of a flat list of numbers need not be rows at all.
  if (width && (!isText || rows.some(({ start, end }) => end - start > width)))
    throw errorAt(table.at, `the lines of ${table.label} are not rows of at most ${width}`);
  return new StoredRows({ table, parts: [{ tables: [table], elements, base: 0 }], rows }, options);
}

/** Rows that `lists` point to: one table of addresses, or those of the low and the high bytes. */
export function openPointed(
  lists: Table[],
  addresses: Addresses,
  source: SourceText,
  options: ReadOptions,
): StoredRows {
  const pointers = addresses.rowsIn(lists).slice(0, options.height);
  if (pointers.length > MAX_SIDE)
    throw errorAt(lists[0].at, `a level has at most ${MAX_SIDE} rows`);
  const labels = [...new Set(pointers.map(([{ table }]) => table))];
  const parts: Part[] = [];
  const partOf = new Map<Table, Part>();
  /** By where the data starts, since two labels may stand for the same. */
  const known = new Map<unknown, Part>();
  let base = 0;
  for (const table of labels) {
    const elements = elementsOf(table, source, MAX_SIDE ** 2 - base);
    if (elements.count === 0)
      throw elements.error ?? errorAt(table.at, `${table.label} holds no values`);
    const { at } = elements.lines[0];
    const key = elements.groups.length > 0 ? table.fill : `${at.source.name}:${at.start}`;
    if (!known.has(key)) {
      known.set(key, parts[parts.push({ tables: [table], elements, base }) - 1]);
      // With a gap, the end of one part is not the start of the next. A cell may be four elements.
      base += (elements.count + 7) & ~3;
    }
    partOf.set(table, known.get(key)!);
  }
  const starts = pointers.map(([{ name, table, offset }]) => {
    const { elements, base } = partOf.get(table)!;
    const isAssembly = table.symbols.dialects[0].family === 'assembly';
    const index = offset / (isAssembly ? elements.notationAt(0).size || 1 : 1);
    if (Number.isInteger(index) && index >= 0 && index < elements.count) return base + index;
    throw (
      elements.error ?? errorAt(name, `this is not the address of an element of ${table.label}`)
    );
  });
  const knowsEnds = (options.width ?? options.rowEnd ?? options.end) !== undefined;
  const sorted = [...new Set(starts)].sort((one, other) => one - other);
  const following = new Map(sorted.map((start, index) => [start, sorted[index + 1]]));
  const rows = pointers.map(([{ table }], row): Range => {
    const { elements, base } = partOf.get(table)!;
    if (elements.error && !knowsEnds) throw elements.error;
    const next = knowsEnds ? undefined : following.get(starts[row]);
    return { start: starts[row], end: Math.min(base + elements.count, next ?? Infinity) };
  });
  const text = { table: lists[0], parts, rows, pointers, lists };
  const rowPointers = lists.map(({ label }) => label);
  return new StoredRows(text, { ...options, rowPointers }, emptyFor(options));
}
