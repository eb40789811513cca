import { type Cell, intersect, type Rect } from '../base/geometry.ts';
import { createBitmap, packColour } from '../graphics/bitmap.ts';
import type { Grid } from '../level/grid.ts';
import type { Playfield } from '../level/level.ts';
import { PLAYFIELD_CELL } from '../level/playfield-rules.ts';
import { COLOURS } from './colours.ts';
import type { Painter } from './painter.ts';

/** A playfield's cell, in level pixels. */
export const CELL = PLAYFIELD_CELL;
const ROWS_ABOVE = 2;
const STONE = '#262b45';
const SKY = '#0e1226';

const HATCHED = createBitmap(CELL, CELL);
HATCHED.pixels.forEach((_, at) => {
  HATCHED.pixels[at] = packColour((at + Math.floor(at / CELL)) % 4 === 0 ? '#414972' : STONE);
});

export function cellArea({ column, row }: Cell, columns = 1, rows = 1): Rect {
  return { x: column * CELL, y: row * CELL, width: columns * CELL, height: rows * CELL };
}

/** The field with its walls, its floor and the rows above it. */
export function wellCells({ width, height }: Grid): Rect {
  return { x: -1, y: -ROWS_ABOVE, width: width + 2, height: height + ROWS_ABOVE + 1 };
}

/** Hatched, so that no one takes it for blocks that the table holds. */
export function drawStone(painter: Painter, area: Rect): void {
  const seen = intersect(area, painter.visible);
  if (!seen) return;
  if (painter.scale < 1) return painter.fill(area, STONE);
  const snap = (value: number) => Math.floor(value / CELL) * CELL;
  for (let y = snap(seen.y); y < seen.y + seen.height; y += CELL) {
    for (let x = snap(seen.x); x < seen.x + seen.width; x += CELL) {
      painter.picture(HATCHED, { x, y, width: CELL, height: CELL });
    }
  }
}

/** What doesCollide tests but the table does not store. */
export function drawWell(painter: Painter, { grid, rules }: Playfield): void {
  const { width, height } = grid;
  const sky = cellArea({ column: 0, row: -ROWS_ABOVE }, width, ROWS_ABOVE);
  if (rules.ceiling) drawStone(painter, sky);
  else painter.fill(sky, SKY);
  for (const column of [-1, width]) {
    drawStone(painter, cellArea({ column, row: -ROWS_ABOVE }, 1, height + ROWS_ABOVE));
  }
  drawStone(painter, cellArea({ column: -1, row: height }, width + 2));
  if (rules.ceiling) return;
  painter.line({ x: 0, y: 0 }, { x: sky.width, y: 0 }, COLOURS.muted, { dashed: true });
  if (painter.scale < 2 || width < 3) return;
  // A word a row, by the left wall: pieces spawn in the middle.
  ['not', 'stored'].forEach((word, row) => {
    const at = { x: 0, y: sky.y + (row + 0.5) * CELL };
    painter.label(word, at, COLOURS.muted, { anchor: { x: 0, y: 0.5 } });
  });
}
