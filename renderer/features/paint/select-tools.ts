import { Blend, SquareDashed, WandSparkles } from 'lucide-react';
import {
  flooding,
  forEachSpan,
  type Region,
  regionHas,
  regionOf,
  runsOf,
  type SpanVisitor,
} from '../../../src/draw/region.ts';
import { placeStamp, takeStamp } from '../../../src/draw/stamp.ts';
import { type Bitmap, createBitmap, packColour } from '../../../src/graphics/bitmap.ts';
import { type Cell, intersect, rectBetween, sameCell } from '../../../src/level/geometry.ts';
import { boundsOf, byteAt } from '../../../src/level/grid.ts';
import type { CellWriter } from '../../../src/level/stroke.ts';
import { COLOURS } from '../../../src/overlays/colours.ts';
import type { Gesture, Overlay, Pointer, Tool } from '../../feature.ts';
import type { Doc } from '../../state/documents.ts';
import { select, selectionOf } from './brush-state.ts';
import { areaRect, previewArea } from './preview.ts';
import { stretched } from './stroke-gesture.ts';

const MODIFIERS = 'Shift adds, and Ctrl takes away.';

export function erase(writer: CellWriter, region: Region): void {
  forEachSpan(region, (column, row, length) => writer.write(column, row, 0, length));
}

function combine(doc: Doc, { shift, ctrl }: Pointer, spans: (visit: SpanVisitor) => void): void {
  const before = (shift || ctrl) && selectionOf(doc);
  const region = regionOf(doc.level.grid, (add, remove) => {
    if (before) forEachSpan(before, add);
    spans(ctrl ? remove : add);
  });
  select(doc, region);
}

/** Selects a region that may reach past the grid, as far as it is on it. */
function selectOnGrid(doc: Doc, region: Region): void {
  const { grid } = doc.level;
  select(
    doc,
    region.mask
      ? regionOf(grid, (add) => forEachSpan(region, add))
      : intersect(region, boundsOf(grid)),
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
        if (!plain) combine(doc, from, (visit) => forEachSpan(area, visit));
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
  press: (at, doc) => combine(doc, at, (visit) => flooding(doc.level.grid, at, visit)()),
};

const sameTile: Tool = {
  id: 'same',
  label: 'Select same tile',
  hint: `selects every cell that holds the same byte. ${MODIFIERS}`,
  keys: ['s'],
  icon: Blend,
  press: (at, doc) =>
    combine(doc, at, (visit) => runsOf(doc.level.grid, byteAt(doc.level.grid, at) ?? -1, visit)),
};

export const SELECT_TOOLS = [rectangleSelect, wand, sameTile];

const TINT = `${COLOURS.focus}48`;
const tints = new WeakMap<Uint8Array, Bitmap>();

function tintOf({ width, height }: Region, mask: Uint8Array): Bitmap {
  if (!tints.has(mask)) {
    const [bitmap, colour] = [createBitmap(width, height), packColour(TINT)];
    for (let index = 0; index < mask.length; index++)
      if (mask[index]) bitmap.pixels[index] = colour;
    tints.set(mask, bitmap);
  }
  return tints.get(mask)!;
}

export const selectionOverlay: Overlay = {
  order: 90,
  draw(painter, doc) {
    const region = selectionOf(doc);
    if (!region) return;
    const box = areaRect(doc.level, region);
    if (region.mask) painter.picture(tintOf(region, region.mask), box);
    else painter.fill(box, TINT);
    painter.outline(box, COLOURS.text, { dashed: true });
  },
};
