import { Brush, Eraser, PaintBucket, Pipette, Slash, Square } from 'lucide-react';
import { type Cell, intersect, rectBetween } from '../../../src/base/geometry.ts';
import { flooding, forEachSpan } from '../../../src/draw/region.ts';
import { lineCells, sidesOf, straightened } from '../../../src/draw/shapes.ts';
import {
  patternOf,
  placeStamp,
  type Stamp,
  stampArea,
  stampOfValue,
  takeStamp,
} from '../../../src/draw/stamp.ts';
import { boundsOf } from '../../../src/level/grid.ts';
import type { Level } from '../../../src/level/level.ts';
import type { CellWriter } from '../../../src/level/stroke.ts';
import { tileSetOf } from '../../../src/level/tile-set.ts';
import type { Gesture, Pointer, Tool } from '../../feature.ts';
import { activeTool, shownGrid } from '../../registry.ts';
import { activeDoc, type Doc } from '../../state/documents.ts';
import { editGradually } from '../../state/edits.ts';
import { useWorkspace } from '../../state/workspace.ts';
import {
  brushWriter,
  keepStamp,
  makeRoomFor,
  readyForStamp,
  setStamp,
  useBrush,
} from './brush-state.ts';
import { previewArea, previewStamp } from './preview.ts';
import { selectionOf } from './selection.ts';
import { freehand, stretched } from './stroke-gesture.ts';

const inHand = () => useBrush.getState().stamp;
const preview: Tool['preview'] = (painter, at, { level }) =>
  previewStamp(painter, level, inHand(), at);

function stampAlong(writer: CellWriter, stamp: Stamp, from: Cell, to: Cell): void {
  for (const cell of lineCells(from, to)) placeStamp(writer, stamp, stampArea(stamp, cell));
}

function stamping(label: string, stamp: (level: Level) => Stamp): Pick<Tool, 'press' | 'preview'> {
  return {
    preview: (painter, at, { level }) => previewStamp(painter, level, stamp(level), at),
    press: (at, doc) =>
      freehand(doc, label, at, (writer, from, to) =>
        stampAlong(brushWriter(writer, doc), stamp(doc.level), from, to),
      ),
  };
}

/** A tool that paints the stamp in hand. */
function withStamp(tool: Tool): Tool {
  return { ...tool, press: (at, doc) => tool.press(at, readyForStamp(doc)) };
}

const brush = withStamp({
  id: 'brush',
  label: 'Brush',
  hint: 'Shift+click draws a line. Right-click picks a tile, and right-drag takes a stamp.',
  keys: ['b'],
  icon: Brush,
  ...stamping('Paint', inHand),
});

const eraser: Tool = {
  id: 'eraser',
  label: 'Eraser',
  hint: 'Paints the empty tile. Shift+click erases a line.',
  keys: ['e'],
  icon: Eraser,
  ...stamping('Erase', (level) => stampOfValue(tileSetOf(level).floor)),
};

const line = withStamp({
  id: 'line',
  label: 'Line',
  hint: 'Drag from end to end. Shift keeps it level or upright.',
  keys: ['l'],
  icon: Slash,
  preview,
  press: (at, doc) =>
    stretched(doc, 'Line', at, (writer, from, to) =>
      stampAlong(brushWriter(writer, doc), inHand(), from, to.shift ? straightened(from, to) : to),
    ),
});

const rectangle = withStamp({
  id: 'rectangle',
  label: 'Rectangle',
  hint: 'Drag from corner to corner. Shift draws only its outline.',
  keys: ['p'],
  icon: Square,
  preview,
  press: (at, doc) =>
    stretched(doc, 'Rectangle', at, (writer, from, to) => {
      const area = rectBetween(from, to);
      const paint = patternOf(brushWriter(writer, doc), inHand(), from);
      for (const part of to.shift ? sidesOf(area) : [area]) forEachSpan(part, paint);
    }),
});

const fill = withStamp({
  id: 'fill',
  label: 'Fill',
  hint: 'Paints all the joined cells that hold the same value.',
  keys: ['f'],
  icon: PaintBucket,
  preview,
  press: (at, doc) =>
    editGradually(doc, 'Fill', (writer) =>
      flooding(
        writer.grid,
        at,
        patternOf(brushWriter(writer, doc), inHand(), at),
        selectionOf(doc),
      ),
    ),
});

const USE_THE_STAMP = [brush, line, rectangle, fill];

/** For when the user has just chosen what to paint. */
export function readyToPaint(): void {
  if (!USE_THE_STAMP.includes(activeTool())) useWorkspace.setState({ toolId: brush.id });
}

export function chooseValue(value: number): void {
  makeRoomFor(activeDoc()!, value);
  setStamp(stampOfValue(value));
  readyToPaint();
}

export function pick(from: Pointer, doc: Doc): Gesture {
  const { level } = doc;
  let to: Cell = from;
  const area = () => intersect(rectBetween(from, to), boundsOf(level.grid));
  return {
    move: (at) => void (to = at),
    draw: (painter) => area() && previewArea(painter, level, area()!),
    release() {
      if (!area()) return;
      keepStamp(takeStamp(shownGrid(doc), area()!));
      readyToPaint();
    },
  };
}

const picker: Tool = {
  id: 'picker',
  label: 'Picker',
  hint: 'Click to pick a tile, or drag to take a stamp. The right button does this with any tool.',
  keys: ['i'],
  icon: Pipette,
  usesShownGrid: true,
  press: pick,
};

export const PAINT_TOOLS = [brush, eraser, line, rectangle, fill, picker];
