import { attempt, InputError } from '../../../base/errors.ts';
import type { Grid, GridSize } from '../../../level/grid.ts';
import { lengthChange, splicesFor } from '../../storage/splices.ts';
import { openWrittenRows } from '../open-rows.ts';
import { StoredRows } from '../stored/stored-rows.ts';
import { PlainRows, type TableRows } from '../table-rows.ts';
import { type TextEdit } from './edits.ts';
import { hasSize, type TableUpdate } from './locate.ts';
import { settleSharedRows } from './own-rows.ts';
import { resizePointerLists } from './pointer-lists.ts';
import type { SourceDraft } from './source-draft.ts';
import { spliceParts } from './splice-parts.ts';
import { PlainRewrite } from './write-plain.ts';

/** The table as the draft now has it, with as few options as give that size. */
function reopen(
  draft: SourceDraft,
  old: StoredRows,
  { width, height }: GridSize,
): PlainRows | StoredRows {
  const { options, mapping, table } = old;
  const kept = {
    ...options,
    label: table.label,
    width: options.width && width,
    height: options.height && height,
    empty: mapping.isRagged ? mapping.empty : options.empty,
  };
  for (const more of [{}, { width }, { width, height }]) {
    const tableRows = attempt(() => openWrittenRows(draft.scanned, { ...kept, ...more }));
    if (!(tableRows instanceof InputError) && hasSize(tableRows, { width, height }))
      return tableRows;
  }
  throw draft.mismatch(table.label);
}

/** Strings of different lengths are filled out, and can then be resized as bare rows. */
async function resizeRagged(
  draft: SourceDraft,
  tableRows: StoredRows,
  grid: Grid,
): Promise<TableRows> {
  const { strips, rowLength, empty } = tableRows.mapping;
  const fills = strips
    .filter(({ count }) => count < rowLength)
    .map(({ end, count }) => ({ start: end, end, values: Array(rowLength - count).fill(empty) }));
  await spliceParts(draft, tableRows, fills, tableRows.shape);
  const filled = reopen(draft, tableRows, tableRows.shape);
  if (!(filled instanceof PlainRows)) throw draft.mismatch(tableRows.table.label);
  const rewrite = new PlainRewrite(draft, [filled], [grid]);
  await rewrite.run();
  return rewrite.allRows[0];
}

/** Gives each row that is to be written a place of its own, or else the cells that it shares. */
async function arrangeRows(
  draft: SourceDraft,
  tableRows: StoredRows,
  { grid, options }: TableUpdate,
) {
  const step = async ({ edits, notes }: { edits: TextEdit[]; notes: string[] }) => {
    draft.notes.push(...notes);
    if (!(await draft.apply(edits))) return;
    draft.needsReview = true;
    tableRows = reopen(draft, tableRows, { ...tableRows.shape, height: grid.height }) as StoredRows;
  };
  const isTaller = grid.height > tableRows.shape.height;
  if (grid.height !== tableRows.shape.height)
    await step(resizePointerLists(tableRows, grid.height));
  // A new row starts with the last row's pointer, and must never paint that row.
  const sharing = settleSharedRows(
    draft.scanned,
    tableRows,
    grid,
    isTaller ? 'own' : options.sharedRows,
  );
  await step(sharing);
  return { tableRows, grid: sharing.grid };
}

/** Gives the table as it then is, and its cells, which shared rows may have added to. */
export async function writeStored(
  draft: SourceDraft,
  first: StoredRows,
  target: TableUpdate,
): Promise<{ tableRows: TableRows; grid: Grid }> {
  const { table, shape, text } = first;
  const { width, height } = target.grid;
  if (text.rows && !text.pointers && height !== shape.height)
    return { tableRows: await resizeRagged(draft, first, target.grid), grid: target.grid };
  if (!hasSize(first, target.grid)) {
    draft.needsReview = draft.resized = true;
    draft.notes.push(
      `${table.label} was ${shape.width}x${shape.height} and is now ${width}x${height}`,
    );
  }
  const { tableRows, grid } = text.pointers
    ? await arrangeRows(draft, first, target)
    : { tableRows: first, grid: target.grid };
  const { splices, notes } = tableRows.placed(() => splicesFor(tableRows.mapping, grid));
  draft.notes.push(...notes);
  if (splices.length === 0) return { tableRows, grid };
  await spliceParts(draft, tableRows, splices, grid);
  const written = reopen(draft, tableRows, grid);
  const cells = attempt(() => written.grid());
  const added = lengthChange(splices) * tableRows.units.elementsEach;
  const isRight =
    !(cells instanceof InputError) &&
    cells.cells.every((cell, index) => cell === grid.cells[index]) &&
    (text.pointers || written.elements.count === tableRows.elements.count + added);
  if (!isRight) throw draft.mismatch(table.label);
  return { tableRows: written, grid };
}
