import { attempt, InputError } from '../../../base/errors.ts';
import type { Cell } from '../../../base/geometry.ts';
import { lastAtMost } from '../../../base/numbers.ts';
import { counted } from '../../../base/words.ts';
import type { Grid } from '../../../level/grid.ts';
import type { Storage } from '../../../level/storage.ts';
import type { ReadOptions } from '../../format.ts';
import { Mapping, type StoredElements } from '../../storage/mapping.ts';
import { lengthChange, splicesFor } from '../../storage/splices.ts';
import type { Range } from '../../storage/strips.ts';
import { ElementError, type TableShape } from '../../table-shape.ts';
import { untypedBits } from '../element-sizes.ts';
import type { Elements } from '../elements.ts';
import { rowsOf, widthOfRows, withoutFirst } from '../rows.ts';
import { errorAt, type TextPosition } from '../syntax/source-text.ts';
import type { TableRows } from '../table-rows.ts';
import type { Table } from '../table.ts';
import type { RowPointer } from './pointers.ts';
import { Units } from './units.ts';

/** A stretch of data in the source, and where its elements start among those of all the parts. */
export interface Part {
  /** The labels that it runs through. */
  tables: Table[];
  elements: Elements;
  base: number;
}

export interface StoredText {
  /** What the level is called by: its own label, or that of its pointers. */
  table: Table;
  parts: Part[];
  rows?: Range[];
  /** For each row, its item in each of `lists`. */
  pointers?: RowPointer[][];
  lists?: Table[];
}

/** The values of the parts, one after another, with a negative one as its two's complement. */
export function valuesOf(parts: Pick<Part, 'elements' | 'base'>[]): Int32Array {
  const values = new Int32Array(parts.at(-1)!.base + parts.at(-1)!.elements.count);
  for (const { elements, base } of parts)
    values.set(elements.values.subarray(0, elements.count), base);
  const isWide = values.some((value) => value > 0xff || value < -0x80);
  for (const { elements, base } of parts) {
    for (let index = 0; index < elements.count; index++) {
      if (values[base + index] >= 0) continue;
      const { size } = elements.notationAt(index);
      values[base + index] &= size === 2 || (isWide && size !== 1) ? 0xffff : 0xff;
    }
  }
  return values;
}

/** A table in source whose cells are not bare rows. */
export class StoredRows implements TableRows {
  readonly table: Table;
  readonly elements: Elements;
  /** It counts in `units`, where the parts and their rows count elements. */
  readonly mapping: Mapping;
  readonly units: Units;
  readonly #bases: number[];

