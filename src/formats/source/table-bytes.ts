import type { InputFile } from '../format.ts';
import { findTable } from './find-table.ts';
import { scanFile } from './scan.ts';
import { addTable, elementsOf } from './view.ts';

/** With `runOn`, the data under the labels that follow comes too, as far as it can be read. */
export type TableBytes = (label: string | undefined, runOn?: boolean) => Uint8Array;

/** Gives a table's bytes as they lie in memory, whatever the shape of its rows. */
export async function openTableBytes(file: InputFile): Promise<TableBytes> {
  const scanned = await scanFile(file);
  return (label, runOn) => {
    const table = findTable(scanned, label);
    const elements = elementsOf(table, scanned.source);
    if (elements.fault) throw elements.fault;
    let { count } = elements;
    for (
      let next = table.next;
      runOn && next && !addTable(elements, next).fault;
      next = next.next
    ) {
      count = elements.count;
    }
    const bytes: number[] = [];
    for (let index = 0; index < count; index++) {
      const size = elements.formAt(index).size || 1;
      for (let byte = 0; byte < size; byte++)
        bytes.push(elements.values[index] >> Math.min(31, 8 * byte));
    }
    return Uint8Array.from(bytes);
  };
}
