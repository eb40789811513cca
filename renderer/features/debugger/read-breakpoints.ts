import { create } from 'zustand';
import type { Cell } from '../../../src/base/geometry.ts';
import { hasCell } from '../../../src/level/grid.ts';
import { COLOURS } from '../../../src/overlays/colours.ts';
import { cellRect } from '../../../src/overlays/grid.ts';
import type { Handle, Overlay } from '../../feature.ts';
import type { Doc } from '../../state/documents.ts';
import { usePointer } from '../../state/pointer.ts';
import { debuggee, DEBUGGING } from './debuggee.ts';

/** While it is on, the next click on the level chooses a cell to break on. */
export const usePicking = create(() => ({ picking: false }));

export function setPicking(picking: boolean): void {
  usePicking.setState({ picking });
}

function toggleReadOf({ level }: Doc, { column, row }: Cell): void {
  setPicking(false);
  if (hasCell(level.grid, column, row)) debuggee().toggleRead({ column, row });
}

/** The cell under the pointer, or else the one at the keyboard's cursor. */
export function toggleReadHere(doc: Doc): void {
  const { hover, cursor } = usePointer.getState();
  toggleReadOf(doc, hover ?? cursor);
}

export const cellPicker: Handle = {
  mode: DEBUGGING,
  cursor: 'cell',
  hits: () => usePicking.getState().picking,
  press: (at, doc) => toggleReadOf(doc, at),
};

export const readBreakpointMarks: Overlay = {
  mode: DEBUGGING,
  order: 35,
  draw(painter, { level }) {
    for (const { column, row } of debuggee().watchedCells()) {
      const area = cellRect(level, column, row);
      painter.outline(area, COLOURS.hit, { width: 2 });
      painter.outline(area, COLOURS.text, { width: 2, dashed: true });
      painter.disc(area, 6, COLOURS.text);
      painter.disc(area, 4, COLOURS.hit);
    }
  },
};
