import { SAMPLE_ALLOWANCE } from '../elements.ts';
import type { ScannedFile } from '../scan.ts';
import { errorAt } from '../syntax/source-text.ts';
import { elementsOf, type Table } from '../table.ts';
import type { TableText } from './table-text.ts';

/** Throws if an edit changed another table, as it can through a shared size or counter. */
export function checkOthers(
  original: ScannedFile,
  edited: ScannedFile,
  written: Pick<TableText, 'tables' | 'elements'>[],
  /** Lists of the rows that were written, which in a script hold those rows. */
  pointers: Table[],
): void {
  const spans = written.map(({ tables, elements }) => [
    Math.min(tables[0].at.start, elements.lines[0].at.start),
    Math.max(tables.at(-1)!.at.start, elements.lines.at(-1)!.at.start),
  ]);
  const now = new Map(edited.tables.toReversed().map((table) => [table.label, table]));
  for (const table of original.tables) {
    if (
      table.at.source !== original.source ||
      table.isUnlisted ||
      pointers.some(({ label }) => label === table.label) ||
      spans.some(([from, to]) => table.at.start >= from && table.at.start <= to)
    )
      continue;
    const before = elementsOf(table, original.source, SAMPLE_ALLOWANCE);
    const isPart = written.some(
      ({ elements }) => elements.lines[0].at.start === before.lines[0]?.at.start,
    );
    if (before.error || isPart) continue;
    const after = now.has(table.label)
      ? elementsOf(now.get(table.label)!, edited.source)
      : undefined;
    const isSame =
      after &&
      !after.error &&
      after.count === before.count &&
      before.values
        .subarray(0, before.count)
        .every((value, index) => value === after.values[index]);
    // Space that is only filled with one value is meant to follow the size.
    const isBlank =
      after &&
      !after.error &&
      before.values.subarray(0, before.count).every((value) => value === before.values[0]) &&
      before.groups.length > 0;
    if (isSame || isBlank) continue;
    throw errorAt(
      table.at,
      `this would change ${table.label} too, which shares a size or a name with ${written[0].tables[0].label}. Link both tables to the level, or resize them by hand`,
    );
  }
}
