import type { Point, Rect } from '../base/geometry.ts';
import { type Bitmap, createBitmap, packColour } from '../graphics/bitmap.ts';
import type { Level } from '../level/level.ts';
import { COLOURS } from './colours.ts';
import { drawCaptioned } from './grid.ts';
import { KIND_OVERLAYS } from './kinds.ts';
import type { Painter } from './painter.ts';

/** For each position of `area`: 0, an odd number where a routine passes through, or else even. */
interface Marks {
  area: Rect;
  kinds: Uint8Array;
}

/** A larger picture than this many pixels would be slow to make and to draw. */
const LARGEST_FINE_PICTURE = 1 << 21;
const pictures = new WeakMap<Marks, Bitmap>();

export function markRect(level: Level, position: Point): Rect {
  return KIND_OVERLAYS[level.kind].markRect(level, position);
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
  painter.picture(
    pictures.get(marks)!,
    { ...first, ...size },
    KIND_OVERLAYS[level.kind].markOpacity,
  );
}

/** Outlines the hit box or the window at one position, with a caption. */
export function drawPointedAt(painter: Painter, level: Level, at: Point, caption: string): void {
  drawCaptioned(painter, KIND_OVERLAYS[level.kind].testRect(level, at), caption);
}
