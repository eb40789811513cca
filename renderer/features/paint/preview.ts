import type { Cell, Rect } from '../../../src/base/geometry.ts';
import { type Stamp, stampArea, transformStamp } from '../../../src/draw/stamp.ts';
import { mirrorImages } from '../../../src/draw/writers.ts';
import { type Bitmap, createBitmap } from '../../../src/graphics/bitmap.ts';
import { drawTiles } from '../../../src/graphics/draw-tiles.ts';
import { sheetFor } from '../../../src/graphics/sheet-for.ts';
import type { TileSheet } from '../../../src/graphics/tile-sheet.ts';
import type { Level } from '../../../src/level/level.ts';
import { COLOURS } from '../../../src/overlays/colours.ts';
import { cellRect } from '../../../src/overlays/grid.ts';
import type { Painter } from '../../../src/overlays/painter.ts';
import { useWorkspace } from '../../state/workspace.ts';
import { useBrush } from './brush-state.ts';

const LARGEST_SIDE = 512;
const pictures = new WeakMap<Stamp, { sheet: TileSheet; bitmap: Bitmap }>();
/** With the level, whose twins they show. */
type Flips = WeakMap<Stamp, { level: Level; image: Stamp }>;
const flips: Record<'flipX' | 'flipY', Flips> = { flipX: new WeakMap(), flipY: new WeakMap() };

function pictureOf(stamp: Stamp, sheet: TileSheet): Bitmap {
  const known = pictures.get(stamp);
  if (known?.sheet === sheet) return known.bitmap;
  const shrink = Math.min(
    1,
    LARGEST_SIDE / Math.max(stamp.width * sheet.width, stamp.height * sheet.height),
  );
  const [cellWidth, cellHeight] = [sheet.width * shrink, sheet.height * shrink];
  const bitmap = createBitmap(
    Math.ceil(stamp.width * cellWidth),
    Math.ceil(stamp.height * cellHeight),
  );
  drawTiles(bitmap, stamp, sheet, { left: 0, top: 0, cellWidth, cellHeight });
  const { mask } = stamp;
  for (let index = 0; mask && index < bitmap.pixels.length; index++) {
    const row = Math.floor(Math.floor(index / bitmap.width) / cellHeight);
    if (!mask[row * stamp.width + Math.floor((index % bitmap.width) / cellWidth)])
      bitmap.pixels[index] = 0;
  }
  pictures.set(stamp, { sheet, bitmap });
  return bitmap;
}

function flipped(level: Level, stamp: Stamp, turn: keyof typeof flips): Stamp {
  if (flips[turn].get(stamp)?.level !== level)
    flips[turn].set(stamp, { level, image: transformStamp(level, stamp, turn) });
  return flips[turn].get(stamp)!.image;
}

export function areaRect(level: Level, { x, y, width, height }: Rect): Rect {
  return cellRect(level, x, y, width, height);
}

/** The stamp where it would land, and its mirror images. */
export function previewStamp(painter: Painter, level: Level, stamp: Stamp, at: Cell): void {
  const { mirror } = useBrush.getState();
  const sheet = sheetFor(level, useWorkspace.getState().view);
  const own = stampArea(stamp, at);
  for (const area of mirrorImages(level.grid, mirror, own).reverse()) {
    const across = area.x === own.x ? stamp : flipped(level, stamp, 'flipX');
    const image = area.y === own.y ? across : flipped(level, across, 'flipY');
    painter.picture(pictureOf(image, sheet), areaRect(level, area), 0.8);
    painter.outline(areaRect(level, area), COLOURS.focus);
  }
}

/** The box being dragged, with its size. */
export function previewArea(painter: Painter, level: Level, area: Rect): void {
  const box = areaRect(level, area);
  const style = { background: COLOURS.focus, anchor: { x: 0, y: 1.1 } };
  painter.outline(box, COLOURS.focus, { width: 2 });
  painter.label(`${area.width}×${area.height}`, box, COLOURS.ink, style);
}
