import { InputError } from '../base/errors.ts';
import { intersect, type Rect } from '../base/geometry.ts';
import { clamp } from '../base/numbers.ts';
import { type Bitmap, createBitmap, packColour } from '../graphics/bitmap.ts';
import { drawTiles } from '../graphics/draw-tiles.ts';
import { type Raster, tileRaster } from '../graphics/raster.ts';
import { sheetFor, type View } from '../graphics/sheet-for.ts';
import { boundsOf } from '../level/grid.ts';
import { cellSize, type Level } from '../level/level.ts';
import { BitmapPainter } from './bitmap-painter.ts';
import { COLOURS } from './colours.ts';
import { cellRect } from './grid.ts';
import type { Draw } from './painter.ts';

export const MAX_SCALE = 32;
/** The largest level in tiles of 8 pixels. */
export const MAX_PICTURE_SIDE = 32768;
/** How many pixels of a picture with overlays are in memory at a time. */
const BAND_PIXELS = 1 << 22;

/** In screen pixels: how far a label or a marker may reach into a part from outside it. */
const OVERHANG = 32;

export interface LevelPicture {
  level: Level;
  view: View;
  /** Pixels of the picture for each level pixel. */
  scale: number;
  /** In cells. It may reach past the grid, to show what overlays draw there. */
  area: Rect;
  overlays: Draw[];
  /** Drawn last. Its `visible` is the whole picture, so its labels fall alike in every band. */
  topmost?: Draw;
}

/** Where the picture lies, in its own pixels from the top left of the grid. */
export function frameOf({ level, area, scale }: LevelPicture): Rect {
  return cellRect(level, area.x * scale, area.y * scale, area.width * scale, area.height * scale);
}

/** One part of the frame. */
export function paintPart(picture: LevelPicture, part: Rect): Bitmap {
  const { level, view, scale, overlays, topmost } = picture;
  const bitmap = createBitmap(part.width, part.height);
  bitmap.pixels.fill(packColour(COLOURS.screen));
  const [cellWidth, cellHeight] = cellSize(level).map((side) => side * scale);
  const placement = { left: -part.x, top: -part.y, cellWidth, cellHeight };
  drawTiles(bitmap, level.grid, sheetFor(level, view, scale), placement);
  const seeing = ({ x, y, width, height }: Rect, margin: number) =>
    new BitmapPainter(bitmap, part, scale, {
      x: (x - margin) / scale,
      y: (y - margin) / scale,
      width: (width + 2 * margin) / scale,
      height: (height + 2 * margin) / scale,
    });
  for (const overlay of overlays) overlay(seeing(part, OVERHANG));
  topmost?.(seeing(frameOf(picture), 0));
  return bitmap;
}

function* paintedLines(picture: LevelPicture, frame: Rect): Raster['lines'] {
  const bandHeight = Math.ceil(BAND_PIXELS / frame.width);
  for (let top = 0; top < frame.height; top += bandHeight) {
    const height = Math.min(bandHeight, frame.height - top);
    const { pixels } = paintPart(picture, { ...frame, y: frame.y + top, height });
    const lineBytes = frame.width * pixels.BYTES_PER_ELEMENT;
    for (let y = 0; y < height; y++) yield new Uint8Array(pixels.buffer, y * lineBytes, lineBytes);
  }
}

export function rasterOf(picture: LevelPicture): Raster {
  const { level, view, scale, area, overlays, topmost } = picture;
  const frame = frameOf(picture);
  const { width, height } = frame;
  if (Math.max(width, height) > MAX_PICTURE_SIDE) {
    throw new InputError(
      `a picture is at most ${MAX_PICTURE_SIDE} pixels a side, and this one would be ` +
        `${width}x${height}: choose a smaller scale or area`,
    );
  }
  const inside = intersect(area, boundsOf(level.grid));
  if (!inside) throw new InputError('that area holds no cell of the level');
  if (topmost || overlays.length > 0 || inside.width < area.width || inside.height < area.height) {
    return { width, height, pixelBits: 32, lines: paintedLines(picture, frame) };
  }
  const [cellWidth, cellHeight] = cellSize(level).map((side) => side * scale);
  return tileRaster(level.grid, area, sheetFor(level, view, scale), [cellWidth, cellHeight]);
}

/** Room for labels, as far as that keeps the picture of a size that viewers open. */
export function scaleForOverlays(level: Level, { width, height }: Rect): number {
  const pixels = cellRect(level, 0, 0, width, height);
  return clamp(Math.floor(4096 / Math.max(pixels.width, pixels.height)), 1, 4);
}
