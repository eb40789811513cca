import { centreOf, intersect, type Rect } from '../base/geometry.ts';
import { hexDigits } from '../base/numbers.ts';
import { byteAt, digitsOf } from '../level/grid.ts';
import { type Maze, rowLength } from '../level/level.ts';
import type { MazeDetail } from '../maze/tracer.ts';
import { COLOURS } from './colours.ts';
import { cellRect, drawGrid, visibleCells } from './grid.ts';
import { discRect, drawProbes } from './maze-probes.ts';
import { drawSprite } from './maze.ts';
import type { Painter } from './painter.ts';

/** In screen pixels. A label's size includes its margin. */
const SMALLEST_NUMBERED_CELL = 32;
const LABEL = { character: 7, padding: 8, height: 17 };
const ON_DARK = { background: `${COLOURS.screen}c0` };

/** The highest place in `room` that is not `taken`, at its left edge or else its right. */
function freePlace(room: Rect, width: number, height: number, step: number, taken: Rect[]) {
  if (width > room.width) return undefined;
  for (const x of [room.x, room.x + room.width - width]) {
    for (let y = room.y; y + height <= room.y + room.height; y += step) {
      const place = { x, y, width, height };
      if (!taken.some((other) => intersect(place, other))) return place;
    }
  }
  return undefined;
}

/** Writes `text` in the part of `cell` that is in view, and takes its place there. */
function drawInCell(painter: Painter, text: string, colour: string, cell: Rect, taken: Rect[]) {
  const { scale, visible } = painter;
  const width = (text.length * LABEL.character + LABEL.padding) / scale;
  const height = LABEL.height / scale;
  const room = intersect(cell, visible);
  const place = room && freePlace(room, width, height, 1 / scale, taken);
  if (!place) return;
  taken.push(place);
  painter.label(text, centreOf(place), colour, ON_DARK);
}

/** Each cell's offset and then its value, clear of the probes' discs. */
function drawCellNumbers(painter: Painter, level: Maze, { probes }: MazeDetail): void {
  const { grid, rules } = level;
  const cells = visibleCells(painter, level);
  if (!cells || Math.min(...rules.tileSize) * painter.scale < SMALLEST_NUMBERED_CELL) return;
  const discs = probes.map((probe) => discRect(painter, level, probe));
  for (let row = cells.y; row < cells.y + cells.height; row++) {
    for (let column = cells.x; column < cells.x + cells.width; column++) {
      const [cell, taken] = [cellRect(level, column, row), [...discs]];
      const value = hexDigits(byteAt(grid, { column, row })!, digitsOf(grid));
      drawInCell(painter, String(row * rowLength(level) + column), COLOURS.text, cell, taken);
      drawInCell(painter, value, COLOURS.muted, cell, taken);
    }
  }
}

/** One step of the routine in a magnified view, in which the cells carry the numbers. */
export function drawMazeCloseUp(
  painter: Painter,
  level: Maze,
  detail: MazeDetail,
  variable = '',
): void {
  painter.fill(painter.visible, `${COLOURS.screen}90`);
  drawGrid(painter, level);
  drawSprite(painter, level, detail, variable, 0.25);
  drawProbes(painter, level, detail, variable);
  if (level.rules.reads === 'tiles') drawCellNumbers(painter, level, detail);
}
