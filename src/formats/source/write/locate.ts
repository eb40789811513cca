import { attempt, InputError } from '../../../base/errors.ts';
import type { Grid } from '../../../level/grid.ts';
import { isPlain } from '../../../level/storage.ts';
import type { ReadOptions } from '../../format.ts';
import { withHeading } from '../exported.ts';
import { findTable } from '../find-table.ts';
import { isBinary } from '../list-tables.ts';
import { openRows } from '../open-rows.ts';
import { RaggedError } from '../rows.ts';
import type { ScannedFile } from '../scan.ts';
import { openStored } from '../stored/open-stored.ts';
import { StoredRows } from '../stored/stored-rows.ts';
import { errorAt } from '../syntax/source-text.ts';
import { elementsOf, type Table } from '../table.ts';
import { type TableRows, PlainRows } from '../table-rows.ts';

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
  const open = (size: ReadOptions) => attempt(() => openRows(scanned, { ...options, ...size }));
  if (isPlain(options)) {
    const ragged = options.empty !== undefined && open({});
    if (ragged instanceof StoredRows) return ragged;
    const view = locateRows(scanned, table, { grid, options });
    // A file of bytes has no text to reshape.
    if (view.elements.binaries.length === 0 || hasSize(view, grid)) return view;
    return openStored(table, scanned.source, { ...view.options, width: view.shape.width });
  }
  // A size that is the level's own may have been meant for the file that the level came from.
  const unsized = { width: undefined, height: undefined };
  const views = [{}, { ...unsized, width: grid.width }, unsized].map(open);
  const found = views.filter((view) => view instanceof StoredRows);
  const view = found.find((each) => hasSize(each, grid)) ?? found[0];
  if (view) return view;
  throw views[0];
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
  const read = (more: ReadOptions) => {
    const all = { ...options, label: table.label, ...more };
    const view = attempt(
      () => new PlainRows(table, source, all, all.height === undefined ? own : undefined),
    );
    return view instanceof PlainRows ? view : undefined;
  };
  const fitting = (view?: PlainRows) => (view && hasSize(view, grid) ? view : undefined);
  const asGiven = attempt(
    () =>
      new PlainRows(
        table,
        source,
        { ...options, label: table.label },
        options.height === undefined ? own : undefined,
      ),
  );
  if (asGiven instanceof PlainRows && hasSize(asGiven, grid)) return asGiven;
  const isBits =
    options.bits === undefined && grid.cells.every((byte) => byte <= 1) && isBinary(table, own);
  const bits = isBits ? 1 : options.bits;
  const natural = read({ bits, width: undefined, height: undefined });
  // A size that is the level's own was meant for the file that the level came from.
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
