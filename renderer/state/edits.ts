import type { Rect } from '../../src/base/geometry.ts';
import type { Resumable } from '../../src/draw/region.ts';
import { mirroredAsStored } from '../../src/draw/writers.ts';
import type { Level } from '../../src/level/level.ts';
import { type CellWriter, Stroke } from '../../src/level/stroke.ts';
import { afterNextFrame, FIRST_SLICE_MS } from '../canvas/redraw.ts';
import { type Doc, type DocRef, getDoc, onLevelChanged, useDocuments } from './documents.ts';

type CellListener = (doc: Doc, area: Rect) => void;

const SLICE_MS = 4;

/** Hears of cells changed in place, before the store does. A new grid arrives as a new level. */
export function onCellsChanged(listener: CellListener): () => void {
  return onLevelChanged(({ id }, area) => {
    const doc = area && getDoc(id);
    if (doc) listener(doc, area);
  });
}

/** Ends every stroke in hand, so that what comes next meets whole edits, in their order. */
export function settleStrokes(): void {
  for (const { open } of useDocuments.getState().docs) open.finishStroke?.();
}

/** A gesture's painting: shown as it goes, and one step to undo. */
export interface OpenStroke {
  paint(work: (writer: CellWriter) => void): void;
  /** Paints in place of all that the stroke has painted so far. */
  repaint(work: (writer: CellWriter) => void): void;
  commit(): void;
  cancel(): void;
}

export function beginStroke({ id }: DocRef, label: string): OpenStroke {
  const { open } = getDoc(id)!;
  open.finishStroke?.();
  let isOpen = true;
  const stroke = new Stroke(open.level.grid);
  const writer = mirroredAsStored(stroke, open.level);
  const inHand: OpenStroke = {
    paint(work) {
      if (!isOpen) return;
      work(writer);
      const area = stroke.takeChanged();
      if (area) open.painted(area);
    },
    repaint: (work) =>
      inHand.paint(() => {
        stroke.revert();
        work(writer);
      }),
    commit() {
      if (!isOpen) return;
      isOpen = false;
      open.finishStroke = undefined;
      const patch = stroke.toPatch();
      if (patch.length > 0) open.history.record({ label, patch });
      open.painted();
    },
    cancel() {
      inHand.repaint(() => {});
      inHand.commit();
    },
  };
  open.finishStroke = inHand.commit;
  return inHand;
}

export function editCells(doc: DocRef, label: string, work: (writer: CellWriter) => void): void {
  const stroke = beginStroke(doc, label);
  try {
    stroke.paint(work);
  } finally {
    stroke.commit();
  }
}

/** Spreads long work over frames. Whatever the user does next completes it. */
export function workGradually({ id }: DocRef, resume: Resumable, finish: () => void): void {
  const { open } = getDoc(id)!;
  const end = () => {
    open.finishStroke = undefined;
    finish();
  };
  const complete = () => {
    resume();
    end();
  };
  const advance = (time: number) => {
    if (open.finishStroke !== complete) return;
    const deadline = performance.now() + time;
    if (resume(() => performance.now() > deadline)) end();
    else afterNextFrame(() => advance(SLICE_MS));
  };
  open.finishStroke = complete;
  advance(FIRST_SLICE_MS);
}

/** Shows a long edit frame by frame as it spreads. */
export function editGradually(
  doc: DocRef,
  label: string,
  begin: (writer: CellWriter) => Resumable,
): void {
  const stroke = beginStroke(doc, label);
  let resume: Resumable | undefined;
  const paint: Resumable = (mustPause) => {
    let isDone = true;
    stroke.paint((writer) => (isDone = (resume ??= begin(writer))(mustPause)));
    return isDone;
  };
  workGradually(doc, paint, stroke.commit);
}

/** One undoable change of rules, cases, the whole grid or any other property. */
export function changeLevel(
  doc: DocRef,
  label: string,
  properties: Partial<Level>,
  gesture?: unknown,
): void {
  getDoc(doc.id)?.open.change(label, properties, gesture);
}

/** For what the user did not edit, such as reloaded art: no undo step, and nothing to save. */
export function amendLevel(doc: DocRef, properties: Partial<Level>): void {
  getDoc(doc.id)?.open.amend(properties);
}

export function undo(doc: DocRef): void {
  getDoc(doc.id)?.open.undo();
}

export function redo(doc: DocRef): void {
  getDoc(doc.id)?.open.redo();
}
