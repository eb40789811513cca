import { intersect, type Rect } from '../../base/geometry.ts';
import type { Screen } from '../../machines/machine.ts';

export const wholeOf = ({ width, height }: Screen): Rect => ({ x: 0, y: 0, width, height });

/** The least rectangle that holds every pixel of `area` in which two screens differ. */
export function changeBetween(a: Screen, b: Screen, area = wholeOf(a)): Rect | undefined {
  if (a.width !== b.width || a.height !== b.height) return wholeOf(a);
  const within = intersect(area, wholeOf(a));
  if (!within) return undefined;
  let [left, right, top, bottom] = [Infinity, -1, -1, -1];
  for (let y = within.y; y < within.y + within.height; y++) {
    for (let x = within.x, at = y * a.width + x; x < within.x + within.width; x++, at++) {
      if (a.pixels[at] === b.pixels[at]) continue;
      if (top < 0) top = y;
      bottom = y;
      left = Math.min(left, x);
      right = Math.max(right, x);
    }
  }
  if (top < 0) return undefined;
  return { x: left, y: top, width: right - left + 1, height: bottom - top + 1 };
}

/** The indexes of the pixels in which two screens differ. */
export function changedPixels({ pixels }: Screen, other: Screen): number[] {
  const changed: number[] = [];
  for (let at = 0; at < pixels.length; at++) if (pixels[at] !== other.pixels[at]) changed.push(at);
  return changed;
}

/** A change to more pixels than this is no sprite's. */
const LARGEST_CHANGE = 4000;
const LONGEST_SHIFT = 200;

/**
 * The shift, across or down, by which the change from the second screen to the third repeats that
 * from the first to the second. Ghosts and scores may change too, so a third of it is enough.
 */
export function shiftOfChange([first, second, third]: Screen[]): [number, number] | undefined {
  const { width, pixels } = second;
  const changed = changedPixels(second, first);
  if (changed.length > LARGEST_CHANGE) return undefined;
  let [best, most]: [[number, number] | undefined, number] = [undefined, changed.length / 3];
  for (let shift = -LONGEST_SHIFT; shift <= LONGEST_SHIFT; shift++) {
    for (const step of [1, width]) {
      let count = 0;
      for (const at of changed) {
        const to = at + shift * step;
        if (third.pixels[to] === pixels[at] && pixels[to] !== pixels[at]) count++;
      }
      if (count > most) [best, most] = [step === 1 ? [shift, 0] : [0, shift], count];
    }
  }
  return best;
}

/** The pixels of an area, row by row. Those off the screen are `outside`. */
export function cut({ width, height, pixels }: Screen, area: Rect, outside = 0): Uint8Array {
  const picture = new Uint8Array(area.width * area.height);
  for (let y = area.y, at = 0; y < area.y + area.height; y++) {
    for (let x = area.x; x < area.x + area.width; x++, at++) {
      picture[at] = x >= 0 && y >= 0 && x < width && y < height ? pixels[y * width + x] : outside;
    }
  }
  return picture;
}
