import { InputError } from '../level/errors.ts';
import { checkGridSize, createGrid, type Grid, rowOf } from '../level/grid.ts';
import { DEFAULT_SIZE } from '../level/level.ts';
import { MAX_INPUT_BYTES } from '../level/limits.ts';
import { counted } from '../level/numbers.ts';
import type { CellBits, TableLayout } from '../level/table-layout.ts';
import type { ReadOptions } from './format.ts';

/**
 * Where the cells lie among a table's elements. A cell smaller than an element shares it with its
 * neighbours, high bits first, and every row starts on a new element.
 */
export interface TableShape extends TableLayout {
  width: number;
  height: number;
  /** A byte, or the size of a cell if that is more, unless it is given. */
  elementBits?: number;
}

type Packing = Pick<TableShape, 'bits' | 'elementBits'>;
type Elements = { [index: number]: number; length: number };

export function cellsPerElement({ bits, elementBits = 8 }: Packing): number {
  return Math.max(1, elementBits / bits);
}

/** How many elements the cells of one row take up. */
export function rowElements(shape: Packing & { width: number }): number {
  return Math.ceil(shape.width / cellsPerElement(shape));
}

/** The index of the element that holds a cell. */
export function elementAt(shape: TableShape, column: number, row: number): number {
  const { skip = 0, stride = rowElements(shape) } = shape;
  return skip + row * stride + Math.floor(column / cellsPerElement(shape));
}

/** How many elements there are up to and including the last cell. */
export function elementsNeeded(shape: TableShape): number {
  return elementAt(shape, shape.width - 1, shape.height - 1) + 1;
}

/** What a level keeps of a shape. */
export function layoutOf({ bits, skip, stride }: TableLayout): TableLayout {
  return { bits, ...(skip ? { skip } : {}), ...(stride ? { stride } : {}) };
}

function inferWidth(available: number, options: ReadOptions & Packing, unit: string): number {
  const { height, stride } = options;
  const perElement = cellsPerElement(options);
  if (stride !== undefined) return stride * perElement;
  if (height !== undefined && available % height === 0) return (available / height) * perElement;
  const usual = Object.values(DEFAULT_SIZE).find(
    ([width, rows]) => rowElements({ ...options, width }) * rows === available,
  );
  if (usual && height === undefined) return usual[0];
  const rows = height === undefined ? 'are neither 40x25 nor 10x20' : `do not make ${height} rows`;
  throw new InputError(`${counted(available, unit)} ${rows}: give the row length with --width`);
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
  if (available <= 0) throw new InputError(`--skip ${skip} leaves none of ${counted(count, unit)}`);
  const width = options.width ?? inferWidth(available, { ...options, bits }, unit);
  const inRow = rowElements({ bits, elementBits, width });
  const stride = options.stride ?? inRow;
  if (stride < inRow) {
    throw new InputError(`--stride ${stride} is less than a row of ${counted(inRow, unit)}`);
  }
  const height = options.height ?? Math.ceil(available / stride);
  const shape = { width, height, elementBits, ...layoutOf({ bits, skip, stride: options.stride }) };
  const missing = elementsNeeded(shape) - count;
  if (missing > 0) {
    const wanted = options.height ? `${width}x${height} cells` : `whole rows of ${width} cells`;
    throw new InputError(`${counted(count, unit)} are ${missing} short of ${wanted}`);
  }
  checkGridSize(width, height);
  return shape;
}

/** A cell whose value does not fit. A reader may catch it to say where that element is written. */
export class CellRangeError extends InputError {
  constructor(
    reason: string,
    readonly element: number,
  ) {
    super(reason);
  }
}

/** A negative element is taken as two's complement, so -1 is 0xFF. */
export function cellsFromTable(elements: ArrayLike<number>, shape: TableShape): Grid {
  const { width, height, bits } = shape;
  const grid = createGrid(width, height);
  const perElement = cellsPerElement(shape);
  for (let row = 0; row < height; row++) {
    const cells = rowOf(grid, row);
    const first = elementAt(shape, 0, row);
    for (let column = 0; perElement > 1 && column < width; column++) {
      const shift = (perElement - 1 - (column % perElement)) * bits;
      cells[column] = (elements[first + ((column / perElement) | 0)] >>> shift) & ((1 << bits) - 1);
    }
    for (let column = 0; perElement === 1 && column < width; column++) {
      const value = (cells[column] = elements[first + column]);
      if (value >= -128 && value <= 255) continue;
      const reason = `${value} at column ${column}, row ${row} does not fit a byte`;
      throw new CellRangeError(reason, first + column);
    }
  }
  return grid;
}

function checkCellsFit({ cells, width }: Grid, bits: CellBits): void {
  for (let index = 0; bits < 8 && index < cells.length; index++) {
    if (cells[index] >> bits === 0) continue;
    const where = `column ${index % width}, row ${Math.floor(index / width)}`;
    throw new InputError(
      `${cells[index]} at ${where} does not fit ${counted(bits, 'bit')} a cell: use a larger cell size`,
    );
  }
}

/** Writes the cells into `elements`, and leaves the header, padding and spare bits as they are. */
export function cellsIntoTable(
  elements: Elements,
  grid: Grid,
  layout: TableLayout & Packing,
): void {
  const { width, height } = grid;
  const { bits } = layout;
  checkCellsFit(grid, bits);
  const perElement = cellsPerElement(layout);
  for (let row = 0; row < height; row++) {
    const cells = rowOf(grid, row);
    const first = elementAt({ ...layout, width, height }, 0, row);
    for (let column = 0; perElement === 1 && column < width; column++) {
      elements[first + column] = cells[column];
    }
    for (let column = 0; perElement > 1 && column < width; column++) {
      const index = first + ((column / perElement) | 0);
      const shift = (perElement - 1 - (column % perElement)) * bits;
      const others = elements[index] & ~(((1 << bits) - 1) << shift);
      elements[index] = (others | (cells[column] << shift)) >>> 0;
    }
  }
}

/** A fresh table as a grid of its elements, one row a row, with zeros for padding. */
export function tableOf(grid: Grid, { bits, stride }: Pick<TableLayout, 'bits' | 'stride'>): Grid {
  const inRow = rowElements({ bits, width: grid.width });
  const width = stride ?? inRow;
  if (width < inRow) {
    throw new InputError(`a stride of ${width} is less than a row of ${counted(inRow, 'element')}`);
  }
  if (width * grid.height * Math.max(1, bits / 8) > MAX_INPUT_BYTES) {
    throw new InputError(`a stride of ${width} makes a table of more than 64 MiB`);
  }
  if (bits >= 8 && width === inRow) return grid;
  const cells = new Uint8Array(width * grid.height);
  cellsIntoTable(cells, grid, { bits, stride: width });
  return { width, height: grid.height, cells };
}
