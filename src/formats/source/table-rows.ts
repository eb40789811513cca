import { attempt, InputError } from '../../base/errors.ts';
import type { Cell } from '../../base/geometry.ts';
import type { Grid } from '../../level/grid.ts';
import { DEFAULT_SIZE } from '../../level/level.ts';
import type { CellBits, Storage } from '../../level/storage.ts';
import type { ReadOptions } from '../format.ts';
import {
  cellsFromTable,
  cellsPerElement,
  elementAt,
  ElementError,
  layoutOf,
  rowElements,
  shapeFor,
  type TableShape,
} from '../table-shape.ts';
import { needsWords, repack, untypedBits } from './element-sizes.ts';
import type { Elements, Numbers } from './elements.ts';
import { Negatives } from './negatives.ts';
import { checkRows, raggedError, type Row, rowsOf, widthOfRows, withoutFirst } from './rows.ts';
import { errorAt, type SourceText, type TextPosition } from './syntax/source-text.ts';
import { elementsOf, readInto, type Table } from './table.ts';
import { textRows } from './text-rows.ts';

/** A table seen as rows of cells, however it is stored. */
export interface TableRows {
  readonly table: Table;
  readonly elements: Elements;
  readonly options: ReadOptions;
  readonly shape: TableShape;
  readonly storage: Storage;
  grid(): Grid;
  textPositionOfCell(cell: Cell): TextPosition;
  notes(): string[];
  /** Options that read it as it is. A size is left out where it can be, so that the table may be resized outside. */
  fewestOptions(): ReadOptions;
}

/** A table of bare rows. */
export class PlainRows implements TableRows {
  readonly elements: Elements;
  readonly shape: TableShape;
  /** The labels that the rows run through. */
  readonly tables: Table[];
  /** Bytes in an element, or 0 in a list with no type. */
  readonly size: number;
  /** Elements for each of the units that `shape` counts, where a cell is not stored in one. */
  readonly #elementsPerUnit: number = 1;
  #text?: ReturnType<typeof textRows>;
  #negatives?: Negatives;

  constructor(
    readonly table: Table,
    source: SourceText,
    readonly options: ReadOptions,
    own = elementsOf(table, source),
  ) {
    const elements = (this.elements = own);
    const { skip = 0, height } = options;
    this.tables = [table];
    if (elements.error && (height === undefined || elements.count <= skip)) throw elements.error;
    if (elements.count === 0) throw errorAt(table.at, `${table.label} holds no values`);
    this.size = elements.notationAt(Math.min(skip, elements.count - 1)).size;
    const ownBits = (this.size > 2 ? 32 : 8 * (this.size || 1)) as CellBits;
    const isWide =
      this.size === 0 &&
      (options.bits ?? 8) === 8 &&
      (options.negativeBits === 16 || needsWords(elements, skip));
    const bits = isWide ? 16 : (options.bits ?? ownBits);
    if (bits >= 8 && bits !== ownBits && this.size > 0)
      this.#elementsPerUnit = bits / 8 / this.size;
    const cellSize = {
      bits,
      elementBits: bits >= 8 ? undefined : this.size > 0 ? ownBits : untypedBits(elements),
    };
    const shape = attempt(() => this.#findShape(cellSize));
    if (shape instanceof InputError) {
      throw (
        elements.error ??
        (shape.place.file ? shape : errorAt(table.at, `${table.label}: ${shape.reason}`))
      );
    }
    this.shape = shape;
    this.#checkOneSize();
  }

  get storage(): Storage {
    return layoutOf({ ...this.shape, skip: this.options.skip });
  }

  get cellsPerUnit(): number {
    return cellsPerElement(this.shape);
  }

  get isText(): boolean {
    return this.#text !== undefined;
  }

  /** The index of the element that holds a cell, or the first byte of it. */
  elementOf(column: number, row: number): number {
    return this.#index(Math.floor(elementAt(this.shape, column, row) * this.#elementsPerUnit));
  }

  /** How many elements a row of `width` cells takes. */
  rowLength(width = this.shape.width): number {
    return rowElements({ ...this.shape, width }) * this.#elementsPerUnit;
  }

  /** In a byte, or in cells that share an element, a negative number is only its bits. */
  get negatives(): Negatives {
    const { size, shape, options } = this;
    return (this.#negatives ??= new Negatives(
      size === 1 || shape.bits < 8 ? new Int32Array() : this.units(),
      size,
      options.negativeBits,
    ));
  }

  /** What `shape` counts: the elements, or pairs of them where a cell takes two. Not to be changed. */
  units(): Numbers | Uint32Array {
    const { values, count } = this.elements;
    const own = this.#text
      ? this.#text.indexes.map((index) => values[index])
      : values.subarray(this.options.skip, count);
    return this.#elementsPerUnit === 1 ? own : repack(own, this.size, this.shape.bits / 8);
  }

