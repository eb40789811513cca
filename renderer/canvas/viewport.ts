import { sheetFor } from '../../src/graphics/sheet-for.ts';
import { cellSize } from '../../src/level/level.ts';
import { all, byOrder, inScope, shownGrid } from '../registry.ts';
import { activeDoc, useDocuments } from '../state/documents.ts';
import { onCellsChanged } from '../state/edits.ts';
import { usePointer } from '../state/pointer.ts';
import { useLayout, useWorkspace } from '../state/workspace.ts';
import { camera, useCamera } from './camera.ts';
import { canvasPainter } from './canvas-painter.ts';
import { gestureOverlay } from './gestures.ts';
import { listenToInput } from './input.ts';
import { drawOnLevelRows } from './moved-rows.ts';
import { redraw, setDrawing } from './redraw.ts';
import { drawRuler } from './rulers.ts';
import { TileCanvas } from './tile-canvas.ts';

/** Keeps a canvas at one of its pixels to each device pixel. Returns how to stop. */
export function matchDevicePixels(canvas: HTMLCanvasElement, onResize: () => void): () => void {
  const observer = new ResizeObserver(([{ contentRect }]) => {
    const inPixels = (length: number) => Math.max(1, Math.round(length * devicePixelRatio));
    const [width, height] = [inPixels(contentRect.width), inPixels(contentRect.height)];
    // Setting a size clears the canvas, even if it is the same.
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    onResize();
  });
  observer.observe(canvas, { box: 'device-pixel-content-box' });
  return () => observer.disconnect();
}

/** Draws the canvases of `LevelCanvas` and takes their input, outside React. Returns how to stop. */
export function runViewport(root: HTMLElement): () => void {
  const [topRuler, leftRuler, tiles, overlay] = root.querySelectorAll('canvas');
  const tileCanvas = new TileCanvas(tiles.getContext('2d')!);
  const context = overlay.getContext('2d')!;

  function draw(): void {
    const doc = activeDoc();
    if (!doc) return;
    const { level } = doc;
    const view = camera();
    const overlays = all('overlays').filter(inScope).sort(byOrder);
    const grid = shownGrid(doc);
    const [across, down] = cellSize(level);
    tileCanvas.draw(
      grid,
      sheetFor(level, useWorkspace.getState().view, view.scale),
      [across, down],
      view,
    );

    context.clearRect(0, 0, overlay.width, overlay.height);
    const painter = canvasPainter(context, view);
    for (const each of [...overlays, gestureOverlay()]) {
      if (each.followsRows) drawOnLevelRows(context, view, doc, (moved) => each.draw(moved, doc));
      else each.draw(painter, doc);
    }

    const { hover } = usePointer.getState();
    const columns = { origin: view.left, cellSize: across * view.scale, cells: grid.width };
    const rows = { origin: view.top, cellSize: down * view.scale, cells: grid.height };
    drawRuler(topRuler, true, { ...columns, hovered: hover?.column });
    drawRuler(leftRuler, false, { ...rows, hovered: hover?.row });
    // Lets a script that drives the window find a cell on the screen.
    const cells = [view.left, view.top, columns.cellSize, rows.cellSize].join();
    if (overlay.dataset.cells !== cells) overlay.dataset.cells = cells;
  }

  const input = new AbortController();
  listenToInput(overlay, input.signal);
  setDrawing(draw);
  const stops = [
    ...[useDocuments, useCamera, usePointer, useWorkspace, useLayout].map((store) =>
      store.subscribe(redraw),
    ),
    onCellsChanged((_, area) => tileCanvas.invalidate(area)),
    ...[topRuler, leftRuler, tiles].map((canvas) => matchDevicePixels(canvas, redraw)),
    // Resizing clears a canvas, so this draws at once: a frame later would flicker.
    matchDevicePixels(overlay, () => {
      useCamera.setState({ width: overlay.width, height: overlay.height });
      draw();
    }),
  ];
  void document.fonts.ready.then(redraw);
  return () => {
    input.abort();
    setDrawing(undefined);
    for (const stop of stops) stop();
  };
}
