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
import { type TableRows, PlainRows } from '../table-rows.ts';
import { SourceRewrite, Mismatch } from './source-rewrite.ts';
import { locate, type TableUpdate } from './locate.ts';
import { checkOthers } from './other-tables.ts';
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
  draft: SourceRewrite,
  old: TableRows,
  view: TableRows,
  grid: Grid,
): Promise<void> {
  const { text } = draft.scanned.source;
  const heading = { ...view.storage, width: grid.width, height: grid.height };
  const parts = view instanceof StoredRows ? view.text.parts : [view];
  const length = parts.reduce((sum, { elements }) => sum + elements.count, 0);
  const table = { label: view.table.at.text, heading, length };
  const fresh = refreshExport(text, { ...table, old: old.grid(), grid });
  draft.notes.push(...fresh.notes);
  if (fresh.text !== text) await draft.apply([{ start: 0, end: text.length, text: fresh.text }]);
}

async function rewrite(
  file: InputFile,
  scanned: ScannedFile,
  targets: TableUpdate[],
  plainly: boolean,
): Promise<WrittenBack> {
  const draft = new SourceRewrite(file, scanned, plainly);
  const old = targets.map((target) => locate(scanned, target));
  const plain = old.filter((view) => view instanceof PlainRows);
  const bare = new PlainRewrite(
    draft,
    plain,
    plain.map((view) => targets[old.indexOf(view)].grid),
  );
  await bare.run();
  const views: TableRows[] = [];
  let grid: Grid | undefined;
  for (const [index, target] of targets.entries()) {
    const view =
      old[index] instanceof PlainRows || draft.scanned === scanned
        ? old[index]
        : locate(draft.scanned, target);
    const written =
      view instanceof PlainRows
        ? { view: bare.views[plain.indexOf(view)], grid: target.grid }
        : await writeStored(draft, view, target);
    views.push(written.view);
    if (written.grid !== target.grid) grid = written.grid;
  }
  if (draft.scanned !== scanned && (draft.needsReview || plain.length < old.length))
    checkOthers(
      scanned,
      draft.scanned,
      old.flatMap<PlainRows | Part>((view) => (view instanceof PlainRows ? view : view.text.parts)),
      old.flatMap((view) => (view instanceof PlainRows ? [] : (view.text.lists ?? []))),
    );
  const exported = old.findIndex(({ table }) => headingOf(scanned, table));
  if (exported >= 0 && draft.scanned !== scanned)
    await refresh(draft, old[exported], views[exported], targets[exported].grid);
  return {
    ...draft.result,
    ...(grid && { grid }),
    get options() {
      return views.map((view) => view.fewestOptions());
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
