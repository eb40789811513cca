import type { Gesture, Handle, Overlay, Pointer } from '../feature.ts';
import { activeTool, all, features, inScope } from '../registry.ts';
import { activeDoc } from '../state/documents.ts';
import { settleStrokes } from '../state/edits.ts';
import { showingErrors } from '../ui/notices.ts';
import { pointerToLevel } from './moved-rows.ts';
import { redraw } from './redraw.ts';

let gesture: Gesture | undefined;
let pointer: Pointer | undefined;
/** Set for a gesture on the level's own cells, rather than on those in view. */
let toLevel: ((at: Pointer) => Pointer) | undefined;

const aimed = (at: Pointer) => toLevel?.(at) ?? at;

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
  const handle = button === 'left' ? handleAt(at) : undefined;
  const onLevel = button === 'left' && !handle && !activeTool().usesShownGrid;
  // Painting replays the run, which may move the rows again, so a stroke keeps its first mapping.
  toLevel = onLevel ? pointerToLevel(doc) : undefined;
  void showingErrors(() => {
    const begun =
      button === 'left'
        ? (handle ?? activeTool()).press(aimed(at), doc)
        : features.find(({ rightPress }) => rightPress)?.rightPress?.(at, doc);
    gesture = begun ?? undefined;
  });
  redraw();
}

export function move(at: Pointer | undefined): void {
  pointer = at ?? (gesture && pointer);
  if (at) gesture?.move?.(aimed(at));
  redraw();
}

export function finish(how: 'release' | 'cancel'): void {
  const ending = gesture;
  gesture = undefined;
  if (how === 'cancel') ending?.cancel?.();
  else if (pointer) ending?.release?.(aimed(pointer));
  redraw();
}

/** The drag in hand or else what a press would do, to be drawn as an overlay is. */
export function gestureOverlay(): Overlay {
  const tool = activeTool();
  const followsRows = gesture ? toLevel !== undefined : !tool.usesShownGrid;
  return {
    order: Infinity,
    followsRows,
    draw(painter, doc) {
      if (gesture) gesture.draw?.(painter);
      else if (pointer && !handleAt(pointer))
        tool.preview?.(painter, followsRows ? pointerToLevel(doc)(pointer) : pointer, doc);
    },
  };
}
