import { attempt, InputError } from '../../base/errors.ts';
import { MAX_INPUT_BYTES } from '../../base/limits.ts';
import { isPlain } from '../../level/storage.ts';
import { readHeading } from '../export/heading.ts';
import type { InputFile, ReadOptions } from '../format.ts';
import { likelyWidths } from '../likely-widths.ts';
import type { Suggestion } from '../storage/suggest.ts';
import { isBinary } from './element-sizes.ts';
import type { Elements } from './elements.ts';
import { headingOf, withHeading } from './exported.ts';
import { type PieceSet, pieceSetIn } from './pieces/piece-sets.ts';
import { RaggedError } from './rows.ts';
import { scanFile, type ScannedFile } from './scan.ts';
import { openPointed, openStored } from './stored/open-stored.ts';
import { Addresses } from './stored/pointers.ts';
import { isDrawn, suggestFor, suggestPointed } from './stored/suggest.ts';

import { NoTableError } from './syntax/source-text.ts';
import { elementsOf, type Table } from './table.ts';
import { type TableRows, PlainRows } from './table-rows.ts';

export interface TableSummary extends Partial<PieceSet> {
  label: string;
  line: number;
  /** With an `error`, they are the likeliest size, or null. */
  width: number | null;
  height: number | null;
  error?: string;
  /** Options that the way it is written points to, such as one bit a cell for binary literals. */
  suggested?: ReadOptions;
  /** Each stored form that gives a whole rectangle. The first is `suggested`, and gives the size. */
  forms?: Suggestion[];
}

const FEWEST_ELEMENTS = 4;
/** Packed tables differ in length, so once this many have one size, the rest are not tried as runs. */
const MANY_ALIKE = 16;
/** A table of this size is read even after others have used up what a file may expand to. */
const SMALL_TABLE = 4096;

/** The tables of one row, all as wide and named alike, that follow each other from this one on. */
function rowsUnderLabels(table: Table, summaries: Map<Table, TableSummary>): Table[] {
  const { width } = summaries.get(table)!;
  const stem = ({ label }: Table) => label.replace(/\d+$/, '');
  const rows: Table[] = [];
  for (let row: Table | undefined = table; row; row = row.next) {
    const summary = summaries.get(row);
    if (
      summary?.height !== 1 ||
      summary.width !== width ||
      (rows.length > 1 && stem(row) !== stem(rows[1]))
    )
      break;
    rows.push(row);
  }
  return rows;
}

/** Whether it is a level, sound or broken, and not a variable, a message or a list of addresses. */
function isWorthListing(
  table: Table,
  elements: Elements,
  tableRows: TableRows | InputError,
): boolean {
  const { items, lines, symbols } = table;
  const { error, count } = elements;
  if (error instanceof NoTableError) return false;
  if (error)
    return (
      items >= 16 ||
      (items >= FEWEST_ELEMENTS && (lines > 1 || symbols.dialects[0].family === 'assembly'))
    );
  if (elements.binaries.length > 0) return true;
  const isText = elements.notations.some(({ inString }) => inString);
  if (!(tableRows instanceof InputError)) return !isText || tableRows.shape.height > 1;
  // Prose has many different letters and few lines of one length, and a short repeat is a buffer.
  return tableRows instanceof RaggedError
    ? !isText || tableRows.evenShare >= 0.5 || isDrawn(elements)
    : count >= 48 || elements.lines.length > 1;
}

function summaryOf(
  table: Table,
  elements: Elements,
  tableRows: TableRows | InputError,
  set?: PieceSet,
): TableSummary {
  const pieces = set?.pieces;
  const ragged = tableRows instanceof RaggedError && !pieces ? tableRows : undefined;
  const size =
    tableRows instanceof InputError
      ? (ragged?.size ?? (pieces && { width: 4, height: pieces.length }))
      : tableRows.shape;
  const suggested = {
    ...ragged?.suggested,
    ...(!pieces && isBinary(table, elements) && { bits: 1 as const }),
  };
  return {
    label: table.label,
    line: elements.source.placeOf(table.at.start).line,
    width: size?.width ?? null,
    height: size?.height ?? null,
    ...(tableRows instanceof InputError && !pieces && { error: tableRows.message }),
    ...(Object.keys(suggested).length > 0 && { suggested }),
    ...set,
  };
}