  /** `empty` fills short rows if the options do not say what does. */
  constructor(
    readonly text: StoredText,
    readonly options: ReadOptions,
    empty?: number,
  ) {
    this.table = text.table;
    this.elements = text.parts[0].elements;
    this.#bases = text.parts.map(({ base }) => base);
    const { error: fault, count } = this.elements;
    if (count === 0) throw fault ?? errorAt(this.table.at, `${this.table.label} holds no values`);
    const { skip = 0, header = [], bits = 8 } = options;
    const size = this.#sizeAt(skip + header.length);
    const elementsEach = size > 0 ? Math.max(1, bits / 8 / size) : 1;
    this.units = new Units(text.rows ? 0 : skip + header.length, size, elementsEach);
    const mapping = attempt(() => this.placed(() => new Mapping(this.#stored(empty), options)));
    if (mapping instanceof InputError) throw fault ?? mapping;
    this.mapping = mapping;
    // What follows the table may be anything, if the table says where it ends.
    const endsItself =
      mapping.reader.hasEnd || options.height || options.header?.includes('height');
    if (fault && !endsItself) throw fault;
    this.#checkOneSize();
  }

  get shape(): TableShape {
    return this.mapping.shape;
  }

  get storage(): Storage {
    return this.mapping.storage;
  }

  grid(): Grid {
    return this.placed(() => this.mapping.grid());
  }

  textPositionOfCell(cell: Cell): TextPosition {
    const { strips } = this.mapping;
    return this.#textPositionOf(
      this.mapping.elementOf(cell) ?? (strips[cell.row] ?? strips[0]).end - 1,
    );
  }

  notes(): string[] {
    const { mapping, elements, text } = this;
    const rest = elements.count - this.units.elementOf(mapping.length);
    const unread = `${counted(rest, 'element')} after the end of ${this.table.label} left unread`;
    return [...elements.notes, ...(rest > 0 && !text.rows ? [unread] : [])];
  }

  fewestOptions(): ReadOptions {
    const { width, height } = this.shape;
    const base = { label: this.table.label, ...this.storage };
    // Without it, rows that are all whole would be read as bare ones.
    if (this.text.rows && !this.text.pointers) base.empty = this.mapping.empty;
    // Only a mark or a height takes a table on past the next label.
    const needsHeight =
      this.text.parts[0].tables.length > 1 &&
      !this.mapping.reader.hasEnd &&
      !base.header?.includes('height');
    const least = needsHeight ? { height } : {};
    const enough = [least, { ...least, width }].find((size) => {
      const opened = attempt(() => new StoredRows(this.text, { ...base, ...size }));
      return (
        opened instanceof StoredRows &&
        opened.shape.width === width &&
        opened.shape.height === height
      );
    });
    return { ...base, ...(enough ?? { width, height }) };
  }

  /** In bytes, once it holds `grid`. */
  sizeWith(grid: Grid): number {
    const { mapping, options, units } = this;
    const length = units.elementOf(
      mapping.length + lengthChange(splicesFor(mapping, grid).splices),
    );
    return ((length - (options.skip ?? 0)) * mapping.stored.elementBits) / 8 / units.elementsEach;
  }

  /** The negative numbers of the table, by the value that each is read as. */
  negatives(): Map<number, number> {
    const found = new Map<number, number>();
    if (this.units.size === 1 || this.units.elementsEach > 1) return found;
    for (const { elements, base } of this.text.parts) {
      elements.values.subarray(0, elements.count).forEach((value, index) => {
        if (value < 0) found.set(this.mapping.stored.values[base + index], value);
      });
    }
    return found;
  }

  partAt(element: number): Part {
    return this.text.parts[Math.max(0, lastAtMost(this.#bases, element))];
  }

  /** Gives a fault of `work` its place in the source. */
  placed<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      if (error instanceof ElementError)
        throw errorAt(this.#textPositionOf(error.element), error.reason);
      if (!(error instanceof InputError) || error.constructor !== InputError || error.place.file)
        throw error;
      throw errorAt(this.table.at, `${this.table.label}: ${error.reason}`);
    }
  }

  #sizeAt(index: number): number {
    const { elements } = this;
    return elements.notationAt(Math.min(index, elements.count - 1)).size;
  }

  #textPositionOf(unit: number): TextPosition {
    const element = this.units.elementOf(unit);
    const { elements, base } = this.partAt(element);
    return elements.textPositionOf(Math.max(0, Math.min(element - base, elements.count - 1)));
  }

  #stored(empty?: number): StoredElements {
    const { elements, options, text, units } = this;
    const { skip = 0, header = [], bits } = options;
    const values = units.join(valuesOf(text.parts));
    const size = units.size * units.elementsEach;
    const untyped = () =>
      Math.max(
        bits ?? 8,
        (bits ?? 8) < 8 ? untypedBits(elements) : values.some((value) => value > 0xff) ? 16 : 8,
      );
    const elementBits = (size === 0 ? untyped() : size > 2 ? 32 : 8 * size) as 8 | 16 | 32;
    if (size > 0 && bits && bits >= 8 && bits !== elementBits)
      throw new InputError(
        `its elements are of ${elementBits} bits, so its cells cannot be of ${bits}`,
      );
    if (units.elementsEach > 1 && header.includes('length'))
      throw new InputError(
        `its length may count elements or cells of ${bits} bits; take it as "-"`,
      );
    const rows = text.rows?.map(({ start, end }, row) => {
      if (!Number.isInteger(units.unitOf(start)))
        throw new InputError(`row ${row} starts in the middle of a cell of ${bits} bits`);
      return { start: units.unitOf(start), end: Math.floor(units.unitOf(end)) };
    });
    return {
      values,
      elementBits,
      rows,
      empty,
      largestInHeader: this.#sizeAt(skip) === 1 ? 0xff : 0xffff,
      lineLength(start, count) {
        let left = count * units.elementsEach;
        const lines = withoutFirst(rowsOf(elements), start).flatMap((line) => {
          const length = Math.min(left, line.length);
          left -= length;
          return length > 0 ? { ...line, length } : [];
        });
        const hints = elements.widthHints.map(({ width }) => width);
        const length = lines.length > 0 && widthOfRows(lines, hints, elements.hasRows, {});
        return length && length % units.elementsEach === 0
          ? length / units.elementsEach
          : undefined;
      },
    };
  }

  #checkOneSize(): void {
    let size: number | undefined;
    for (const strip of this.mapping.strips) {
      const [start, end] = [strip.start, strip.end].map((unit) => this.units.elementOf(unit));
      const { elements, base } = this.partAt(start);
      for (let index = start - base; index < end - base; index++) {
        if (elements.notationAt(index).size === (size ??= elements.notationAt(index).size))
          continue;
        throw errorAt(
          elements.textPositionOf(index),
          'this element is not of the same size as those before it',
        );
      }
    }
  }
}
