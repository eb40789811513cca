import { ArrowLeftRight, BetweenHorizontalStart, ListX, RectangleEllipsis } from 'lucide-react';
import { clamp } from '../../../src/base/numbers.ts';
import { hasCell, rowOf } from '../../../src/level/grid.ts';
import { GARBAGE_SPRITE } from '../../../src/level/playfield-rules.ts';
import { tileSetOf } from '../../../src/level/tile-set.ts';
import { COLOURS } from '../../../src/overlays/colours.ts';
import { cellRect } from '../../../src/overlays/grid.ts';
import {
  deleteRow,
  fillRow,
  insertRow,
  mirroredSprites,
  mirrorRow,
} from '../../../src/playfield/rows.ts';
import type { Tool } from '../../feature.ts';
import { activeDoc } from '../../state/documents.ts';
import { editCells } from '../../state/edits.ts';
import { notify } from '../../ui/notices.ts';
import { chosenValue, freehand } from '../paint/api.ts';
import { playfieldOf } from './state.ts';

/** A tool that works on the whole row under the pointer. `verb` is shown beside that row. */
function rowTool(verb: string, tool: Omit<Tool, 'preview'>): Tool {
  return {
    ...tool,
    kind: 'playfield',
    press: (at, doc) =>
      hasCell(doc.level.grid, at.column, at.row) ? tool.press(at, doc) : undefined,
    preview(painter, { column, row }, { level }) {
      if (!hasCell(level.grid, column, row)) return;
      const area = cellRect(level, 0, row, level.grid.width);
      painter.fill(area, `${COLOURS.focus}30`);
      painter.outline(area, COLOURS.focus, { width: 2 });
      const beside = cellRect(level, level.grid.width + 1.2, row + 0.5);
      const style = { background: COLOURS.focus, anchor: { x: 0, y: 0.5 } };
      painter.label(`${verb} row ${row}`, beside, COLOURS.ink, style);
    },
  };
}

export const ROW_TOOLS: Tool[] = [
  rowTool('fill', {
    id: 'fill-row',
    label: 'Fill a row with one gap',
    hint: 'Click where the gap goes. Drag to fill several rows.',
    keys: ['g'],
    icon: RectangleEllipsis,
    press: (at, doc) =>
      freehand(doc, 'Fill rows', { ...at, shift: false }, (writer, from, to) => {
        const gap = clamp(to.column, 0, writer.grid.width - 1);
        const { empty, wall, isDefault } = tileSetOf(doc.level);
        const chosen = chosenValue();
        const byte = chosen !== empty ? chosen : isDefault ? GARBAGE_SPRITE : wall!;
        // The row that the pointer came from keeps the gap that it has.
        const first = from.row + Math.sign(to.row - from.row);
        for (let row = Math.min(first, to.row); row <= Math.max(first, to.row); row++) {
          fillRow(writer, row, byte, gap, empty);
        }
      }),
  }),
  rowTool('insert', {
    id: 'insert-row',
    label: 'Insert a row',
    hint: 'Click a row to lift it, and all above it, by one.',
    keys: ['n'],
    icon: BetweenHorizontalStart,
    press({ row }, doc) {
      const { empty } = tileSetOf(doc.level);
      const holds = () => {
        const now = activeDoc();
        return now?.id === doc.id && rowOf(now.level.grid, 0).some((value) => value !== empty);
      };
      const text = 'Row 0 has blocks, which would leave the field. Erase or delete it first.';
      if (holds()) notify(text, 'note', { holds });
      else editCells(doc, 'Insert a row', (writer) => insertRow(writer, row, empty));
    },
  }),
  rowTool('delete', {
    id: 'delete-row',
    label: 'Delete a row',
    hint: 'Click a row to take it out. Those above it fall.',
    keys: ['d'],
    icon: ListX,
    press: ({ row }, doc) =>
      editCells(doc, 'Delete a row', (writer) =>
        deleteRow(writer, row, tileSetOf(doc.level).empty),
      ),
  }),
  rowTool('mirror', {
    id: 'mirror-row',
    label: 'Mirror a row',
    hint: 'Click a row to mirror it. Shift+click mirrors the whole field.',
    keys: ['h'],
    icon: ArrowLeftRight,
    press({ row, shift }, doc) {
      const twins = mirroredSprites(playfieldOf(doc));
      const [first, last] = shift ? [0, doc.level.grid.height - 1] : [row, row];
      editCells(doc, shift ? 'Mirror the field' : 'Mirror a row', (writer) => {
        for (let each = first; each <= last; each++) mirrorRow(writer, each, twins);
      });
    },
  }),
];
