import type { Painter } from '../../src/overlays/painter.ts';
import type { Gesture, Handle, Pointer } from '../feature.ts';
import { activeTool, all, features, inScope } from '../registry.ts';
import { activeDoc, type Doc } from '../state/documents.ts';
import { settleStrokes } from '../state/edits.ts';
import { attempt } from '../ui/notices.ts';
import { redraw } from './redraw.ts';

let gesture: Gesture | undefined;
let pointer: Pointer | undefined;

export function isDragging(): boolean {
  return gesture !== undefined;
}

export function handleAt(at: Pointer): Handle | undefined {
  const doc = activeDoc();
  return doc && all('handles').find((handle) => inScope(handle) && handle.hits(at, doc));
}

export function press(at: Pointer, button: 'left' | 'right'): void {
  if (gesture) return;
  settleStrokes();
  const doc = activeDoc();
  if (!doc) return;
  pointer = at;
  void attempt(() => {
    const begun =
      button === 'left'
        ? (handleAt(at) ?? activeTool()).press(at, doc)
        : features.find(({ rightPress }) => rightPress)?.rightPress?.(at, doc);
    gesture = begun ?? undefined;
  });
  redraw();
}

export function move(at: Pointer | undefined): void {
  pointer = at ?? (gesture && pointer);
  if (at) gesture?.move?.(at);
  redraw();
}

export function finish(how: 'release' | 'cancel'): void {
  const ending = gesture;
  gesture = undefined;
  if (how === 'cancel') ending?.cancel?.();
  else if (pointer) ending?.release?.(pointer);
  redraw();
}

export function drawGesture(painter: Painter, doc: Doc): void {
  if (gesture) gesture.draw?.(painter);
  else if (pointer && !handleAt(pointer)) activeTool().preview?.(painter, pointer, doc);
}
