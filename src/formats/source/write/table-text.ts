import type { TableShape } from '../../table-shape.ts';
import type { Elements } from '../elements.ts';
import type { Part, StoredRows } from '../stored/stored-rows.ts';
import type { Table } from '../table.ts';

/** What it takes to write a table's elements, whatever cells they stand for. */
export interface TableText {
  readonly table: Table;
  /** The labels that it runs through. */
  readonly tables: Table[];
  readonly elements: Elements;
  /** Bytes in an element, or 0 in a list with no type. */
  readonly size: number;
  readonly shape: Pick<TableShape, 'bits' | 'height'>;
  /** Asked only for the start of a row. */
  elementOf(column: 0, row: number): number;
}

/** One part of a stored table, as it is written in `elements` or as it was read. */
export function textOfPart({ mapping, units }: StoredRows, part: Part, now = part): TableText {
  const { tables, elements } = now;
  const starts = mapping.strips
    .map(({ start }) => units.elementOf(start) - part.base)
    .filter((start) => start >= 0 && start < part.elements.count);
  const { size } = elements.notationAt(Math.min(starts[0] ?? 0, elements.count - 1));
  const shape = { bits: mapping.shape.bits, height: starts.length };
  return {
    table: tables[0],
    tables,
    elements,
    size,
    shape,
    elementOf: (_, row) => starts[row] ?? 0,
  };
}
