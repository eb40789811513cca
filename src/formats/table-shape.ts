import { InputError } from '../base/errors.ts';
import type { Cell } from '../base/geometry.ts';
import { MAX_INPUT_BYTES, MAX_VALUE } from '../base/limits.ts';
import { counted } from '../base/words.ts';
import {
  checkGridSize,
  createCells,
  createGrid,
  type Grid,
  rowOf,
  valueCount,
} from '../level/grid.ts';
import { DEFAULT_SIZE } from '../level/level.ts';
import type { CellBits, Storage } from '../level/storage.ts';
import type { ReadOptions } from './format.ts';

/** The part of a `Storage` that a plain table has. */
export type TableLayout = Pick<Storage, 'bits' | 'skip' | 'stride' | 'lowBitsFirst'>;

/**
 * Where the cells lie among a table's elements. A cell smaller than an element shares it with its
 * neighbours, by default high bits first, and every row starts on a new element.
 */
export interface TableShape extends TableLayout {
  width: number;
  height: number;
  /** A byte, or the size of a cell if that is more, unless it is given. */
  elementBits?: number;
}

type CellSize = Pick<TableShape, 'bits' | 'elementBits'>;
type NumberList = Uint8Array | Uint16Array | Int32Array | Uint32Array;

export function cellsPerElement({ bits, elementBits = 8 }: CellSize): number {
  return bits < 8 ? elementBits / bits : 1;
}

/** How far up in its element a cell lies, which is the `index`th of `count` there. */
function shiftOf({ bits, lowBitsFirst }: TableLayout, index: number, count: number): number {
  return (lowBitsFirst ? index : count - 1 - index) * bits;
}

/** How many elements the cells of one row take up. */
export function rowElements(shape: CellSize & { width: number }): number {
  return Math.ceil(shape.width / cellsPerElement(shape));
}

/** The index of the element that holds a cell. */
export function elementAt(shape: TableShape, column: number, row: number): number {
  const { skip = 0, stride = rowElements(shape) } = shape;
  return skip + row * stride + Math.floor(column / cellsPerElement(shape));
}

/** The cells that an element holds: none in a header or in padding. */
export function cellsOfElement(shape: TableShape, element: number): Cell[] {
  const { skip = 0, stride = rowElements(shape) } = shape;
  const row = Math.floor((element - skip) / stride);
  const first = ((element - skip) % stride) * cellsPerElement(shape);
  const count = Math.min(cellsPerElement(shape), shape.width - first);
  if (row < 0 || row >= shape.height || count <= 0) return [];
  return Array.from({ length: count }, (_, index) => ({ column: first + index, row }));
}

/** How many elements there are up to and including the last cell. */
export function elementsNeeded(shape: TableShape): number {
  return elementAt(shape, shape.width - 1, shape.height - 1) + 1;
}

/** What a level keeps of a shape. */
export function layoutOf({ bits, skip, stride, lowBitsFirst }: TableLayout): TableLayout {
  const order = bits < 8 && lowBitsFirst && { lowBitsFirst };
  return { bits, ...(skip ? { skip } : {}), ...(stride ? { stride } : {}), ...order };
}

function inferWidth(available: number, options: ReadOptions & CellSize, unit: string): number {
  const { height, stride } = options;
  const perElement = cellsPerElement(options);
  if (stride !== undefined) return stride * perElement;
  if (height !== undefined && available % height === 0) return (available / height) * perElement;
  const usual = Object.values(DEFAULT_SIZE).find(
    ([width, rows]) => rowElements({ ...options, width }) * rows === available,
  );
  if (usual && height === undefined) return usual[0];
  const rows = height === undefined ? 'are neither 40x25 nor 10x20' : `do not make ${height} rows`;
  throw new InputError(
    `${counted(available, unit)} ${rows}, so the width is not known; --width gives it`,
  );
}

/** Completes the options for a table of `count` elements, which messages call by `unit`. */
export function shapeFor(
  count: number,
  options: ReadOptions & { elementBits?: number },
  unit = 'element',
): TableShape {
  const { bits = 8, skip = 0, elementBits } = options;
  const available = count - skip;
  if (count === 0) throw new InputError(`there are no ${unit}s`);
  if (available <= 0)
    throw new InputError(`a skip of ${skip} leaves none of ${counted(count, unit)}`);
  const width = options.width ?? inferWidth(available, { ...options, bits }, unit);
  const inRow = rowElements({ bits, elementBits, width });
  const stride = options.stride ?? inRow;
  if (stride < inRow) {
    throw new InputError(`a stride of ${stride} is less than a row of ${counted(inRow, unit)}`);
  }
  const height = options.height ?? Math.ceil(available / stride);
  const shape = { width, height, elementBits, ...layoutOf({ ...options, bits }) };
  const missing = elementsNeeded(shape) - count;
  if (missing > 0) {
    const wanted = options.height ? `${width}x${height} cells` : `whole rows of ${width} cells`;
    throw new InputError(`${counted(count, unit)} are ${missing} short of ${wanted}`);
  }
  checkGridSize(width, height);
  return shape;
}

