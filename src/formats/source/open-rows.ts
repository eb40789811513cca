import { attempt, InputError } from '../../base/errors.ts';
import { isPlain } from '../../level/storage.ts';
import type { ReadOptions } from '../format.ts';
import { withHeading } from './exported.ts';
import { findTable } from './find-table.ts';
import { RaggedError } from './rows.ts';
import type { ScannedFile } from './scan.ts';
import { openPointed, openRagged, openStored } from './stored/open-stored.ts';
import { Addresses } from './stored/pointers.ts';
import type { StoredRows } from './stored/stored-rows.ts';
import { PlainRows } from './table-rows.ts';

/** The table that the options name, in whatever form they say that it is stored. */
export function openWrittenRows(scanned: ScannedFile, given: ReadOptions): PlainRows | StoredRows {
  const { source, symbols, tables } = scanned;
  symbols.budget.renew();
  if (given.rowPointers) {
    const lists = given.rowPointers.map((label) => findTable(scanned, label));
    return openPointed(lists, new Addresses(tables), source, given);
  }
  const table = findTable(scanned, given.label);
  const options = withHeading(scanned, table, given);
  if (options.rowPointers) return openWrittenRows(scanned, options);
  if (!isPlain(options)) return openStored(table, source, options);
  if (options.empty === undefined || options.skip || options.stride)
    return new PlainRows(table, source, options);
  // Ragged lines can add up to a multiple of a given width, so they are first checked without it.
  const byLines = attempt(() => new PlainRows(table, source, { ...options, width: undefined }));
  const ragged =
    byLines instanceof RaggedError && attempt(() => openRagged(table, source, options));
  return ragged && !(ragged instanceof InputError) ? ragged : new PlainRows(table, source, options);
}
