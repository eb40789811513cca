import { attempt, InputError } from '../../../base/errors.ts';
import type { Grid } from '../../../level/grid.ts';
import { isPlain } from '../../../level/storage.ts';
import type { ReadOptions } from '../../format.ts';
import { isBinary } from '../element-sizes.ts';
import { withHeading } from '../exported.ts';
import { findTable } from '../find-table.ts';
import { openWrittenRows } from '../open-rows.ts';
import { RaggedError } from '../rows.ts';
import type { ScannedFile } from '../scan.ts';
import { openStored } from '../stored/open-stored.ts';
import { StoredRows } from '../stored/stored-rows.ts';
import { errorAt } from '../syntax/source-text.ts';
import { PlainRows, type TableRows } from '../table-rows.ts';
import { elementsOf, type Table } from '../table.ts';

/** Cells for a table, and how that table is read as it stands. */
export interface TableUpdate {
  grid: Grid;
  options: ReadOptions;
}

export function hasSize(
  { shape }: TableRows,
  { width, height }: Pick<Grid, 'width' | 'height'>,
): boolean {
  return shape.width === width && shape.height === height;
}

/** The table that `grid` belongs in, which is resized if it cannot fairly be read at that size. */
export function locate(scanned: ScannedFile, target: TableUpdate): PlainRows | StoredRows {
  const { grid, options: given } = target;
  const table = findTable(scanned, given.rowPointers?.[0] ?? given.label);
  const options = { ...withHeading(scanned, table, given), label: table.label };
  const open = (size: ReadOptions) =>
    attempt(() => openWrittenRows(scanned, { ...options, ...size }));
  if (isPlain(options)) {
    const ragged = options.empty !== undefined && open({});
    if (ragged instanceof StoredRows) return ragged;
    const tableRows = locateRows(scanned, table, { grid, options });
    // An `incbin` has no text to reshape, so it is resized as a stored table is.
    if (tableRows.elements.binaries.length === 0 || hasSize(tableRows, grid)) return tableRows;
    return openStored(table, scanned.source, {
      ...tableRows.options,
      width: tableRows.shape.width,
    });
  }
  // The size in the options may describe the file that the grid came from, so it is tried without too.
  const unsized = { width: undefined, height: undefined };
  const allRows = [{}, { ...unsized, width: grid.width }, unsized].map(open);
  const found = allRows.filter((tableRows) => tableRows instanceof StoredRows);
  const tableRows = found.find((each) => hasSize(each, grid)) ?? found[0];
  if (tableRows) return tableRows;
  throw allRows[0];
}

/**
 * Finds the rows that `grid` belongs in. They are of its size if the table can fairly be read so,
 * and otherwise the table is to be resized.
 */
function locateRows(
  { source }: ScannedFile,
  table: Table,
  { grid, options }: TableUpdate,
): PlainRows {
  if (table.at.source !== source)
    throw errorAt(
      table.at,
      `${table.label} is written here, not in ${source.name}: write into this file`,
    );
  const own = elementsOf(table, source);
  const open = (more: ReadOptions) => {
    const all = { ...options, label: table.label, ...more };
    // A height may add the next label's elements to those that it is given.
    return attempt(
      () => new PlainRows(table, source, all, all.height === undefined ? own : undefined),
    );
  };
  const read = (more: ReadOptions) => {
    const tableRows = open(more);
    return tableRows instanceof PlainRows ? tableRows : undefined;
  };
  const fitting = (tableRows?: PlainRows) =>
    tableRows && hasSize(tableRows, grid) ? tableRows : undefined;
  const asGiven = open({});
  if (asGiven instanceof PlainRows && hasSize(asGiven, grid)) return asGiven;
  const isBits =
    options.bits === undefined && grid.cells.every((byte) => byte <= 1) && isBinary(table, own);
  const bits = isBits ? 1 : options.bits;
  const natural = read({ bits, width: undefined, height: undefined });
  // A size in the options that is not the grid's is the table's old size, so this is a resize.
  const isOld =
    (options.width ?? grid.width) !== grid.width || (options.height ?? grid.height) !== grid.height;
  const base =
    (isOld || !own.hasRows ? read({ bits }) : undefined) ?? (isOld ? undefined : natural);
  const isRewrapped =
    !base ||
    (!own.hasRows &&
      !own.widthHints.some(({ isCertain }) => isCertain && table.sizes) &&
      (base.shape.height === 1 ||
        grid.width % base.shape.width === 0 ||
        base.shape.width % grid.width === 0));
  const framed = asGiven instanceof RaggedError ? read({ bits, ...asGiven.suggested }) : undefined;
  const found =
    fitting(base) ??
    fitting(framed) ??
    (isRewrapped && !isOld ? fitting(read({ bits, width: grid.width })) : undefined);
  if (found) return found;
  if (base && options.height === undefined)
    return acrossLabels(base, fitting(read({ bits, height: grid.height })), grid);
  const resized =
    base ??
    (framed?.options.skip === options.skip ? framed : undefined) ??
    (natural || own.error || asGiven instanceof RaggedError
      ? undefined
      : read({ bits, width: own.count - (options.skip ?? 0), height: 1 }));
  if (resized) return resized;
  throw asGiven instanceof InputError
    ? asGiven
    : errorAt(table.at, `${table.label} cannot be read with one bit a cell`);
}

/** More rows than a label has may be new ones, or those under the labels that follow it. */
function acrossLabels(own: PlainRows, longer: PlainRows | undefined, grid: Grid): PlainRows {
  if (!longer || longer.tables.length === 1) return own;
  const { table, shape } = own;
  const cells = attempt(() => longer.grid().cells);
  const endsAtLabel =
    longer.elements.count - longer.elementOf(grid.width - 1, grid.height - 1) <= 4;
  if (cells instanceof InputError || !endsAtLabel) return own;
  const from = shape.width * shape.height;
  const differing = cells.filter(
    (byte, index) => index >= from && byte !== grid.cells[index],
  ).length;
  if (differing * 10 <= cells.length - from) return longer;
  const choice = `--height ${grid.height} writes over those, and --height ${shape.height} adds rows`;
  throw errorAt(
    table.at,
    `${table.label} has ${shape.height} rows, and ${grid.height} with those from ${longer.tables[1].label} on; ${choice}`,
  );
}
