import { joinBytes } from '../../base/bytes.ts';
import { InputError } from '../../base/errors.ts';
import type { Cell } from '../../base/geometry.ts';
import type { Grid } from '../../level/grid.ts';
import {
  type CellBits,
  isPlain,
  isRearranged,
  type Storage,
  storageIn,
} from '../../level/storage.ts';
import type { ReadOptions } from '../format.ts';
import {
  cellsFromTable,
  cellsIntoTable,
  cellsOfElement,
  elementAt,
  ElementError,
  elementsNeeded,
  layoutOf,
  shapeFor,
  tableOf,
} from '../table-shape.ts';
import {
  levelCells,
  levelGrid,
  levelOptions,
  levelSize,
  tableCell,
  tableGrid,
  tableOptions,
} from './arrangement.ts';
import { Mapping, type StoredElements } from './mapping.ts';
import { packGrid } from './pack.ts';
import { applySplices, splicesFor } from './splices.ts';

/** A table as it lies in a raw file or in a game's memory. Offsets count bytes from its start. */
export interface StoredBytes {
  readonly width: number;
  readonly height: number;
  readonly storage: Storage;
  /** To the last cell or mark, from the first byte given. */
  readonly byteLength: number;
  grid(): Grid;
  /** Of the element that holds a cell's value. Undefined past the end of a short row. */
  offsetOf(cell: Cell): number | undefined;
  /** The cells that a byte has a part in: none for a header or a mark, and several for a run. */
  cellsAt(offset: number): Cell[];
  /** A cell, and those that are stored as one with it: in a mirror, or behind the same pointer. */
  imagesOf(cell: Cell): Cell[];
  /**
   * What takes the place of the table's `byteLength` bytes for it to hold `grid`. Bare rows keep
   * their size, and any other form may come out longer or shorter. `notes` is added to.
   */
  bytesWith(grid: Grid, notes?: string[]): Uint8Array;
}

/** What only a table's source, or a game built from it, can say of its bytes. */
export interface Declared {
  /** In bytes. `skip` counts such elements, and cells of under 8 bits share one. */
  elementSize?: number;
  /** Where its row pointers point, as offsets. */
  rowStarts?: number[];
}

type ElementBits = StoredElements['elementBits'];

const UNITS: Partial<Record<CellBits, string>> = { 16: 'word', 32: 'double word' };

export const unitOf = (bits: CellBits) => UNITS[bits] ?? 'byte';
export const elementSize = (bits: CellBits) => Math.max(1, bits / 8);

/** Typed arrays are little-endian on every machine that Electron runs on. */
const arrayFor = (bits: CellBits) =>
  bits === 32 ? Uint32Array : bits === 16 ? Uint16Array : Uint8Array;

/** The whole elements among `bytes`. */
export function elementsIn(bytes: Uint8Array, bits: CellBits) {
  const size = elementSize(bits);
  const { buffer, byteOffset } = bytes.byteOffset % size === 0 ? bytes : new Uint8Array(bytes);
  return new (arrayFor(bits))(buffer as ArrayBuffer, byteOffset, Math.floor(bytes.length / size));
}

function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

/** `unitBits` is the size of the elements that `options` count. */
function mapPlain(bytes: Uint8Array, options: ReadOptions, unitBits: ElementBits): StoredBytes {
  const [elements, size] = [elementsIn(bytes, unitBits), unitBits / 8];
  const shape = shapeFor(elements.length, { ...options, elementBits: unitBits }, unitOf(unitBits));
  const { width, height } = shape;
  const length = Math.min(
    elements.length,
    Math.max(elementsNeeded(shape), elementAt(shape, 0, height)),
  );
  return {
    width,
    height,
    storage: layoutOf(shape),
    byteLength: length * size,
    grid: () => cellsFromTable(elements, shape),
    offsetOf: ({ column, row }) => elementAt(shape, column, row) * size,
    imagesOf: (cell) => [cell],
    cellsAt: (offset) => cellsOfElement(shape, Math.floor(offset / size)),
    bytesWith(grid) {
      if (grid.width !== width || grid.height !== height)
        throw new InputError(`the table is ${width}x${height}, not ${grid.width}x${grid.height}`);
      const copy = elements.slice(0, length);
      cellsIntoTable(copy, grid, shape);
      return bytesOf(copy);
    },
  };
}

/** Says at which byte an element's fault lies. */
function atOffset<Result>(size: number, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof ElementError)) throw error;
    throw new InputError(`at byte ${error.element * size}: ${error.reason}`);
  }
}

