import { intersect, type Rect } from '../base/geometry.ts';
import { boundsOf } from '../level/grid.ts';
import { cellSize, type Level } from '../level/level.ts';
import { COLOURS } from './colours.ts';
import type { Painter } from './painter.ts';

/** In screen pixels. */
const SMALLEST_GRIDDED_CELL = 6;
const CAPTION_HEIGHT = 20;

/** The level pixels that an area of cells covers. One cell by default. */
export function cellRect(level: Level, column: number, row: number, width = 1, height = 1): Rect {
  const [across, down] = cellSize(level);
  return { x: column * across, y: row * down, width: width * across, height: height * down };
}

export function visibleCells({ visible }: Painter, level: Level): Rect | undefined {
  const [across, down] = cellSize(level);
  const x = Math.floor(visible.x / across);
  const y = Math.floor(visible.y / down);
  const width = Math.ceil((visible.x + visible.width) / across) - x;
  const height = Math.ceil((visible.y + visible.height) / down) - y;
  return intersect({ x, y, width, height }, boundsOf(level.grid));
}

export function drawGrid(painter: Painter, level: Level): void {
  const cells = visibleCells(painter, level);
  const [across, down] = cellSize(level);
  if (!cells || Math.min(across, down) * painter.scale < SMALLEST_GRIDDED_CELL) return;
  const area = cellRect(level, cells.x, cells.y, cells.width, cells.height);
  const hairline = 1 / painter.scale;
  for (let x = area.x; x < area.x + area.width; x += across) {
    painter.fill({ ...area, x, width: hairline }, COLOURS.grid);
  }
  for (let y = area.y; y < area.y + area.height; y += down) {
    painter.fill({ ...area, y, height: hairline }, COLOURS.grid);
  }
}

/** Outlines a box, with a caption above it, or below it at the top of the view. */
export function drawCaptioned(painter: Painter, box: Rect, caption: string): void {
  const fitsAbove = (box.y - painter.visible.y) * painter.scale > CAPTION_HEIGHT;
  const edge = { x: box.x + box.width / 2, y: fitsAbove ? box.y : box.y + box.height };
  const anchor = { x: 0.5, y: fitsAbove ? 1.2 : -0.2 };
  painter.outline(box, COLOURS.text, { width: 2 });
  painter.label(caption, edge, COLOURS.text, { background: COLOURS.ink, anchor });
}
