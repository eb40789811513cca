import { Blend, SquareDashed, WandSparkles } from 'lucide-react';
import {
  findingRuns,
  flooding,
  forEachSpan,
  type Region,
  RegionBuilder,
  regionHas,
  type Resumable,
  type SpanVisitor,
} from '../../../src/draw/region.ts';
import { placeStamp, takeStamp } from '../../../src/draw/stamp.ts';
import { type Cell, intersect, rectBetween, sameCell } from '../../../src/level/geometry.ts';
import { boundsOf, byteAt } from '../../../src/level/grid.ts';
import type { CellWriter } from '../../../src/level/stroke.ts';
import type { Gesture, Pointer, Tool } from '../../feature.ts';
import type { Doc } from '../../state/documents.ts';
import { workGradually } from '../../state/edits.ts';
import { select, selectionOf } from './brush-state.ts';
import { previewArea } from './preview.ts';
import { stretched } from './stroke-gesture.ts';

const MODIFIERS = 'Shift adds, and Ctrl takes away.';

export function erase(writer: CellWriter, region: Region): void {
  forEachSpan(region, (column, row, length) => writer.write(column, row, 0, length));
}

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

/** Selects a region that may reach past the grid, as far as it is on it. */
function selectOnGrid(doc: Doc, region: Region): void {
  const { grid } = doc.level;
  select(
    doc,
    region.mask ? new RegionBuilder(grid, region).finish() : intersect(region, boundsOf(grid)),
  );
}

function moveSelection(at: Pointer, doc: Doc, region: Region): Gesture {
  const lifted = takeStamp(doc.level.grid, region);
  let moved = region;
  const drag = stretched(doc, 'Move', at, (writer, from, to) => {
    moved = { ...region, x: region.x + to.column - from.column, y: region.y + to.row - from.row };
    erase(writer, region);
    placeStamp(writer, lifted, moved);
    select(doc, moved);
  });
  return {
    move: drag.move,
    release(end) {
      drag.release?.(end);
      selectOnGrid(doc, moved);
    },
    cancel() {
      drag.cancel?.();
      select(doc, region);
    },
  };
}

const rectangleSelect: Tool = {
  id: 'select',
  label: 'Select',
  hint: `drag a box, then drag it to move it. ${MODIFIERS}`,
  keys: ['r'],
  icon: SquareDashed,
  press(from, doc) {
    const held = selectionOf(doc);
    const plain = !from.shift && !from.ctrl;
    if (plain && held && regionHas(held, from.column, from.row))
      return moveSelection(from, doc, held);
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
  hint: `selects the joined cells that hold the same byte. ${MODIFIERS}`,
  keys: ['w'],
  icon: WandSparkles,
  press: (at, doc) => combine(doc, at, (visit) => flooding(doc.level.grid, at, visit)),
};

const sameTile: Tool = {
  id: 'same',
  label: 'Select same tile',
  hint: `selects every cell that holds the same byte. ${MODIFIERS}`,
  keys: ['s'],
  icon: Blend,
  press: (at, doc) =>
    combine(doc, at, (visit) =>
      findingRuns(doc.level.grid, byteAt(doc.level.grid, at) ?? -1, visit),
    ),
};

export const SELECT_TOOLS = [rectangleSelect, wand, sameTile];
