import { rgba } from './bitmap.ts';

/** The squared distance between two packed colours. */
function distance(a: number, b: number): number {
  let sum = 0;
  for (let shift = 0; shift < 32; shift += 8) {
    sum += (((a >>> shift) & 255) - ((b >>> shift) & 255)) ** 2;
  }
  return sum;
}

function nearestIndex(palette: ArrayLike<number>, colour: number): number {
  let best = 0;
  let least = Infinity;
  for (let index = 0; index < palette.length && least > 0; index++) {
    const apart = distance(palette[index], colour);
    if (apart < least) [best, least] = [index, apart];
  }
  return best;
}

/**
 * Gives `colour` an index that is not `taken`, and takes it. A full palette gives its nearest.
 * The search runs from the top, where games leave entries unused.
 */
export function claimIndex(palette: Uint32Array, taken: Uint8Array, colour: number): number {
  const free = taken.lastIndexOf(0);
  if (free < 0) return nearestIndex(palette, colour);
  taken[free] = 1;
  palette[free] = colour;
  return free;
}

export function channelsOf(colour: number): number[] {
  return [0, 8, 16, 24].map((shift) => (colour >>> shift) & 255);
}

/** As "#rrggbb". */
export function spellColour(colour: number): string {
  const digits = channelsOf(colour).map((level) => level.toString(16).padStart(2, '0'));
  return `#${digits.slice(0, 3).join('')}`;
}

/** `over`, as see-through as its alpha says, on an opaque colour. */
export function blend(under: number, over: number): number {
  const alpha = over >>> 24;
  return rgba(
    mix(under, over, alpha),
    mix(under >> 8, over >> 8, alpha),
    mix(under >> 16, over >> 16, alpha),
  );
}

function mix(under: number, over: number, alpha: number): number {
  return (((over & 255) * alpha + (under & 255) * (255 - alpha) + 127) / 255) | 0;
}

/** As the colours look on a black screen. */
export function opaque(palette: Uint32Array): Uint32Array {
  return palette.map((colour) => blend(0, colour));
}
