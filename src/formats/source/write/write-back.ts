import { attempt, InputError } from '../../../base/errors.ts';
import type { Grid } from '../../../level/grid.ts';
import { isRearranged } from '../../../level/storage.ts';
import { refreshExport } from '../../export/refresh.ts';
import type { InputFile, ReadOptions, WriteResult } from '../../format.ts';
import { levelGrid, levelOptions, tableGrid, tableOptions } from '../../storage/arrangement.ts';
import { headingOf } from '../exported.ts';
import { findTable } from '../find-table.ts';
import { scanFile, type ScannedFile } from '../scan.ts';
import { type Part, StoredRows } from '../stored/stored-rows.ts';
import { errorAt } from '../syntax/source-text.ts';
import { PlainRows, type TableRows } from '../table-rows.ts';
import { locate, type TableUpdate } from './locate.ts';
import { checkOthers } from './other-tables.ts';
import { Mismatch, SourceDraft } from './source-draft.ts';
import { PlainRewrite } from './write-plain.ts';
import { writeStored } from './write-stored.ts';

export interface WrittenBack extends WriteResult {
  /** More than tokens changed: a repeat was written out, or a table resized. */
  needsReview: boolean;
  /** The fewest options that read each table as it now is. */
  options: ReadOptions[];
}

/** A file that tileprobe exported says things of its table, which must stay true. */
async function refresh(
  draft: SourceDraft,
  old: TableRows,
  tableRows: TableRows,
  grid: Grid,
): Promise<void> {
  const { text } = draft.scanned.source;
  const heading = { ...tableRows.storage, width: grid.width, height: grid.height };
  const parts = tableRows instanceof StoredRows ? tableRows.text.parts : [tableRows];
  const length = parts.reduce((sum, { elements }) => sum + elements.count, 0);
  const table = { label: tableRows.table.at.text, heading, length };
  const fresh = refreshExport(text, { ...table, old: old.grid(), grid });
  draft.notes.push(...fresh.notes);
  if (fresh.text !== text) await draft.apply([{ start: 0, end: text.length, text: fresh.text }]);
}

async function rewrite(
  file: InputFile,
  scanned: ScannedFile,
  targets: TableUpdate[],
  numbersOnly: boolean,
): Promise<WrittenBack> {
  const draft = new SourceDraft(file, scanned, numbersOnly);
  const old = targets.map((target) => locate(scanned, target));
  const plain = old.filter((tableRows) => tableRows instanceof PlainRows);
  const bare = new PlainRewrite(
    draft,
    plain,
    plain.map((tableRows) => targets[old.indexOf(tableRows)].grid),
  );
  await bare.run();
  const allRows: TableRows[] = [];
  let grid: Grid | undefined;
  for (const [index, target] of targets.entries()) {
    const tableRows =
      old[index] instanceof PlainRows || draft.scanned === scanned
        ? old[index]
        : locate(draft.scanned, target);
    const written =
      tableRows instanceof PlainRows
        ? { tableRows: bare.allRows[plain.indexOf(tableRows)], grid: target.grid }
        : await writeStored(draft, tableRows, target);
    allRows.push(written.tableRows);
    if (written.grid !== target.grid) grid = written.grid;
  }
  if (draft.scanned !== scanned && (draft.needsReview || plain.length < old.length))
    checkOthers(
      scanned,
      draft.scanned,
      old.flatMap<PlainRows | Part>((tableRows) =>
        tableRows instanceof PlainRows ? tableRows : tableRows.text.parts,
      ),
      old.flatMap((tableRows) =>
        tableRows instanceof PlainRows ? [] : (tableRows.text.lists ?? []),
      ),
    );
  const exported = old.findIndex(({ table }) => headingOf(scanned, table));
  if (exported >= 0 && draft.scanned !== scanned)
    await refresh(draft, old[exported], allRows[exported], targets[exported].grid);
  return {
    ...draft.result,
    ...(grid && { grid }),
    get options() {
      return allRows.map((tableRows) => tableRows.fewestOptions());
    },
  };
}

/** Puts cells into tables of one file, changes as little as it can, and reads the result to be sure. */
export async function writeBack(file: InputFile, targets: TableUpdate[]): Promise<WrittenBack> {
  const scanned = await scanFile(file);
  const own = targets.map(({ grid, options }) => {
    const cells = attempt(() => tableGrid(grid, options));
    if (!(cells instanceof InputError)) return { grid: cells, options: tableOptions(options) };
    const { at, label } = findTable(scanned, options.rowPointers?.[0] ?? options.label);
    throw errorAt(at, `${label}: ${cells.reason}`);
  });
  const written = await rewrite(file, scanned, own, false).catch((error: unknown) => {
    if (error instanceof Mismatch) return rewrite(file, scanned, own, true);
    throw error;
  });
  if (!targets.some(({ options }) => isRearranged(options))) return written;
  // Only a table with row pointers changes its cells, and such a one is written alone.
  const [{ grid: first, options: ofFirst }] = targets;
  const size = { width: first.width, height: first.height };
  return {
    ...written,
    grid: written.grid && levelGrid(written.grid, { ...ofFirst, ...size }),
    options: targets.map(({ grid, options }, at) =>
      levelOptions(written.options[at], options, grid),
    ),
  };
}
