import { type Bitmap, createBitmap, packColour } from '../graphics/bitmap.ts';
import type { Point, Rect } from '../base/geometry.ts';
import { cellSize, type Level } from '../level/level.ts';
import { COLOURS } from './colours.ts';
import type { Painter } from './painter.ts';

/** For each position of `area`: 0, an odd number where a routine passes through, or else even. */
interface Marks {
  area: Rect;
  kinds: Uint8Array;
}

/** A larger picture than this many pixels would be slow to make and to draw. */
const LARGEST_FINE_PICTURE = 1 << 21;
/** In screen pixels. */
const CAPTION_HEIGHT = 20;
const pictures = new WeakMap<Marks, Bitmap>();

/** Where a position is marked: the middle of a sprite's hit box, or the cell that a piece names. */
export function markRect(level: Level, { x, y }: Point): Rect {
  if (level.kind === 'playfield') {
    const [width, height] = cellSize(level);
    return { x: x * width, y: y * height, width, height };
  }
  const { hitBox, origin } = level.rules;
  const centre = (side: 0 | 1) => hitBox[side] + (hitBox[side + 2] >> 1) - origin[side];
  return { x: x + centre(0), y: y + centre(1), width: 1, height: 1 };
}

/** The position that is marked at a level pixel. */
export function positionAt(level: Level, { x, y }: Point): Point {
  const zero = markRect(level, { x: 0, y: 0 });
  return { x: Math.floor((x - zero.x) / zero.width), y: Math.floor((y - zero.y) / zero.height) };
}

/** Passing through is solid and stopping early is striped, so colour is not the only sign. */
function pictureOf({ area, kinds }: Marks, markSize: number): Bitmap {
  const fine = kinds.length * markSize ** 2 <= LARGEST_FINE_PICTURE ? markSize : 1;
  const picture = createBitmap(area.width * fine, area.height * fine);
  const [solid, stripe, gap] = [COLOURS.hit, COLOURS.warning, `${COLOURS.ink}a0`].map(packColour);
  kinds.forEach((kind, index) => {
    const [left, top] = [(index % area.width) * fine, Math.floor(index / area.width) * fine];
    for (let y = top; kind !== 0 && y < top + fine; y++) {
      for (let x = left; x < left + fine; x++) {
        picture.pixels[y * picture.width + x] = kind & 1 ? solid : (x + y) % 4 < 2 ? stripe : gap;
      }
    }
  });
  return picture;
}

export function drawDisagreements(painter: Painter, level: Level, marks: Marks): void {
  const first = markRect(level, marks.area);
  if (!pictures.has(marks)) pictures.set(marks, pictureOf(marks, first.width));
  const size = { width: first.width * marks.area.width, height: first.height * marks.area.height };
  painter.picture(pictures.get(marks)!, { ...first, ...size }, level.kind === 'maze' ? 0.85 : 0.55);
}

/** Outlines the hit box or the window at one position, with a caption. */
export function drawPointedAt(painter: Painter, level: Level, at: Point, caption: string): void {
  const mark = markRect(level, at);
  const [width, height] =
    level.kind === 'maze' ? level.rules.hitBox.slice(2) : [4 * mark.width, 4 * mark.height];
  const [left, top] =
    level.kind === 'maze'
      ? [width >> 1, height >> 1]
      : [level.rules.windowOrigin[0] * mark.width, level.rules.windowOrigin[1] * mark.height];
  const box = { x: mark.x - left, y: mark.y - top, width, height };
  painter.outline(box, COLOURS.text, { width: 2 });
  const fitsAbove = (box.y - painter.visible.y) * painter.scale > CAPTION_HEIGHT;
  const style = { background: COLOURS.ink, anchor: { x: 0.5, y: fitsAbove ? 1.2 : -0.2 } };
  const edge = { x: box.x + width / 2, y: fitsAbove ? box.y : box.y + height };
  painter.label(caption, edge, COLOURS.text, style);
}
