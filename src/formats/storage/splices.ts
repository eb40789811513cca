import { InputError } from '../../base/errors.ts';
import { hex } from '../../base/numbers.ts';
import type { Grid } from '../../level/grid.ts';
import { cellsIntoTable, elementsNeeded, rowElements } from '../table-shape.ts';
import { headerFor } from './header.ts';
import type { Mapping } from './mapping.ts';
import { freeTag, packRuns, type Unpacked, usedLength } from './pack.ts';
import { type Packing, packingFor } from './packings.ts';
import { groupRows, isSameRow, rowsNamed, SharedRowsError } from './shared-rows.ts';
import type { Range, Strip } from './strips.ts';

/** Elements to put in place of those in a range. */
export interface Splice extends Range {
  values: number[];
  /** Which of `values` start a row. */
  breaks?: number[];
  /** It is at the start of its row, so what it adds belongs with the element after it. */
  leads?: boolean;
}

export function lengthChange(splices: Splice[]): number {
  return splices.reduce((sum, { start, end, values }) => sum + values.length - (end - start), 0);
}

/** The elements with the splices made, which are in order, in an array that `create` gives. */
export function applySplices<Values extends { [index: number]: number }>(
  elements: ArrayLike<number>,
  splices: Splice[],
  create: (length: number) => Values,
): Values {
  const result = create(elements.length + lengthChange(splices));
  let [from, to] = [0, 0];
  for (const { start, end, values } of splices) {
    while (from < start) result[to++] = elements[from++];
    for (const value of values) result[to++] = value;
    from = end;
  }
  while (from < elements.length) result[to++] = elements[from++];
  return result;
}

/** Works out the least that must change in a stored table for it to hold a grid. */
class Splicer {
  readonly splices: Splice[] = [];
  readonly notes: string[] = [];
  readonly #values: Uint32Array;
  readonly #rowLength: number;
  readonly #isResized: boolean;
  readonly #packing: Packing;
  readonly #tag?: number;

  constructor(
    readonly mapping: Mapping,
    readonly grid: Grid,
  ) {
    const { shape, reader, options } = mapping;
    const sized = { ...shape, width: grid.width, height: grid.height };
    this.#isResized = grid.width !== shape.width || grid.height !== shape.height;
    if (this.#isResized) this.#checkResizable();
    this.#rowLength = shape.stride ?? rowElements(sized);
    this.#values = this.#isResized ? new Uint32Array(elementsNeeded(sized)) : mapping.unpack();
    cellsIntoTable(this.#values, grid, shape);
    const isTagPainted = reader.tag !== undefined && this.#values.includes(reader.tag);
    this.#tag = isTagPainted ? freeTag(this.#values, options, reader.largest) : reader.tag;
    this.#packing = packingFor(options, reader.largest, this.#tag);
    if (isTagPainted) this.#changeTag();
    if (mapping.isByRow) this.#rows();
    else this.#all();
    this.#header();
  }

  #checkResizable(): void {
    const { shape, strips, stored, options, isByRow } = this.mapping;
    const { width, height } = this.grid;
    const because =
      (options.stride && 'its rows have a stride') ||
      (!isByRow && strips[0].count > elementsNeeded(shape) && 'more is packed after its cells') ||
      (stored.rows && height !== shape.height && 'each of its rows lies by itself');
    if (!because) return;
    throw new InputError(
      `it is ${shape.width}x${shape.height} and cannot be made ${width}x${height}: ${because}`,
    );
  }

  #changeTag(): void {
    const { reader, start, length, stored } = this.mapping;
    const tag = this.#tag!;
    this.#add({ start, end: start + 1 }, [tag]);
    const last = length - 2;
    if (stored.values[last] === reader.tag && stored.values[last + 1] === 0)
      this.#add({ start: last, end: last + 1 }, [tag]);
    else if (this.mapping.options.end === undefined)
      throw new InputError(`${hex(reader.tag!)} cannot be stored: it is the tag`);
    this.notes.push(`${hex(reader.tag!)} was the tag and is now a cell, so the tag is ${hex(tag)}`);
  }

