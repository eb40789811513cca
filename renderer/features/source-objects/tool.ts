import { Gem } from 'lucide-react';
import { contains, type Point } from '../../../src/base/geometry.ts';
import { clamp } from '../../../src/base/numbers.ts';
import { hasCell } from '../../../src/level/grid.ts';
import type { Maze } from '../../../src/level/level.ts';
import { movedTo, newRecord, objectRect, positionOf } from '../../../src/level/object-places.ts';
import { MAX_OBJECTS } from '../../../src/level/objects.ts';
import { COLOURS } from '../../../src/overlays/colours.ts';
import { cellRect } from '../../../src/overlays/grid.ts';
import { colourOfList, type ObjectRef } from '../../../src/overlays/objects.ts';
import type { Gesture, Pointer, Tool } from '../../feature.ts';
import type { Doc } from '../../state/documents.ts';
import { undo } from '../../state/edits.ts';
import { showBottomPanel } from '../../state/workspace.ts';
import {
  changeObject,
  choices,
  chosenList,
  chosenObject,
  mazeOf,
  OBJECTS_PANEL,
  OBJECTS_TOOL,
} from './state.ts';

/** The one that is drawn on top. One smaller than a tile is also held anywhere in its cell. */
function objectAt(level: Maze, { x, y, column, row }: Pointer): ObjectRef | undefined {
  const cell = cellRect(level, column, row);
  const all = (level.objects ?? []).flatMap((owner, list) =>
    ((owner.actor === undefined && owner.records) || []).map((record, index) => ({
      ref: { list, index },
      box: objectRect(level, owner, record),
    })),
  );
  const found =
    all.findLast(({ box }) => contains(box, x, y)) ??
    all.findLast(({ box }) => contains(cell, box.x + (box.width >> 1), box.y + (box.height >> 1)));
  return found?.ref;
}

/** Where a drag has taken an object: by whole cells, or with Ctrl by pixels, and never off the level. */
function draggedTo(level: Maze, home: Point, from: Pointer, to: Pointer): Point {
  const { tileSize, origin } = level.rules;
  const along = (axis: 0 | 1, start: number, pixels: number, cells: number, length: number) => {
    const [tile, local] = [tileSize[axis], start - origin[axis]];
    if (to.ctrl) return origin[axis] + clamp(local + pixels, 0, length * tile - 1);
    const cell = Math.floor(local / tile);
    return cells === 0 ? start : start + (clamp(cell + cells, 0, length - 1) - cell) * tile;
  };
  return {
    x: along(0, home.x, to.x - from.x, to.column - from.column, level.grid.width),
    y: along(1, home.y, to.y - from.y, to.row - from.row, level.grid.height),
  };
}

/** Adds one like the object in hand, on the cell. */
function addAt(doc: Doc, list: number, { column, row }: Pointer, gesture: object): ObjectRef {
  const level = mazeOf(doc);
  const owner = level.objects![list];
  const chosen = chosenObject(doc);
  const model = chosen?.list === list ? owner.records![chosen.index] : undefined;
  const { x, y } = cellRect(level, column, row);
  const [left, top] = level.rules.origin;
  const ref = { list, index: owner.records!.length };
  changeObject(
    doc,
    'Add an object',
    ref,
    newRecord(level, owner, { x: left + x, y: top + y }, model),
    gesture,
  );
  return ref;
}

function press(from: Pointer, doc: Doc): Gesture | void {
  const [gesture, before] = [{}, doc.history.state];
  const held = objectAt(mazeOf(doc), from);
  const list = held?.list ?? chosenList(doc);
  showBottomPanel(OBJECTS_PANEL);
  if (list === undefined) return;
  const isFull = doc.level.objects![list].records!.length >= MAX_OBJECTS;
  if (!held && (isFull || !hasCell(doc.level.grid, from.column, from.row))) return;
  const ref = held ?? addAt(doc, list, from, gesture);
  const level = mazeOf(doc);
  const owner = level.objects![list];
  const first = owner.records![ref.index];
  let last = first;
  choices.set(doc, ref);
  return {
    move(to) {
      const record = movedTo(
        level,
        owner,
        first,
        draggedTo(level, positionOf(level, owner, first), from, to),
      );
      if (`${record}` === `${last}`) return;
      last = record;
      changeObject(doc, held ? 'Move an object' : 'Add an object', ref, record, gesture);
    },
    cancel: () => doc.history.state !== before && undo(doc),
  };
}

export const objectsTool: Tool = {
  id: OBJECTS_TOOL,
  label: 'Objects',
  hint: 'Drag an object, with Ctrl by pixels. Click elsewhere to add one. Delete removes it.',
  keys: ['o'],
  icon: Gem,
  kind: 'maze',
  press,
  preview(painter, at, doc) {
    const level = mazeOf(doc);
    const [held, list] = [objectAt(level, at), chosenList(doc)];
    if (held) {
      const owner = level.objects![held.list];
      painter.outline(objectRect(level, owner, owner.records![held.index]), COLOURS.focus, {
        width: 2,
      });
    } else if (list !== undefined && hasCell(level.grid, at.column, at.row)) {
      painter.outline(cellRect(level, at.column, at.row), colourOfList(list), { dashed: true });
    }
  },
};