/** A table with a header, marks, runs or row pointers. */
function mapMarked(
  bytes: Uint8Array,
  options: ReadOptions,
  elementBits: ElementBits,
  rowStarts?: number[],
): StoredBytes {
  if (options.rowPointers && !rowStarts)
    throw new InputError('row pointers are found by their labels, which only source has');
  const [values, size] = [elementsIn(bytes, elementBits), elementBits / 8];
  if (rowStarts?.some((start) => start % size !== 0))
    throw new InputError(`its rows do not lie a whole number of ${unitOf(elementBits)}s apart`);
  const rows = rowStarts?.map((start) => ({ start: start / size, end: values.length }));
  const mapping = atOffset(size, () => new Mapping({ values, elementBits, rows }, options));
  const length = rows ? Math.max(...mapping.strips.map(({ next }) => next)) : mapping.length;
  return {
    width: mapping.shape.width,
    height: mapping.shape.height,
    storage: mapping.storage,
    byteLength: length * size,
    grid: () => atOffset(size, () => mapping.grid()),
    offsetOf(cell) {
      const element = mapping.elementOf(cell);
      return element && element * size;
    },
    imagesOf: (cell) =>
      rowStarts?.flatMap((start, row) =>
        start === rowStarts[cell.row] ? { ...cell, row } : [],
      ) ?? [cell],
    cellsAt: (offset) => mapping.cellsAt(Math.floor(offset / size)),
    bytesWith(grid, notes) {
      const change = splicesFor(mapping, grid);
      if (rows && change.splices.some((each) => each.values.length !== each.end - each.start))
        throw new InputError('a row would change its length, and move those after it');
      notes?.push(...change.notes);
      const create = (count: number) => new (arrayFor(elementBits))(count);
      return bytesOf(applySplices(values.subarray(0, length), change.splices, create));
    },
  };
}

/** `table` as it is seen from the start of the bytes that come before it. */
function behind(before: Uint8Array, table: StoredBytes, skip: number): StoredBytes {
  return {
    ...table,
    storage: { ...table.storage, skip },
    byteLength: before.length + table.byteLength,
    offsetOf(cell) {
      const offset = table.offsetOf(cell);
      return offset === undefined ? undefined : before.length + offset;
    },
    cellsAt: (offset) => (offset < before.length ? [] : table.cellsAt(offset - before.length)),
    bytesWith: (grid, notes) => joinBytes([before, table.bytesWith(grid, notes)]),
  };
}

/** `table`, which was read with `tableOptions`, as the level that `options` make of it. */
function rearranged(table: StoredBytes, options: ReadOptions): StoredBytes {
  if (!isRearranged(options)) return table;
  const size = levelSize(table, options);
  const inLevel = (cell: Cell) => levelCells(cell, options, size);
  return {
    ...size,
    storage: storageIn(levelOptions(table.storage, options, size)),
    byteLength: table.byteLength,
    grid: () => levelGrid(table.grid(), options),
    offsetOf: (cell) => table.offsetOf(tableCell(cell, options, size)),
    cellsAt: (offset) => table.cellsAt(offset).flatMap(inLevel),
    imagesOf: (cell) => table.imagesOf(tableCell(cell, options, size)).flatMap(inLevel),
    bytesWith: (grid, notes) => table.bytesWith(tableGrid(grid, options), notes),
  };
}

/** Finds the table at the start of `bytes`. */
export function mapBytes(
  bytes: Uint8Array,
  options: ReadOptions,
  declared: Declared = {},
): StoredBytes {
  if (isRearranged(options))
    return rearranged(mapBytes(bytes, tableOptions(options), declared), options);
  const { bits = 8, skip = 0 } = options;
  const { rowStarts, elementSize: size = elementSize(bits) } = declared;
  const unitBits = Math.min(32, bits < 8 ? 8 * size : bits) as ElementBits;
  if (skip > 0 && unitBits !== 8 * size) {
    const table = mapBytes(bytes.subarray(skip * size), { ...options, skip: 0 }, declared);
    return behind(bytes.subarray(0, skip * size), table, skip);
  }
  return isPlain(options) && !rowStarts
    ? mapPlain(bytes, options, unitBits)
    : mapMarked(bytes, options, unitBits, rowStarts);
}

/** Sets a cell so that the table can still hold the grid. */
export function paintStored(
  grid: Grid,
  table: Pick<StoredBytes, 'imagesOf'>,
  cell: Cell,
  value: number,
): void {
  for (const { column, row } of table.imagesOf(cell)) grid.cells[row * grid.width + column] = value;
}

/** A fresh table. */
export function bytesFor(grid: Grid, storage: Storage): Uint8Array {
  const elements = isPlain(storage)
    ? tableOf(grid, storage).cells
    : packGrid(grid, storage).elements;
  return bytesOf(new (arrayFor(storage.bits))(elements));
}