/** An error in one element. A reader may catch it to say where that element is written. */
export class ElementError extends InputError {
  constructor(
    reason: string,
    readonly element: number,
  ) {
    super(reason);
  }
}

/** The index of the first element that a cell of `grid` cannot hold, if there is one. */
function fillGrid(grid: Grid, elements: ArrayLike<number>, shape: TableShape): number | undefined {
  const { width, height, bits } = shape;
  const perElement = cellsPerElement(shape);
  const values = valueCount(grid);
  for (let row = 0; row < height; row++) {
    const cells = rowOf(grid, row);
    const first = elementAt(shape, 0, row);
    if (perElement === 1 && elements instanceof Uint8Array) {
      cells.set(elements.subarray(first, first + width));
      continue;
    }
    for (let column = 0; perElement > 1 && column < width; column++) {
      const shift = shiftOf(shape, column % perElement, perElement);
      cells[column] = (elements[first + ((column / perElement) | 0)] >>> shift) & ((1 << bits) - 1);
    }
    for (let column = 0; perElement === 1 && column < width; column++) {
      const value = (cells[column] = elements[first + column]);
      if (value >= values || value < -values / 2) return first + column;
    }
  }
  return undefined;
}

/**
 * Cells are bytes unless one needs 16 bits. A negative element is taken as two's complement, so -1
 * is 0xFF, or 0xFFFF among wide cells.
 */
export function cellsFromTable(elements: ArrayLike<number>, shape: TableShape): Grid {
  let misfit = 0;
  for (const values of shape.bits > 8 ? [0x100, MAX_VALUE + 1] : [0x100]) {
    const grid = createGrid(shape.width, shape.height, 0, values);
    const found = fillGrid(grid, elements, shape);
    if (found === undefined) return grid;
    misfit = found;
  }
  const [{ column, row }] = cellsOfElement(shape, misfit);
  const size = shape.bits > 8 ? '16 bits' : 'a byte';
  const reason = `${elements[misfit]} at column ${column}, row ${row} does not fit ${size}`;
  throw new ElementError(reason, misfit);
}

export function checkCellsFit(grid: Grid, bits: CellBits): void {
  const { cells, width } = grid;
  if (2 ** bits >= valueCount(grid)) return;
  for (let index = 0; index < cells.length; index++) {
    if (cells[index] >> bits === 0) continue;
    const where = `column ${index % width}, row ${Math.floor(index / width)}`;
    throw new InputError(
      `${cells[index]} at ${where} does not fit ${counted(bits, 'bit')} a cell: use a larger cell size`,
    );
  }
}

/** Writes the cells into `elements`, and leaves the header, padding and spare bits as they are. */
export function cellsIntoTable(
  elements: NumberList,
  grid: Grid,
  layout: TableLayout & CellSize,
): void {
  const { width, height } = grid;
  const { bits } = layout;
  const shape = { ...layout, width, height };
  checkCellsFit(grid, bits);
  const perElement = cellsPerElement(layout);
  for (let row = 0; row < height; row++) {
    const cells = rowOf(grid, row);
    const first = elementAt(shape, 0, row);
    if (perElement === 1) elements.set(cells, first);
    for (let column = 0; perElement > 1 && column < width; column++) {
      const index = first + ((column / perElement) | 0);
      const shift = shiftOf(layout, column % perElement, perElement);
      const others = elements[index] & ~(((1 << bits) - 1) << shift);
      elements[index] = (others | (cells[column] << shift)) >>> 0;
    }
  }
}

/** A fresh table as a grid of its elements, one row a row, with zeros for padding. */
export function tableOf(
  grid: Grid,
  { bits, stride, lowBitsFirst }: Omit<TableLayout, 'skip'>,
): Grid {
  const inRow = rowElements({ bits, width: grid.width });
  const width = stride ?? inRow;
  if (width < inRow) {
    throw new InputError(`a stride of ${width} is less than a row of ${counted(inRow, 'element')}`);
  }
  if (width * grid.height * Math.max(1, bits / 8) > MAX_INPUT_BYTES) {
    throw new InputError(`a stride of ${width} makes a table of more than 64 MiB`);
  }
  if (2 ** bits >= valueCount(grid) && width === inRow) return grid;
  const cells = createCells(width * grid.height, Math.min(2 ** bits, valueCount(grid)));
  cellsIntoTable(cells, grid, { bits, stride: width, lowBitsFirst });
  return { width, height: grid.height, cells };
}
