import { TEXT_FONT, textWidth } from '../graphics/font.ts';
import { cellSize, type Level, rowLength } from '../level/level.ts';
import { COLOURS } from './colours.ts';
import { visibleCells } from './grid.ts';
import type { Painter } from './painter.ts';

/** Screen pixels that a label needs around its digits. */
const LABEL_MARGIN = 6;

/** Each cell's index in the table. Where cells are too small for that, every few cells' index. */
export function drawOffsets(painter: Painter, level: Level): void {
  const cells = visibleCells(painter, level);
  if (!cells) return;
  const [width, height] = cellSize(level);
  const stride = rowLength(level);
  const longest = textWidth(TEXT_FONT, String(stride * level.grid.height - 1));
  const across = Math.ceil((longest + LABEL_MARGIN) / (width * painter.scale));
  const down = Math.ceil((TEXT_FONT.height + LABEL_MARGIN) / (height * painter.scale));
  const style = { background: `${COLOURS.ink}a0`, anchor: { x: 0, y: 0 } };
  for (let row = cells.y - (cells.y % down); row < cells.y + cells.height; row += down) {
    for (
      let column = cells.x - (cells.x % across);
      column < cells.x + cells.width;
      column += across
    ) {
      const corner = { x: column * width + 1 / painter.scale, y: row * height + 1 / painter.scale };
      painter.label(String(row * stride + column), corner, `${COLOURS.text}c0`, style);
    }
  }
}
