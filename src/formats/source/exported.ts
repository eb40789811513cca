import { isPlain, showsWidth } from '../../level/storage.ts';
import { checksumState } from '../checksum.ts';
import { readHeading } from '../export/heading.ts';
import type { ReadOptions } from '../format.ts';
import { rowElements } from '../table-shape.ts';
import type { SourceText } from './syntax/source-text.ts';
import { elementsOf, type Table } from './table.ts';

interface Tables {
  tables: Table[];
  source: SourceText;
}

/** What a file that tileprobe exported says of `table`, which is its first or its pointers. */
export function headingOf({ tables, source }: Tables, table: Table) {
  const heading = readHeading(source.text);
  const isMeant = heading?.rowPointers
    ? heading.rowPointers[0] === table.label
    : table === tables[0];
  return isMeant ? heading : undefined;
}

/** `options`, completed by an export's heading as far as they and the table agree with it. */
export function withHeading(file: Tables, table: Table, options: ReadOptions): ReadOptions {
  const heading = headingOf(file, table);
  if (!heading || options.skip || (options.bits ?? heading.bits) !== heading.bits) return options;
  const { width, height, ...storage } = heading;
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  const over = (own: ReadOptions) => ({ ...own, ...Object.fromEntries(given) });
  if (!isPlain(storage))
    return over(showsWidth(storage) && storage.bits >= 8 ? storage : { ...storage, width });
  const { count, lines } = elementsOf(table, file.source);
  const inRow = rowElements(heading);
  // A heading of an earlier release has no stride, so only an unedited table shows it.
  const isPadded = count > inRow * height && checksumState(file.source.bytes) === 'intact';
  const stride = storage.stride ?? (isPadded ? count / height : undefined);
  const pitch = stride ?? inRow;
  const holds = count === pitch * height || (count % pitch === 0 && lines[1]?.first === pitch);
  return over({ bits: storage.bits, ...(holds && { width, ...(stride && { stride }) }) });
}
