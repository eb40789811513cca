import type { Splice } from '../../storage/splices.ts';
import { repack } from '../element-sizes.ts';

/**
 * What a stored form counts in. That is the table's elements, unless a cell takes several, as 16
 * bits do of `db`: then so does each count and each mark, low byte first.
 */
export class Units {
  /** The `first` elements, a header's, are a unit each. `size` is an element's, in bytes. */
  constructor(
    readonly first: number,
    readonly size: number,
    readonly elementsEach: number,
  ) {}

  elementOf(unit: number): number {
    return unit + Math.max(0, unit - this.first) * (this.elementsEach - 1);
  }

  /** A fraction, for an element inside a unit. */
  unitOf(element: number): number {
    return Math.min(element, this.first) + Math.max(0, element - this.first) / this.elementsEach;
  }

  join(elements: Int32Array): Int32Array | Uint32Array {
    const { first, size, elementsEach } = this;
    if (elementsEach === 1) return elements;
    const [header, rest] = [elements.subarray(0, first), elements.subarray(first)];
    const joined = repack(rest, size, size * elementsEach);
    const units = new Uint32Array(header.length + joined.length);
    units.set(header);
    units.set(joined, header.length);
    return units;
  }

  /** A splice of units as one of elements. */
  split(splice: Splice): Splice {
    const { first, size, elementsEach } = this;
    if (elementsEach === 1) return splice;
    const { start, end, values, breaks } = splice;
    const inHeader = Math.max(0, first - start);
    const rest = repack(values.slice(inHeader), size * elementsEach, size);
    return {
      ...splice,
      start: this.elementOf(start),
      end: this.elementOf(end),
      values: [...values.slice(0, inHeader), ...rest],
      breaks: breaks?.map((index) => this.elementOf(start + index) - this.elementOf(start)),
    };
  }
}
