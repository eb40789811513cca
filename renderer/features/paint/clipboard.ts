import { inFile } from '../../../src/base/errors.ts';
import { hex } from '../../../src/base/numbers.ts';
import type { Stamp } from '../../../src/draw/stamp.ts';
import { spellRows } from '../../../src/formats/spell-rows.ts';
import { decodeText } from '../../../src/formats/text.ts';
import { digitsOf, type Grid } from '../../../src/level/grid.ts';
import { activeDoc, type Doc } from '../../state/documents.ts';
import { useWorkspace } from '../../state/workspace.ts';
import { writeClipboard } from '../../ui/clipboard.ts';
import { notify, showingErrors } from '../../ui/notices.ts';
import { keepStamp, useBrush } from './brush-state.ts';
import { floatingOf, select } from './selection.ts';

type RowStyle = 'assembly' | 'c';

/** Bare rows, to paste into a table that is already declared. */
function rowsText(grid: Grid, style: RowStyle): string {
  const digits = digitsOf(grid);
  const directive = digits === 2 ? 'db ' : 'dw ';
  const [head, tail] = style === 'assembly' ? [directive, '\n'] : ['', ',\n'];
  const cell = (value: number) => hex(value, digits);
  return decodeText(
    spellRows(grid, { head, cell, betweenCells: ', ', betweenRows: tail + head, tail }),
  );
}

/** The text loses a selection's shape, so our own copy is known by it and pasted whole. */
let copied: { text: string; stamp: Stamp } | undefined;
let rowStyle: RowStyle = 'assembly';

/** Plain Copy repeats the style last asked for. */
export async function copySelection(doc: Doc, style = rowStyle): Promise<void> {
  const stamp = floatingOf(doc)!.cells;
  rowStyle = style;
  copied = { stamp, text: rowsText(stamp, style) };
  try {
    await writeClipboard(copied.text, 'The cells are on the brush instead.');
  } catch (error) {
    // Cells that were cut must not be lost with it.
    keepStamp(stamp);
    throw error;
  }
}

async function stampFrom(text: string): Promise<Stamp & { note?: string }> {
  if (text.replaceAll('\r', '') === copied?.text) return copied.stamp;
  const { readPastedTable } = await import('../../../src/formats/source/paste.ts');
  return readPastedTable(text).catch((error: unknown) => {
    throw inFile('the clipboard', error);
  });
}

export async function pasteText(doc: Doc, text: string): Promise<void> {
  const stamp = await stampFrom(text);
  keepStamp(stamp);
  select(doc, undefined);
  useWorkspace.setState({ toolId: 'brush' });
  const said = `${stamp.width}×${stamp.height} cells are on the brush. Click to place them.`;
  notify(stamp.note ? `${said} ${stamp.note}` : said, stamp.note ? 'note' : 'done', {
    topic: 'pasted',
    holds: () => useBrush.getState().stamp === stamp,
  });
}

/** The event needs no permission, as reading the clipboard from a script does. */
export function listenForPaste(): void {
  addEventListener('paste', ({ target, clipboardData, defaultPrevented }) => {
    const [doc, text] = [activeDoc(), clipboardData?.getData('text/plain')];
    const typing = target instanceof Element && target.closest('input, textarea, [role=dialog]');
    if (doc && text && !typing && !defaultPrevented)
      void showingErrors(() => pasteText(doc, text), { topic: 'paste' });
  });
}
