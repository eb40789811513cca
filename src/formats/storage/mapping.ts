import { InputError } from '../../base/errors.ts';
import type { Cell } from '../../base/geometry.ts';
import { MAX_SIDE } from '../../base/limits.ts';
import { counted } from '../../base/words.ts';
import { checkGridSize, type Grid } from '../../level/grid.ts';
import { type Storage, storageIn } from '../../level/storage.ts';
import type { ReadOptions } from '../format.ts';
import {
  cellsFromTable,
  cellsOfElement,
  cellsPerElement,
  elementAt,
  ElementError,
  elementsNeeded,
  rowElements,
  shapeFor,
  type TableShape,
} from '../table-shape.ts';
import { readHeader } from './header.ts';
import { type Range, type Strip, Strips } from './strips.ts';

/** A table's elements, and what their file knows of them that the options do not say. */
export interface StoredElements {
  /** None is negative. */
  values: ArrayLike<number>;
  elementBits: 8 | 16 | 32;
  /** Where the header is of wider elements than the cells. */
  largestInHeader?: number;
  /** Where each row lies, if they do not just follow each other. */
  rows?: Range[];
  /** The elements on a line of the source, given the first and the count of those that are cells. */
  lineLength?(start: number, count: number): number | undefined;
  /** Fills short rows, where the options give nothing for them. */
  empty?: number;
}

function checkForms({ packed, rowEnd, end, stride, header }: ReadOptions, hasRows: boolean): void {
  const clash =
    (rowEnd !== undefined && rowEnd === end && 'one mark cannot end both a row and the table') ||
    (stride && (hasRows || rowEnd !== undefined) && 'rows that end of themselves have no stride') ||
    (hasRows && (packed === 'tag' || header) && 'rows that lie apart have no tag and no header');
  if (clash) throw new InputError(clash);
}

/**
 * Cells that are stored with a header, marks, runs or row pointers. The strips unpack to a plain
 * table, which `shape` describes.
 */
export class Mapping {
  readonly shape: TableShape;
  readonly reader: Strips;
  /** One a row, or one in all where runs pay no heed to rows. */
  readonly strips: Strip[];
  readonly isByRow: boolean;
  /** How many elements the table takes, with its header and its marks. */
  readonly length: number;
  /** Past the header. */
  readonly start: number;
  readonly empty: number;

  constructor(
    readonly stored: StoredElements,
    readonly options: ReadOptions,
  ) {
    const { values, elementBits, rows } = stored;
    const { skip = 0, header = [], packed, rowEnd, bits = elementBits } = options;
    checkForms(options, rows !== undefined);
    const { width, height, length } = readHeader(values, options);
    this.start = skip + header.length;
    this.empty = options.empty ?? stored.empty ?? 0;
    const tag = packed === 'tag' ? values[this.start] : undefined;
    this.reader = new Strips(values, options, 2 ** Math.min(16, elementBits) - 1, tag);
    const range = {
      start: this.start + Number(tag !== undefined),
      end: length === undefined ? values.length : this.start + length,
    };
    const given = { width, height, bits, elementBits, lowBitsFirst: options.lowBitsFirst };
    const found =
      rows || rowEnd !== undefined ? this.#readRows(range, given) : this.#readAll(range, given);
    this.shape = found.shape;
    this.strips = found.strips;
    this.isByRow = !packed || rows !== undefined || rowEnd !== undefined;
    this.length = length === undefined ? found.next : range.end;
  }

  /** How many elements a row unpacks to. */
  get rowLength(): number {
    return rowElements(this.shape);
  }

  /** Whether some cells are not stored, and are `empty`. */
  get isRagged(): boolean {
    return this.isByRow
      ? this.strips.some(({ count }) => count < this.rowLength)
      : this.strips[0].count < elementsNeeded(this.shape);
  }

  get storage(): Storage {
    const { options, shape, isRagged, empty } = this;
    const skip = options.skip || undefined;
    return storageIn({ ...options, bits: shape.bits, skip, empty: isRagged ? empty : undefined });
  }

  /** The element that holds nothing but empty cells. */
  get emptyElement(): number {
    const { bits, elementBits = 8 } = this.shape;
    return bits < 8 ? (this.empty * (2 ** elementBits - 1)) / (2 ** bits - 1) : this.empty;
  }

  /** The plain table. */
  unpack(): Uint32Array {
    const { shape, strips, reader, rowLength } = this;
    const table = new Uint32Array(Math.max(elementsNeeded(shape), strips[0].count));
    if (this.isRagged) table.fill(this.emptyElement);
    strips.forEach((strip, row) =>
      reader.walk(strip, ({ value, count }, position) => {
        const first = row * rowLength + position;
        for (let index = first; index < first + count; index++) table[index] = value;
      }),
    );
    return table;
  }

