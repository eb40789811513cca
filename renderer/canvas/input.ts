import type { Point } from '../../src/base/geometry.ts';
import { hasCell } from '../../src/level/grid.ts';
import { cellSize } from '../../src/level/level.ts';
import type { Pointer } from '../feature.ts';
import { belongsToFocus } from '../shortcuts.ts';
import { activeDoc } from '../state/documents.ts';
import { pointAt, usePointer } from '../state/pointer.ts';
import { useWorkspace } from '../state/workspace.ts';
import { camera, panBy, revealCell, zoomBy } from './camera.ts';
import { movedCursor } from './cursor-keys.ts';
import { finish, handleAt, isDragging, move, press } from './gestures.ts';

const WHEEL_PER_ZOOM_STEP = 50;

function pointerAt({ x, y }: Point, event: MouseEvent | KeyboardEvent): Pointer {
  const [across, down] = cellSize(activeDoc()!.level);
  const [column, row] = [Math.floor(x / across), Math.floor(y / down)];
  const [shift, ctrl] = [event.shiftKey, event.ctrlKey || event.metaKey];
  return { x: Math.floor(x), y: Math.floor(y), column, row, shift, ctrl };
}

function hover(at: Pointer | undefined): void {
  pointAt(at);
  move(at);
}

function listenToPointer(surface: HTMLElement, signal: AbortSignal): void {
  let spaceHeld = false;
  let panFrom: Point | undefined;
  let wheel = 0;
  const onDevice = ({ offsetX, offsetY }: MouseEvent): Point => ({
    x: offsetX * devicePixelRatio,
    y: offsetY * devicePixelRatio,
  });
  const onLevel = (event: MouseEvent) => {
    const [{ x, y }, { left, top, scale }] = [onDevice(event), camera()];
    return pointerAt({ x: (x - left) / scale, y: (y - top) / scale }, event);
  };
  const on = <K extends keyof HTMLElementEventMap>(
    type: K,
    listener: (event: HTMLElementEventMap[K]) => void,
  ) => surface.addEventListener(type, listener, { signal, passive: false });

  on('pointerdown', (event) => {
    surface.setPointerCapture(event.pointerId);
    // Before the press, so that a field being typed in gives up its text first.
    surface.focus();
    if (event.button === 1 || spaceHeld) panFrom = onDevice(event);
    else if (event.button <= 2) press(onLevel(event), event.button === 0 ? 'left' : 'right');
  });
  on('pointermove', (event) => {
    // The splitters would measure the whole page to see if they are being pointed at.
    if (event.buttons !== 0 && surface.hasPointerCapture(event.pointerId)) event.stopPropagation();
    if (panFrom) {
      const to = onDevice(event);
      panBy(to.x - panFrom.x, to.y - panFrom.y);
      panFrom = to;
    }
    const at = onLevel(event);
    hover(at);
    const handle = handleAt(at);
    surface.style.cursor =
      spaceHeld || panFrom ? 'grabbing' : handle ? (handle.cursor ?? 'move') : '';
  });
  on('lostpointercapture', (event) => {
    panFrom = undefined;
    finish('release');
    const { column, row } = onLevel(event);
    if (hasCell(activeDoc()!.level.grid, column, row))
      usePointer.setState({ cursor: { column, row } });
  });
  on('pointerleave', () => hover(undefined));
  on('contextmenu', (event) => event.preventDefault());
  on('wheel', (event) => {
    event.preventDefault();
    const [x, y] = [-event.deltaX * devicePixelRatio, -event.deltaY * devicePixelRatio];
    if (event.ctrlKey || event.metaKey) {
      wheel -= event.deltaY;
      if (Math.abs(wheel) < WHEEL_PER_ZOOM_STEP) return;
      zoomBy(Math.sign(wheel), onDevice(event));
      wheel = 0;
    } else if (event.shiftKey) panBy(x || y, 0);
    else panBy(x, y);
    hover(onLevel(event));
  });
  const holdSpace = (event: KeyboardEvent) => {
    if (event.key !== ' ' || event.defaultPrevented) return;
    spaceHeld = event.type === 'keydown' && !belongsToFocus(event);
    if (spaceHeld) event.preventDefault();
    surface.style.cursor = spaceHeld ? 'grab' : '';
  };
  addEventListener('keydown', holdSpace, { signal });
  addEventListener('keyup', holdSpace, { signal });
  addEventListener('blur', () => (spaceHeld = false), { signal });
}

/** The arrows move a cursor, and Enter is the left button. In the other modes they drive the game. */
function listenToKeys(surface: HTMLElement, signal: AbortSignal): void {
  const onKey = (event: KeyboardEvent) => {
    const { level } = activeDoc()!;
    const moved = movedCursor(event, level.grid);
    if (event.key === 'Escape' && isDragging()) finish('cancel');
    else if (useWorkspace.getState().mode !== 'paint' || (!moved && event.key !== 'Enter')) return;
    else {
      const cursor = moved ?? usePointer.getState().cursor;
      const [across, down] = cellSize(level);
      const at = pointerAt({ x: cursor.column * across, y: cursor.row * down }, event);
      usePointer.setState({ cursor });
      revealCell(cursor);
      hover(at);
      if (!moved && !event.repeat) press(at, event.altKey ? 'right' : 'left');
    }
    event.preventDefault();
  };
  surface.addEventListener('keydown', onKey, { signal });
  surface.addEventListener('keyup', ({ key }) => key === 'Enter' && finish('release'), { signal });
  surface.addEventListener('blur', () => finish('release'), { signal });
}

export function listenToInput(surface: HTMLElement, signal: AbortSignal): void {
  listenToPointer(surface, signal);
  listenToKeys(surface, signal);
}