  /** All the values of the table, once `change` has been made to a copy of its units. */
  valuesWith(change: (units: Numbers | Uint32Array) => void): Numbers {
    const { values: old, count, notations } = this.elements;
    const areBytes = notations.every(({ size }) => size === 1);
    const values = areBytes ? old.slice(0, count) : new Int32Array(old.subarray(0, count));
    const isInPlace = !this.#text && this.#elementsPerUnit === 1;
    const units = isInPlace ? values.subarray(this.options.skip) : this.units();
    change(units);
    if (isInPlace) return values;
    const own = this.#elementsPerUnit === 1 ? units : repack(units, this.shape.bits / 8, this.size);
    for (let index = 0; index < own.length; index++) values[this.#index(index)] = own[index];
    return values;
  }

  grid(): Grid {
    const { negatives, shape } = this;
    const grid = attempt(() =>
      cellsFromTable(negatives.bits ? negatives.asCells() : this.units(), shape),
    );
    if (!(grid instanceof InputError)) return grid;
    const at =
      grid instanceof ElementError && this.#index(Math.floor(grid.element * this.#elementsPerUnit));
    throw errorAt(at === false ? this.table.at : this.elements.textPositionOf(at), grid.reason);
  }

  textPositionOfCell({ column, row }: Cell): TextPosition {
    return this.elements.textPositionOf(this.elementOf(column, row));
  }

  notes(): string[] {
    return [...this.elements.notes, ...this.negatives.notes(this.table.label)];
  }

  fewestOptions(): ReadOptions {
    const { table, elements, options, storage: layout } = this;
    const { width, height } = this.shape;
    const base = {
      label: table.label,
      bits: options.bits,
      negativeBits: this.negatives.bits,
      skip: layout.skip,
      stride: layout.stride,
      lowBitsFirst: layout.lowBitsFirst,
    };
    const enough = [{}, { height }, { width }].find((size) => {
      // A height may add the next label's elements to those that it is given.
      const own = this.tables.length > 1 || (size.height && table.next) ? undefined : elements;
      const tableRows = attempt(
        () => new PlainRows(table, elements.source, { ...base, ...size }, own),
      );
      return (
        tableRows instanceof PlainRows &&
        tableRows.shape.width === width &&
        tableRows.shape.height === height
      );
    });
    const all = { ...base, ...(enough ?? { width, height }) };
    return Object.fromEntries(Object.entries(all).filter(([, value]) => value !== undefined));
  }

  #index(kept: number): number {
    return this.#text ? this.#text.indexes[kept] : kept + (this.options.skip ?? 0);
  }

  #rows(): Row[] {
    const { skip, stride, width } = this.options;
    this.#text = skip || stride ? undefined : textRows(this.elements, width);
    return this.#text?.rows ?? withoutFirst(rowsOf(this.elements), skip ?? 0);
  }

  #findShape(cellSize: Pick<TableShape, 'bits' | 'elementBits'>): TableShape {
    const { elements, options } = this;
    const { height, stride } = options;
    let rows = this.#rows();
    if (rows.length === 0) throw new InputError(`a skip of ${options.skip} leaves no elements`);
    const cellsPer = cellsPerElement(cellSize) / this.#elementsPerUnit;
    const count = () => rows.reduce((sum, { length }) => sum + length, 0);
    const isGiven = options.width !== undefined || stride !== undefined;
    const length = isGiven ? undefined : this.#rowLengthOf(rows, count());
    const width = options.width ?? (length && length * cellsPer);
    const inRow = (width === undefined ? stride : rowElements({ width, ...cellSize })) ?? 0;
    const needed =
      height === undefined ? 0 : ((stride ?? inRow) * (height - 1) + inRow) * this.#elementsPerUnit;
    for (
      let next = this.table.next;
      next && !elements.error && count() < needed;
      rows = this.#rows()
    ) {
      const target = elements.count + needed - count();
      for (; next && !elements.error && elements.count < target; next = next.next) {
        this.tables.push(next);
        readInto(elements, next);
      }
    }
    if (length && this.tables.length > 1 && widthOfRows(rows, [length], false, options) !== length)
      throw raggedError(rows, length);
    const rest = count() % (inRow * this.#elementsPerUnit);
    if (
      rest > 0 &&
      height === undefined &&
      !stride &&
      rows.length > 1 &&
      rows.some((row) => row.length === inRow)
    )
      throw raggedError(rows, inRow, options.skip);
    return shapeFor(Math.floor(count() / this.#elementsPerUnit), {
      width,
      height,
      stride,
      lowBitsFirst: options.lowBitsFirst,
      ...cellSize,
    });
  }

  #rowLengthOf(rows: Row[], count: number): number | undefined {
    const { elements, options, table } = this;
    const hints = this.#text ? [] : elements.widthHints;
    const declared =
      table.sizes &&
      hints.find(({ width, isCertain }) => isCertain && width > 0 && count % width === 0);
    if (declared) return declared.width;
    if (elements.repeatedRow && !this.#text) {
      checkRows(rows, elements.repeatedRow);
      return elements.repeatedRow;
    }
    const found = widthOfRows(
      rows,
      hints.map(({ width }) => width),
      elements.hasRows,
      options,
    );
    if (found || rows.length > 1) return found;
    if (options.height === undefined) {
      const isUsual = Object.values(DEFAULT_SIZE).some(
        ([width, height]) => width * height === count,
      );
      return isUsual || rows[0].isRepeated ? undefined : count;
    }
    // Each row may have a label of its own.
    const next = table.next && elementsOf(table.next, elements.source);
    return next && Math.abs(next.count - elements.count) <= Number(this.isText) ? count : undefined;
  }

  #checkOneSize(): void {
    const { elements, shape, size } = this;
    if (elements.notations.every((notation) => notation.size === size)) return;
    const last = this.elementOf(shape.width - 1, shape.height - 1);
    for (let index = this.#index(0); index <= last; index++) {
      if (elements.notationAt(index).size === size) continue;
      throw errorAt(
        elements.textPositionOf(index),
        'this element is not of the same size as those before it, which may be a header; --skip leaves one out',
      );
    }
  }
}
