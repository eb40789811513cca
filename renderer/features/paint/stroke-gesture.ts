import { type Cell, sameCell } from '../../../src/base/geometry.ts';
import type { CellWriter } from '../../../src/level/stroke.ts';
import type { Gesture, Pointer } from '../../feature.ts';
import type { Doc } from '../../state/documents.ts';
import { beginStroke } from '../../state/edits.ts';
import { tabState } from '../../state/tab-state.ts';

type Between = (writer: CellWriter, from: Cell, to: Pointer) => void;

const lastPainted = tabState<Cell>();

/** Follows the pointer. With Shift it begins where the last stroke ended. */
export function freehand(doc: Doc, label: string, at: Pointer, paint: Between): Gesture {
  const stroke = beginStroke(doc, label);
  const reach = (from: Cell, to: Pointer) => {
    stroke.paint((writer) => paint(writer, from, to));
    lastPainted.set(doc, to);
  };
  reach((at.shift && lastPainted.get(doc)) || at, at);
  return {
    move(to) {
      const from = lastPainted.get(doc) ?? to;
      if (!sameCell(from, to)) reach(from, to);
    },
    release: stroke.commit,
    cancel: stroke.cancel,
  };
}

/** One shape from the press to the pointer, painted anew as it moves. */
export function stretched(doc: Doc, label: string, at: Pointer, paint: Between): Gesture {
  const stroke = beginStroke(doc, label);
  let last: Pointer | undefined;
  const move = (to: Pointer) => {
    if (sameCell(last, to) && last?.shift === to.shift) return;
    stroke.repaint((writer) => paint(writer, at, to));
    lastPainted.set(doc, (last = to));
  };
  move(at);
  return { move, release: stroke.commit, cancel: stroke.cancel };
}