  grid(): Grid {
    try {
      return cellsFromTable(this.unpack(), this.shape);
    } catch (error) {
      if (!(error instanceof ElementError)) throw error;
      const [cell] = cellsOfElement(this.shape, error.element);
      throw new ElementError(error.reason, this.elementOf(cell) ?? 0);
    }
  }

  /** The element that holds a cell's value. Undefined past the end of a short row. */
  elementOf({ column, row }: Cell): number | undefined {
    const strip = this.strips[this.isByRow ? row : 0];
    const wanted = elementAt(this.shape, column, this.isByRow ? 0 : row);
    let found: number | undefined;
    this.reader.walk(strip, ({ start, count }, position) => {
      if (wanted >= position + count) return false;
      found = start + (this.reader.packing.valueAt ?? 0);
      return true;
    });
    return found;
  }

  /** The cells of the run that an element is part of, in each row that shares it. */
  cellsAt(element: number): Cell[] {
    const cells: Cell[] = [];
    this.strips.forEach((strip, row) => {
      if (element < strip.start || element >= strip.end) return;
      this.reader.walk(strip, ({ end, count }, position) => {
        if (element >= end) return false;
        for (let index = position; index < position + count; index++)
          cells.push(...cellsOfElement(this.shape, row * this.rowLength + index));
        return true;
      });
    });
    return cells;
  }

  #readRows(range: Range, given: Given): Found {
    const { reader, options } = this;
    const { rows: apart } = this.stored;
    const wanted = given.width && rowElements({ ...given, width: given.width });
    const isMarked = options.rowEnd !== undefined || options.end !== undefined;
    if (apart) checkGridSize(1, Math.min(apart.length, given.height ?? Infinity));
    const { rows, next } = apart
      ? {
          rows: apart
            .slice(0, given.height)
            .map((row) => reader.read(row, isMarked ? undefined : wanted)),
          next: range.end,
        }
      : reader.readRows(range, given.height);
    const longest = Math.max(0, ...rows.map(({ count }) => count));
    if (rows.length === 0 || !(wanted ?? longest))
      throw new ElementError('there are no cells before its end', range.start);
    const inRow = wanted ?? longest;
    const width = given.width ?? inRow * cellsPerElement(given);
    // With no mark, a row that is too short may run on into whatever follows it.
    const mayBeShort = isMarked || options.empty !== undefined;
    rows.forEach(({ count, start, stop }, row) => {
      const problem =
        count > inRow || (count < inRow && !mayBeShort)
          ? `has ${counted(count, 'element')}, but a row has ${inRow}`
          : apart && isMarked && stop === 'limit' && 'has no mark at its end';
      if (problem) throw new ElementError(`row ${row} ${problem}`, start);
    });
    if (rows.length < (given.height ?? 0))
      throw new InputError(`there are ${counted(rows.length, 'row')}, not ${given.height}`);
    checkGridSize(width, rows.length);
    return { shape: { ...given, width, height: rows.length }, strips: rows, next };
  }

  #readAll(range: Range, given: Given): Found {
    const { reader, options } = this;
    const { stride, packed } = options;
    let { width, height } = given;
    const wanted =
      width && height && !reader.hasEnd
        ? elementsNeeded({ ...given, stride, width, height })
        : undefined;
    const all = reader.read(range, wanted);
    reader.checkEnded(all);
    if (!width && !stride && !packed) {
      const inLine = this.stored.lineLength?.(range.start, all.count);
      width = inLine && inLine * cellsPerElement(given);
    }
    let { count } = all;
    if (width && options.empty !== undefined && reader.hasEnd && count > 0 && !stride) {
      const inRow = rowElements({ ...given, width });
      height ??= Math.ceil(count / inRow);
      count = Math.max(count, Math.min(MAX_SIDE, height) * inRow);
    }
    const shape = shapeFor(count, { ...given, width, height, stride }, 'value');
    if (packed) return { shape, strips: [all], next: all.next };
    const strips = Array.from({ length: shape.height }, (_, row): Strip => {
      const start = Math.min(all.end, range.start + elementAt(shape, 0, row));
      const end = Math.min(all.end, start + rowElements(shape));
      return { start, end, count: end - start, stop: 'full', next: end };
    });
    return { shape: { ...shape, stride: undefined }, strips, next: all.next };
  }
}

type Given = Pick<TableShape, 'bits' | 'elementBits' | 'lowBitsFirst'> &
  Partial<Pick<Grid, 'width' | 'height'>>;

interface Found {
  shape: TableShape;
  strips: Strip[];
  /** Past the table. */
  next: number;
}
