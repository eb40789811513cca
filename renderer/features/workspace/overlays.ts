import { byteAt } from '../../../src/level/grid.ts';
import { COLOURS } from '../../../src/overlays/colours.ts';
import { cellRect, drawGrid } from '../../../src/overlays/grid.ts';
import type { Overlay } from '../../feature.ts';
import { usePointer } from '../../state/pointer.ts';
import { useLayout } from '../../state/workspace.ts';

export const gridOverlay: Overlay = {
  order: 0,
  draw: (painter, { level }) => useLayout.getState().showGrid && drawGrid(painter, level),
};

export const pointerOverlay: Overlay = {
  order: 100,
  draw(painter, { level }) {
    const { hover, lit, cursor } = usePointer.getState();
    if (
      document.activeElement?.matches('.byte-table') &&
      byteAt(level.grid, cursor) !== undefined
    ) {
      painter.outline(cellRect(level, cursor.column, cursor.row), COLOURS.focus, { width: 2 });
    }
    for (const { column, row } of lit) {
      painter.fill(cellRect(level, column, row), `${COLOURS.focus}40`);
      painter.outline(cellRect(level, column, row), COLOURS.focus, { width: 2 });
    }
    if (hover && (hover.x === undefined || byteAt(level.grid, hover) !== undefined)) {
      const width = hover.x === undefined ? 2 : 1;
      painter.outline(cellRect(level, hover.column, hover.row), COLOURS.text, { width });
    }
  },
};
