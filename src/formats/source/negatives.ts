import { hex } from '../../base/numbers.ts';
import { ElementError } from '../table-shape.ts';
import type { Numbers } from './elements.ts';

type Values = Numbers | Uint32Array;

const isByte = (value: number) => value >= -0x80 && value <= 0xff;

/** The negative numbers in a table of elements wider than a byte, and the cells that they are. */
export class Negatives {
  readonly #values = new Set<number>();
  /** Of the cell that a negative number is. Undefined if the table has none. */
  readonly bits?: 8 | 16;

  /** `size` is an element's, in bytes. -1 is 0xFFFF in words, and elsewhere 0xFF if every value fits a byte. */
  constructor(
    readonly units: Values,
    readonly size: number,
    bits?: 8 | 16,
  ) {
    const hasSigns = units instanceof Int32Array;
    for (let index = 0; hasSigns && index < units.length; index++)
      if (units[index] < 0) this.#values.add(units[index]);
    if (this.#values.size > 0) this.bits = bits ?? (size !== 2 && units.every(isByte) ? 8 : 16);
  }

  #cellOf(value: number): number {
    if (value >= 0 || value < -0x8000) return value;
    return value + (this.bits === 8 && isByte(value) ? 0x100 : 0x10000);
  }

  /** The units, with cells in place of the negative ones. Throws if a cell would stand for two values. */
  asCells(): Values {
    const isExact = this.size * 8 === this.bits;
    const negativeOf = this.byCell();
    const twin = isExact ? -1 : this.units.findIndex((value) => negativeOf.has(value));
    if (twin < 0) return this.units.map((value) => this.#cellOf(value));
    const cell = this.units[twin];
    throw new ElementError(
      `${cell} and ${negativeOf.get(cell)} are both in this table, and a ${nameOf(cell)} cannot tell them apart`,
      twin,
    );
  }

  /**
   * The number that each cell is written back as. Cells that are all bytes, such as those of a CSV,
   * have no other way to say -1 than 0xFF.
   */
  byCell(areBytes = false): Map<number, number> {
    const values = [...this.#values].filter((value) => value >= -0x8000);
    const asBytes = values.filter(
      (value) => areBytes && isByte(value) && !this.units.includes(value + 0x100),
    );
    return new Map([
      ...values.map((value) => [this.#cellOf(value), value] as const),
      ...asBytes.map((value) => [value + 0x100, value] as const),
    ]);
  }

  notes(label: string): string[] {
    return [...this.byCell()]
      .slice(0, 1)
      .map(
        ([cell, value]) =>
          `${value} in ${label} is the ${nameOf(cell)} ${hex(cell)} here, and is written back as ${value}`,
      );
  }
}

const nameOf = (cell: number) => (cell > 0xff ? 'word' : 'byte');