  #all(): void {
    const { mapping } = this;
    const { reader, strips, shape } = mapping;
    const pitch = shape.stride ?? mapping.rowLength;
    let keepsRows = true;
    // A game whose runs all stop with their rows may count on that.
    reader.walk(strips[0], ({ count }, at) => !(keepsRows = (at % pitch) + count <= pitch));
    const stretch = { ...this.#stretch(0, this.#values.length), keepsRows };
    if (!this.#isResized)
      stretch.to = Math.max(strips[0].count, usedLength(stretch, mapping.emptyElement));
    this.#strip(strips[0], stretch);
  }

  #rows(): void {
    const { mapping, grid } = this;
    const { strips, options, stored } = mapping;
    const { rowEnd } = options;
    const rows = this.#rowStretches();
    const kept = strips.slice(0, grid.height);
    const groups = stored.rows ? groupRows(kept.map(({ start }) => start)) : undefined;
    for (const [row, ...others] of groups ?? kept.map((_, index) => [index])) {
      if (others.some((other) => !isSameRow(grid, row, grid, other)))
        throw new SharedRowsError(row, rowsNamed(others));
      this.#strip(strips[row], rows[row]);
    }
    const last = strips.at(-1)!;
    // The last row may end with the table, and have no mark of its own.
    const edge = last.stop === 'row-end' ? 'next' : 'end';
    const added: Splice = { start: kept.at(-1)![edge], end: last[edge], values: [], breaks: [] };
    for (const row of rows.slice(strips.length)) {
      if (rowEnd !== undefined && edge === 'end') added.values.push(rowEnd);
      added.breaks!.push(added.values.length);
      packRuns(this.#packing, row, added.values);
      if (rowEnd !== undefined && edge === 'next') added.values.push(rowEnd);
    }
    if (grid.height === strips.length) return;
    // What is cut from the last row that stays is one change with the rows after it.
    const before = this.splices.at(-1)?.end === added.start ? this.splices.pop() : undefined;
    const { start, values, leads } = before ?? { start: added.start, values: [] as number[] };
    const breaks = added.breaks!.map((index) => values.length + index);
    this.splices.push({
      start,
      end: added.end,
      values: values.concat(added.values),
      breaks,
      leads,
    });
  }

  /** A short row grows only as far as it must. */
  #rowStretches(): Unpacked[] {
    const { mapping, grid } = this;
    const { strips, stored, options, emptyElement } = mapping;
    const length = this.#rowLength;
    const rows = Array.from({ length: grid.height }, (_, row) =>
      this.#stretch(row * length, (row + 1) * length),
    );
    const endsEachRow = stored.rows !== undefined || options.rowEnd !== undefined;
    if (!mapping.isRagged || (this.#isResized && !endsEachRow)) return rows;
    const used = rows.map((row) => usedLength(row, emptyElement));
    const lastUsed = used.findLastIndex((count) => count > 0);
    const counts = used.map((count, row) => {
      if (!endsEachRow && row < lastUsed) return length;
      // A last row of nothing would not be there.
      const least = this.#isResized && row === grid.height - 1 ? 1 : 0;
      return Math.max(count, least, Math.min(length, strips[row]?.count ?? 0));
    });
    // The longest row gives the width.
    if (this.#isResized && !counts.includes(length)) counts[0] = length;
    return rows.map((row, index) => ({ ...row, to: row.from + counts[index] }));
  }

  #stretch(from: number, to: number): Unpacked {
    return { values: this.#values, from, to, rowLength: this.#rowLength };
  }

  /** Packs again each run that has changed, with any neighbour that it now joins. */
  #strip(strip: Strip, stretch: Unpacked): void {
    const { reader, options } = this.mapping;
    const { values, from, to, rowLength, keepsRows } = stretch;
    const isRowStart = (at: number) => keepsRows && at % rowLength === 0;
    const joinsAt = (at: number) =>
      options.packed && at > from && at < to && values[at - 1] === values[at] && !isRowStart(at);
    /** The runs so far that are to be packed again, from the element `start` and the value `first`. */
    let open: { start: number; first: number } | undefined;
    let previous = NaN;
    const close = (end: number, last: number) => {
      const part = { ...stretch, from: open!.first, to: Math.min(last, to) };
      this.#add({ start: open!.start, end }, packRuns(this.#packing, part), strip.start);
      open = undefined;
    };
    reader.walk(strip, ({ value, count, start, end }, position) => {
      const [first, last] = [from + position, from + position + count];
      let isChanged = last > to;
      for (let at = first; at < last && !isChanged; at++) isChanged = values[at] !== value;
      isChanged ||= this.#isResized && Boolean(keepsRows);
      const next = end < strip.end ? this.#valueAt(end, strip) : NaN;
      const joins = (joinsAt(first) && previous !== value) || (joinsAt(last) && next !== value);
      previous = value;
      if (isChanged || joins) return void (open ??= { start, first });
      if (open) close(start, first);
      if (this.#tag === reader.tag) return;
      for (let at = start + 1; at < end; at += 2)
        this.#add({ start: at, end: at + 1 }, [this.#tag!]);
    });
    if (from + strip.count < to) open ??= { start: strip.end, first: from + strip.count };
    if (open) close(strip.end, to);
  }

  readonly #peeked = { value: 0, count: 0, start: 0, end: 0 };

  #valueAt(start: number, strip: Strip): number {
    const { packing, elements } = this.mapping.reader;
    this.#peeked.start = start;
    packing.read(elements, this.#peeked, strip.end);
    return this.#peeked.value;
  }

  #header(): void {
    const { options, start, length, stored, reader } = this.mapping;
    const { header = [], skip = 0 } = options;
    const stated = { ...this.grid, length: length - start + lengthChange(this.splices) };
    const old = (index: number) => stored.values[skip + index];
    const largest = stored.largestInHeader ?? reader.largest;
    this.#add({ start: skip, end: start }, headerFor(header, stated, largest, old));
  }

  /** Leaves out the whole runs at either end that stay as they are. */
  #add({ start, end }: Range, values: number[], rowStart?: number): void {
    const old = this.mapping.stored.values;
    const { unit } = this.#packing;
    const room = Math.min(end - start, values.length);
    let [head, tail] = [0, 0];
    while (head < room && old[start + head] === values[head]) head++;
    if (head === values.length && head === end - start) return;
    head -= head % unit;
    while (tail < room - head && old[end - 1 - tail] === values[values.length - 1 - tail]) tail++;
    tail -= tail % unit;
    const changed = values.slice(head, values.length - tail);
    this.splices.push({
      start: start + head,
      end: end - tail,
      values: changed,
      leads: start + head === rowStart,
    });
  }
}

/** What makes the table hold `grid`, in order. Runs and rows that were not painted stay as they are. */
export function splicesFor(mapping: Mapping, grid: Grid): { splices: Splice[]; notes: string[] } {
  const { splices, notes } = new Splicer(mapping, grid);
  splices.sort((one, other) => one.start - other.start || one.end - other.end);
  if (splices.some(({ start }, index) => start < (splices[index - 1]?.end ?? 0)))
    throw new InputError('its rows overlap, so this would have to be changed in two ways at once');
  return { splices, notes };
}