function inForms(forms: Suggestion[]) {
  const [{ options, grid }] = forms;
  return { width: grid.width, height: grid.height, suggested: options, forms };
}

/** The bytes of an `incbin` are not in lines, so only how they line up tells their width. */
function fileShape({ binaries, values, count }: Elements, tableRows: TableRows | InputError) {
  const isShaped = !(tableRows instanceof InputError) && tableRows.shape.height > 1;
  const [width] = binaries.length > 0 && !isShaped ? likelyWidths(values.subarray(0, count)) : [];
  return width ? { width, height: count / width, suggested: { width } } : {};
}

/** The level of a file that tileprobe exported as rows behind pointers, and that still reads so. */
function exportedPointers({ tables, source }: ScannedFile): TableSummary | undefined {
  const heading = readHeading(source.text);
  const labels = heading?.rowPointers ?? [];
  const lists = labels.flatMap((label) => tables.find((table) => table.label === label) ?? []);
  if (lists.length === 0) return undefined;
  const tableRows = attempt(() =>
    openPointed(lists, new Addresses(tables), source, { ...heading, height: undefined }),
  );
  if (tableRows instanceof InputError) return undefined;
  const { line } = source.placeOf(lists[0].at.start);
  return { label: labels[0], line, width: tableRows.shape.width, height: tableRows.shape.height };
}

/** The tables of the file itself. */
export function summarize(scanned: ScannedFile): TableSummary[] {
  const { tables, source } = scanned;
  const exported = exportedPointers(scanned);
  if (exported) return [exported];
  const summaries = new Map<Table, TableSummary>();
  const listed = new Set<Table>();
  const laterPieces = new Set<Table>();
  /** Tables that gave no cells, among which lists of row pointers are sought. */
  const unread: Table[] = [];
  /** How many tables of each size are bare rows. */
  const bare = new Map<string, number>();
  let allowance = MAX_INPUT_BYTES;
  let last: Elements | undefined;
  for (const table of tables) {
    if (table.at.source !== source || laterPieces.has(table)) continue;
    if (table.isUnlisted || table.lines === 0) {
      unread.push(table);
      continue;
    }
    const elements = (last = elementsOf(table, source, Math.max(SMALL_TABLE, allowance), last));
    allowance -= elements.count;
    if (elements.error) unread.push(table);
    const pieces = pieceSetIn(table, elements, laterPieces, tables);
    if (!pieces && !elements.error && elements.count < FEWEST_ELEMENTS) continue;
    const options = withHeading(scanned, table, {});
    const tableRows = attempt(() =>
      isPlain(options)
        ? new PlainRows(table, source, options, elements)
        : openStored(table, source, options),
    );
    const summary = summaryOf(table, elements, tableRows, pieces);
    const isKnown = pieces || summary.suggested?.bits || headingOf(scanned, table);
    const shape =
      tableRows instanceof PlainRows &&
      tableRows.shape.height > 1 &&
      `${summary.width}x${summary.height}`;
    const alike = (shape && bare.get(shape)) || 0;
    const forms = isKnown ? [] : suggestFor(table, elements, tableRows, alike < MANY_ALIKE);
    if (shape && forms.length === 0) bare.set(shape, alike + 1);
    const guess = forms.length > 0 ? inForms(forms) : isKnown ? {} : fileShape(elements, tableRows);
    summaries.set(table, { ...summary, ...guess });
    if (pieces || forms.length > 0 || isWorthListing(table, elements, tableRows)) listed.add(table);
  }
  for (const [list, forms] of suggestPointed(unread, scanned)) {
    const { line } = source.placeOf(list.at.start);
    for (const part of forms[0].parts) summaries.delete(part);
    summaries.set(list, { label: list.label, line, ...inForms(forms) });
    listed.add(list);
  }
  const chained = new Set<Table>();
  for (const [table, summary] of summaries) {
    const rows = chained.has(table) ? [] : rowsUnderLabels(table, summaries);
    if (rows.length < 3) continue;
    summary.suggested = { ...summary.suggested, height: rows.length };
    for (const row of rows) chained.add(row);
  }
  return tables.flatMap(
    (table) => ((listed.has(table) || chained.has(table)) && summaries.get(table)) || [],
  );
}

export async function listTables(file: InputFile): Promise<TableSummary[]> {
  return summarize(await scanFile(file));
}
