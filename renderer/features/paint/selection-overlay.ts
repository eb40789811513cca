import { intersect, type Rect } from '../../../src/base/geometry.ts';
import type { Region } from '../../../src/draw/region.ts';
import { type Bitmap, createBitmap, packColour } from '../../../src/graphics/bitmap.ts';
import type { Cells } from '../../../src/level/grid.ts';
import { cellSize, type Level } from '../../../src/level/level.ts';
import { COLOURS } from '../../../src/overlays/colours.ts';
import { visibleCells } from '../../../src/overlays/grid.ts';
import type { Painter } from '../../../src/overlays/painter.ts';
import type { Overlay } from '../../feature.ts';
import { areaRect } from './preview.ts';
import { selectionOf } from './selection.ts';

const TINT = `${COLOURS.focus}48`;

let last: { from: unknown[]; bitmap: Bitmap } | undefined;

/** Every `step`th cell of a part of a mask, as a pixel. */
function tintOf(mask: Cells, maskWidth: number, part: Rect, step: number): Bitmap {
  const from = [mask, step, ...Object.values(part)];
  if (last?.from.every((input, index) => input === from[index])) return last.bitmap;
  const bitmap = createBitmap(Math.ceil(part.width / step), Math.ceil(part.height / step));
  const { width, height, pixels } = bitmap;
  const colour = packColour(TINT);
  for (let y = 0; y < height; y++) {
    const start = (part.y + y * step) * maskWidth + part.x;
    for (let x = 0; x < width; x++) if (mask[start + x * step]) pixels[y * width + x] = colour;
  }
  last = { from, bitmap };
  return bitmap;
}

/** Only the cells in view are tinted, and no more of them than there are pixels to show them. */
function drawMask(painter: Painter, level: Level, region: Region, mask: Cells): void {
  const visible = visibleCells(painter, level);
  const shown = visible && intersect(region, visible);
  if (!shown) return;
  const step = Math.max(1, Math.floor(1 / (painter.scale * Math.max(...cellSize(level)))));
  const part = { ...shown, x: shown.x - region.x, y: shown.y - region.y };
  painter.picture(tintOf(mask, region.width, part, step), areaRect(level, shown));
}

export const selectionOverlay: Overlay = {
  order: 90,
  followsRows: true,
  draw(painter, doc) {
    const region = selectionOf(doc);
    if (!region) return;
    const box = areaRect(doc.level, region);
    if (region.mask) drawMask(painter, doc.level, region, region.mask);
    else painter.fill(box, TINT);
    painter.outline(box, COLOURS.text, { dashed: true });
  },
};
