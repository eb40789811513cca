import { create } from 'zustand';
import { type Cell, contains, type Point, type Rect, union } from '../../src/base/geometry.ts';
import { clamp } from '../../src/base/numbers.ts';
import { boundsOf } from '../../src/level/grid.ts';
import { cellSize, type Level } from '../../src/level/level.ts';
import { cellRect } from '../../src/overlays/grid.ts';
import { all, inScope } from '../registry.ts';
import { activeDoc } from '../state/documents.ts';
import { tabState } from '../state/tab-state.ts';
import { fittingScale } from './fitting-scale.ts';

/** In device pixels. A cell is a whole number of them, which keeps the art crisp at any density. */
export interface Camera {
  left: number;
  top: number;
  scale: number;
}

const SCALES = [9, 8, 7, 6, 5, 4, 3, 2, 1]
  .map((power) => 2 ** -power)
  .concat(1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 20, 24, 32, 48);
const FIT_MARGIN = 8;
const ALWAYS_IN_VIEW = 40;

/** The size of the canvas. It also tells of every move of the camera. */
export const useCamera = create(() => ({ width: 1, height: 1 }));

/** A tab whose camera the user has not moved has none, and stays fitted. */
const moved = tabState<Camera>();

function extentOf(level: Level): Rect {
  const extents = all('overlays')
    .filter(inScope)
    .flatMap((overlay) => overlay.extent?.(level) ?? []);
  const { x, y, width, height } = extents.reduce(union, boundsOf(level.grid));
  return cellRect(level, x, y, width, height);
}

function centred({ x, y }: Point, scale: number): Camera {
  const { width, height } = useCamera.getState();
  return {
    left: Math.round(width / 2 - x * scale),
    top: Math.round(height / 2 - y * scale),
    scale,
  };
}

export function camera(): Camera {
  const doc = activeDoc();
  if (!doc) return { left: 0, top: 0, scale: 1 };
  const own = moved.get(doc);
  if (own) return own;
  const { width, height } = useCamera.getState();
  const area = extentOf(doc.level);
  const room = Math.min((width - FIT_MARGIN) / area.width, (height - FIT_MARGIN) / area.height);
  const scale = clamp(fittingScale(room, cellSize(doc.level)), SCALES[0], SCALES.at(-1)!);
  return centred({ x: area.x + area.width / 2, y: area.y + area.height / 2 }, scale);
}

function setCamera(next: Camera | undefined): void {
  const doc = activeDoc();
  if (!doc) return;
  const { width, height } = useCamera.getState();
  const area = extentOf(doc.level);
  const keep = (at: number, length: number, room: number) =>
    Math.round(clamp(at, ALWAYS_IN_VIEW - length, room - ALWAYS_IN_VIEW));
  const kept = next && {
    scale: next.scale,
    left: keep(next.left, area.width * next.scale, width),
    top: keep(next.top, area.height * next.scale, height),
  };
  moved.set(doc, kept);
  useCamera.setState({});
}

export function fit(): void {
  setCamera(undefined);
}

export function panBy(x: number, y: number): void {
  const { left, top, scale } = camera();
  setCamera({ left: left + x, top: top + y, scale });
}

/** Keeps the level still under `pivot`, which is the middle of the view by default. */
export function zoomBy(steps: number, pivot?: Point): void {
  const { width, height } = useCamera.getState();
  const { x, y } = pivot ?? { x: width / 2, y: height / 2 };
  const now = camera();
  const scales = [...new Set([...SCALES, now.scale])].sort((a, b) => a - b);
  const scale = scales[clamp(scales.indexOf(now.scale) + steps, 0, scales.length - 1)];
  const growth = scale / now.scale;
  setCamera({ left: x - (x - now.left) * growth, top: y - (y - now.top) * growth, scale });
}

export function centreOn(pixel: Point): void {
  setCamera(centred(pixel, camera().scale));
}

/** The level pixels in view. */
export function visibleArea(): Rect {
  const { width, height } = useCamera.getState();
  const { left, top, scale } = camera();
  return { x: -left / scale, y: -top / scale, width: width / scale, height: height / scale };
}

/** Pans to a cell, unless it is in view already. */
export function revealCell({ column, row }: Cell): void {
  const level = activeDoc()?.level;
  if (!level) return;
  const [across, down] = cellSize(level);
  const middle = { x: (column + 0.5) * across, y: (row + 0.5) * down };
  if (!contains(visibleArea(), middle.x, middle.y)) centreOn(middle);
}
