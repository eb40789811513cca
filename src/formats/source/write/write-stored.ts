import { attempt, InputError } from '../../../base/errors.ts';
import type { Grid } from '../../../level/grid.ts';
import { lengthChange, splicesFor } from '../../storage/splices.ts';
import { openRows } from '../open-rows.ts';
import { StoredRows } from '../stored/stored-rows.ts';
import { type TableRows, PlainRows } from '../table-rows.ts';
import type { SourceRewrite } from './source-rewrite.ts';
import { type TextEdit } from './edits.ts';
import { hasSize, type TableUpdate } from './locate.ts';
import { settleSharedRows } from './own-rows.ts';
import { resizePointerLists } from './pointer-lists.ts';
import type { Size } from './resize.ts';
import { spliceParts } from './splice-parts.ts';
import { PlainRewrite } from './write-plain.ts';

/** The table as the draft now has it, with as few options as give that size. */
function reopen(
  draft: SourceRewrite,
  old: StoredRows,
  { width, height }: Size,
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
    const view = attempt(() => openRows(draft.scanned, { ...kept, ...more }));
    if (!(view instanceof InputError) && hasSize(view, { width, height })) return view;
  }
  throw draft.mismatch(table.label);
}

/** Strings of different lengths are filled out, and can then be resized as bare rows. */
async function resizeRagged(
  draft: SourceRewrite,
  view: StoredRows,
  grid: Grid,
): Promise<TableRows> {
  const { strips, rowLength, empty } = view.mapping;
  const fills = strips
    .filter(({ count }) => count < rowLength)
    .map(({ end, count }) => ({ start: end, end, values: Array(rowLength - count).fill(empty) }));
  await spliceParts(draft, view, fills, view.shape);
  const filled = reopen(draft, view, view.shape);
  if (!(filled instanceof PlainRows)) throw draft.mismatch(view.table.label);
  const rewrite = new PlainRewrite(draft, [filled], [grid]);
  await rewrite.run();
  return rewrite.views[0];
}

/** Gives each row that is to be written a place of its own, or else the cells that it shares. */
async function arrangeRows(draft: SourceRewrite, view: StoredRows, { grid, options }: TableUpdate) {
  const step = async ({ edits, notes }: { edits: TextEdit[]; notes: string[] }) => {
    draft.notes.push(...notes);
    if (!(await draft.apply(edits))) return;
    draft.needsReview = true;
    view = reopen(draft, view, { ...view.shape, height: grid.height }) as StoredRows;
  };
  const isTaller = grid.height > view.shape.height;
  if (grid.height !== view.shape.height) await step(resizePointerLists(view, grid.height));
  // A new row is no copy of the last, though it starts out with its pointer.
  const sharing = settleSharedRows(
    draft.scanned,
    view,
    grid,
    isTaller ? 'own' : options.sharedRows,
  );
  await step(sharing);
  return { view, grid: sharing.grid };
}

/** Gives the table as it then is, and its cells, which shared rows may have added to. */
export async function writeStored(
  draft: SourceRewrite,
  first: StoredRows,
  target: TableUpdate,
): Promise<{ view: TableRows; grid: Grid }> {
  const { table, shape, text } = first;
  const { width, height } = target.grid;
  if (text.rows && !text.pointers && height !== shape.height)
    return { view: await resizeRagged(draft, first, target.grid), grid: target.grid };
  if (!hasSize(first, target.grid)) {
    draft.needsReview = draft.resized = true;
    draft.notes.push(
      `${table.label} was ${shape.width}x${shape.height} and is now ${width}x${height}`,
    );
  }
  const { view, grid } = text.pointers
    ? await arrangeRows(draft, first, target)
    : { view: first, grid: target.grid };
  const { splices, notes } = view.placed(() => splicesFor(view.mapping, grid));
  draft.notes.push(...notes);
  if (splices.length === 0) return { view, grid };
  await spliceParts(draft, view, splices, grid);
  const written = reopen(draft, view, grid);
  const cells = attempt(() => written.grid());
  const added = lengthChange(splices) * view.units.elementsEach;
  const isRight =
    !(cells instanceof InputError) &&
    cells.cells.every((cell, index) => cell === grid.cells[index]) &&
    (text.pointers || written.elements.count === view.elements.count + added);
  if (!isRight) throw draft.mismatch(table.label);
  return { view: written, grid };
}
