import { Blend, SquareDashed, WandSparkles } from 'lucide-react';
import { type Cell, rectBetween, sameCell } from '../../../src/base/geometry.ts';
import { moveFloating } from '../../../src/draw/floating.ts';
import {
  findingRuns,
  flooding,
  forEachSpan,
  RegionBuilder,
  regionHas,
  type Resumable,
  type SpanVisitor,
} from '../../../src/draw/region.ts';
import { byteAt } from '../../../src/level/grid.ts';
import type { Gesture, Pointer, Tool } from '../../feature.ts';
import type { Doc } from '../../state/documents.ts';
import { workGradually } from '../../state/edits.ts';
import { previewArea } from './preview.ts';
import { carrySelection, floatingOf, select, selectionOf, selectOnGrid } from './selection.ts';
import { stretched } from './stroke-gesture.ts';

const MODIFIERS = 'Shift adds, and Ctrl takes away.';

/** A selection too large for one frame is shown as it spreads. */
function combine(
  doc: Doc,
  { shift, ctrl }: Pointer,
  begin: (visit: SpanVisitor) => Resumable,
): void {
  const builder = new RegionBuilder(doc.level.grid, shift || ctrl ? selectionOf(doc) : undefined);
  const resume = begin(ctrl ? builder.remove : builder.add);
  const spread: Resumable = (mustPause) => {
    const isDone = resume(mustPause);
    if (!isDone) select(doc, builder.draft());
    return isDone;
  };
  workGradually(doc, spread, () => select(doc, builder.finish()));
}

function moveSelection(at: Pointer, doc: Doc): Gesture {
  const lifted = floatingOf(doc)!;
  const carried = carrySelection(doc);
  let moved = lifted;
  const drag = stretched(doc, 'Move', at, (writer, from, to) => {
    moved = moveFloating(writer, lifted, { x: to.column - from.column, y: to.row - from.row });
    select(doc, moved.region);
  });
  return {
    move: drag.move,
    release(end) {
      drag.release?.(end);
      carried.finish(moved.region, moved);
    },
    cancel() {
      drag.cancel?.();
      carried.cancel();
    },
  };
}

const rectangleSelect: Tool = {
  id: 'select',
  label: 'Select',
  hint: `Drag a box, then drag it to move it. ${MODIFIERS}`,
  keys: ['r'],
  icon: SquareDashed,
  press(from, doc) {
    const held = selectionOf(doc);
    const plain = !from.shift && !from.ctrl;
    if (plain && held && regionHas(held, from.column, from.row)) return moveSelection(from, doc);
    let to: Cell = from;
    return {
      move: (at) => void (to = at),
      draw: (painter) => previewArea(painter, doc.level, rectBetween(from, to)),
      release() {
        const area = rectBetween(from, to);
        if (!plain)
          combine(doc, from, (visit) => () => {
            forEachSpan(area, visit);
            return true;
          });
        else if (held && sameCell(from, to)) select(doc, undefined);
        else selectOnGrid(doc, area);
      },
    };
  },
};

const wand: Tool = {
  id: 'wand',
  label: 'Wand',
  hint: `Selects the joined cells that hold the same value. ${MODIFIERS}`,
  keys: ['w'],
  icon: WandSparkles,
  press: (at, doc) => combine(doc, at, (visit) => flooding(doc.level.grid, at, visit)),
};

const sameTile: Tool = {
  id: 'same',
  label: 'Select same tile',
  hint: `Selects every cell that holds the same value. ${MODIFIERS}`,
  keys: ['s'],
  icon: Blend,
  press: (at, doc) =>
    combine(doc, at, (visit) =>
      findingRuns(doc.level.grid, byteAt(doc.level.grid, at) ?? -1, visit),
    ),
};

export const SELECT_TOOLS = [rectangleSelect, wand, sameTile];
