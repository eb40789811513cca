import { InputError } from '../../base/errors.ts';
import { hex } from '../../base/numbers.ts';
import type { Grid } from '../../level/grid.ts';
import type { Storage } from '../../level/storage.ts';
import { tableOf } from '../table-shape.ts';
import { tableGrid, tableOptions } from './arrangement.ts';
import { headerFor } from './header.ts';
import { type Packing, packingFor } from './packings.ts';

/** Values of a plain table to be packed: those from `from` to `to`, where a row has `rowLength`. */
export interface Unpacked {
  values: ArrayLike<number>;
  from: number;
  to: number;
  rowLength: number;
  /** No run goes on into the next row. */
  keepsRows?: boolean;
}

export function packRuns(packing: Packing, stretch: Unpacked, out: number[] = []): number[] {
  const { values, to, rowLength, keepsRows } = stretch;
  for (let at = stretch.from; at < to;) {
    const value = values[at];
    const limit = keepsRows ? Math.min(to, at - (at % rowLength) + rowLength) : to;
    let end = at + 1;
    while (end < limit && values[end] === value) end++;
    let problem = packing.refuses(value);
    while (at < end && !problem) {
      const taken = packing.write(value, end - at, out);
      if (taken === 0) problem = 'a run of one would be read as a mark';
      at += taken;
    }
    if (!problem) continue;
    const where = `column ${at % rowLength}, row ${Math.floor(at / rowLength)}`;
    throw new InputError(`${hex(value)} at ${where} cannot be stored: ${problem}`);
  }
  return out;
}

/** The lowest element that is neither a value nor a mark. */
export function freeTag(values: ArrayLike<number>, storage: Partial<Storage>, largest: number) {
  const isTaken = new Uint8Array(largest + 1);
  for (let index = 0; index < values.length; index++) isTaken[values[index]] = 1;
  const tag = isTaken.findIndex(
    (taken, at) => !taken && at !== storage.rowEnd && at !== storage.end,
  );
  if (tag < 0) throw new InputError('the level uses every value, which leaves none for the tag');
  return tag;
}

/** How long a row is without the `empty` values at its end. */
export function usedLength({ values, from, to }: Unpacked, empty?: number): number {
  while (to > from && values[to - 1] === empty) to--;
  return to - from;
}

export interface Packed {
  elements: number[];
  /** The index after the header, and after each row that ends with a run. */
  breaks: number[];
}

/** A fresh table. With `storage.empty`, a row that has a mark stops after its last other cell. */
export function packGrid(grid: Grid, storage: Storage): Packed {
  const { header = [], packed, rowEnd, end, bits } = storage;
  const largest = bits > 8 ? 0xffff : 0xff;
  const mark = [rowEnd, end].find((each) => each !== undefined && each > largest);
  if (mark) throw new InputError(`the mark ${hex(mark)} does not fit a byte`);
  const { cells: values, width: rowLength, height } = tableOf(grid, storage);
  const tag = packed === 'tag' ? freeTag(values, storage, largest) : undefined;
  const packing = packingFor(storage, largest, tag);
  const elements = [...header.map(() => 0), ...(tag === undefined ? [] : [tag])];
  const breaks = header.length > 0 ? [header.length] : [];
  const isByRow = !packed || rowEnd !== undefined || storage.rowPointers;
  for (let row = 0; row < (isByRow ? height : 1); row++) {
    const from = row * rowLength;
    const stretch = { values, from, to: isByRow ? from + rowLength : values.length, rowLength };
    if (rowEnd !== undefined) stretch.to = from + usedLength(stretch, storage.empty);
    packRuns(packing, stretch, elements);
    if (rowEnd !== undefined) elements.push(rowEnd);
    if (isByRow) breaks.push(elements.length);
  }
  if (tag !== undefined) elements.push(tag, 0);
  else if (end !== undefined) elements.push(end);
  const stated = { width: grid.width, height, length: elements.length - header.length };
  headerFor(header, stated, largest).forEach((value, index) => (elements[index] = value));
  return { elements, breaks };
}

/** How many bytes a level takes in its stored form. Rows that pointers could share count once. */
export function packedBytes(grid: Grid, storage: Storage): number {
  const { elements, breaks } = packGrid(tableGrid(grid, storage), tableOptions(storage));
  const rows =
    storage.rowPointers && breaks.map((end, row) => elements.slice(breaks[row - 1], end));
  const distinct = rows && [...new Map(rows.map((row) => [row.join(), row])).values()].flat();
  return (distinct ?? elements).length * Math.max(1, storage.bits / 8);
}
