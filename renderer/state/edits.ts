import type { Resumable } from '../../src/draw/region.ts';
import type { Rect } from '../../src/level/geometry.ts';
import { type Restored, withProperties } from '../../src/level/history.ts';
import type { Level } from '../../src/level/level.ts';
import { type CellWriter, Stroke } from '../../src/level/stroke.ts';
import { afterNextFrame, FIRST_SLICE_MS } from '../canvas/redraw.ts';
import { type Doc, getDoc, updateDocument } from './documents.ts';

/** Anything with a document's id. The edit applies to that document as it is now. */
type DocRef = Pick<Doc, 'id'>;
type CellListener = (doc: Doc, area: Rect) => void;

const SLICE_MS = 4;

const cellListeners = new Set<CellListener>();
/** For each document with a stroke in hand, how to bring that to its end. */
const settlers = new Map<number, () => void>();

/** Hears of cells changed in place, before the store does. A new grid arrives as a new level. */
export function onCellsChanged(listener: CellListener): () => void {
  cellListeners.add(listener);
  return () => void cellListeners.delete(listener);
}

function publish(doc: Doc, { level, area }: Restored, extra: Partial<Doc> = {}): void {
  if (area) for (const listener of cellListeners) listener(doc, area);
  updateDocument(doc.id, { level, revision: doc.revision + 1, ...extra });
}

/** Ends every stroke in hand, so that what comes next meets whole edits, in their order. */
export function settleStrokes(): void {
  for (const settle of settlers.values()) settle();
}

function withSettled({ id }: DocRef, work: (doc: Doc) => void): void {
  settlers.get(id)?.();
  const doc = getDoc(id);
  if (doc) work(doc);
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
  settlers.get(id)?.();
  let isOpen = true;
  const stroke = new Stroke(getDoc(id)!.level.grid);
  const whileOpen = (work: (doc: Doc) => void) => {
    const doc = getDoc(id);
    if (doc && isOpen) work(doc);
  };
  const open: OpenStroke = {
    paint: (work) =>
      whileOpen((doc) => {
        work(stroke);
        const area = stroke.takeChanged();
        if (area) publish(doc, { level: doc.level, area }, { dirty: true });
      }),
    repaint: (work) =>
      open.paint((writer) => {
        stroke.revert();
        work(writer);
      }),
    commit: () =>
      whileOpen((doc) => {
        isOpen = false;
        settlers.delete(id);
        const patch = stroke.toPatch();
        if (patch.length > 0) doc.history.record({ label, patch });
        updateDocument(id, {});
      }),
    cancel() {
      open.repaint(() => {});
      open.commit();
    },
  };
  settlers.set(id, open.commit);
  return open;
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
  const end = () => {
    settlers.delete(id);
    finish();
  };
  const complete = () => {
    resume();
    end();
  };
  const advance = (time: number) => {
    if (settlers.get(id) !== complete) return;
    const deadline = performance.now() + time;
    if (resume(() => performance.now() > deadline)) end();
    else afterNextFrame(() => advance(SLICE_MS));
  };
  settlers.set(id, complete);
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
  withSettled(doc, (now) =>
    publish(now, { level: now.history.change(now.level, label, properties, gesture) }),
  );
}

/** For what the user did not edit, such as reloaded art: no undo step, and nothing to save. */
export function amendLevel(doc: DocRef, properties: Partial<Level>): void {
  withSettled(doc, (now) => publish(now, { level: withProperties(now.level, properties) }));
}

export function undo(doc: DocRef): void {
  withSettled(doc, (now) => publish(now, now.history.undo(now.level)));
}

export function redo(doc: DocRef): void {
  withSettled(doc, (now) => publish(now, now.history.redo(now.level)));
}
