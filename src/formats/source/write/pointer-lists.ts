import type { StoredRows } from '../stored/stored-rows.ts';
import { errorAt } from '../syntax/source-text.ts';
import { spanOf } from '../syntax/tokens.ts';
import { elementsOf } from '../table.ts';
import { pointerSizeEdits } from './declared-size.ts';
import type { TextEdit } from './edits.ts';

/** Gives the lists of row pointers `height` items each. New ones point to the last row. */
export function resizePointerLists(tableRows: StoredRows, height: number) {
  const { source } = tableRows.elements;
  const more = height - tableRows.shape.height;
  const edits = new Map<number, TextEdit>();
  const notes = new Set<string>();
  for (const table of tableRows.text.lists!) {
    const items = table.operands!();
    const [last, kept] = [items.at(-1)!, items[height - 1]];
    const isOwn = [...last, ...(kept ?? [])].every((token) => token.source === source);
    if (!isOwn || table.whyNotResizable || items.length !== tableRows.shape.height) {
      const because =
        table.whyNotResizable ?? 'it is not all written here, or not all of it is read';
      throw errorAt(table.at, `${table.label} cannot be given ${height} rows: ${because}`);
    }
    const { start, end } = spanOf(last);
    const edit = kept
      ? { start: spanOf(kept).end, end, text: '' }
      : { start: end, end, text: `, ${source.text.slice(start, end)}`.repeat(more) };
    const sizes = pointerSizeEdits(
      { table, elements: elementsOf(table, source) },
      tableRows.shape,
      height,
    );
    for (const note of sizes.notes) notes.add(note);
    // Both lists may come from one macro, and have one declared size.
    for (const each of [edit, ...sizes.edits]) edits.set(each.start, each);
  }
  return { edits: [...edits.values()], notes: [...notes] };
}
