import type { InputFile } from '../format.ts';
import { findTable } from './find-table.ts';
import { scanFile, type ScannedFile } from './scan.ts';
import { elementsOf, readInto } from './table.ts';

/** No tile art is larger, so whatever follows is something else. */
const MAX_RUN_ON = 1 << 20;

/** With `runOn`, the data under the labels that follow comes too, as far as it can be read. */
export type TableBytes = (label: string | undefined, runOn?: boolean) => Uint8Array;

/** Gives a table's bytes as they lie in memory, whatever the shape of its rows. */
export async function openTableBytes(file: InputFile): Promise<TableBytes> {
  const scanned = await scanFile(file);
  return (label, runOn) => {
    const table = findTable(scanned, label);
    const elements = elementsOf(table, scanned.source, runOn ? MAX_RUN_ON : undefined);
    if (elements.error) throw elements.error;
    let { count } = elements;
    for (
      let next = table.next;
      runOn && next && !readInto(elements, next).error;
      next = next.next
    ) {
      count = elements.count;
      if (count > MAX_RUN_ON) break;
    }
    const sizeAt = (index: number) => elements.notationAt(index).size || 1;
    let length = 0;
    for (let index = 0; index < count; index++) length += sizeAt(index);
    const bytes = new Uint8Array(length);
    for (let index = 0, next = 0; index < count; index++) {
      for (let byte = 0; byte < sizeAt(index); byte++)
        bytes[next++] = elements.values[index] >> Math.min(31, 8 * byte);
    }
    return bytes;
  };
}

/** The levels of a project all ask for the same tables. */
const scans = new WeakMap<InputFile, Promise<ScannedFile>>();

/** A table's values, whatever their size, and how many are on a line if that is always the same. */
export async function numbersIn(file: InputFile, label: string | undefined) {
  if (!scans.has(file)) scans.set(file, scanFile(file));
  const scanned = await scans.get(file)!;
  const { error, values, count, lines } = elementsOf(findTable(scanned, label), scanned.source);
  if (error) throw error;
  const lengths = new Set(
    lines.map(({ first }, index) => (lines[index + 1]?.first ?? count) - first),
  );
  const isEven = lines.length > 1 && lengths.size === 1;
  return { values: values.subarray(0, count), lineLength: isEven ? [...lengths][0] : undefined };
}
