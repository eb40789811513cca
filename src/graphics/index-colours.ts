import { rgba } from './bitmap.ts';
import { channelsOf, claimIndex } from './palette.ts';

/** What the VGA keeps of a colour. Emulators widen its 6 bits in different ways. */
const DAC_BITS = 0xfffcfcfc;

interface Box {
  colours: number[];
  /** The channel in which the colours lie furthest apart, and their range in it. */
  shift: number;
  low: number;
  high: number;
}

function boxOf(colours: number[]): Box {
  const boxes = [0, 8, 16, 24].map((shift) => {
    let [low, high] = [255, 0];
    for (const colour of colours) {
      low = Math.min(low, (colour >>> shift) & 255);
      high = Math.max(high, (colour >>> shift) & 255);
    }
    return { colours, shift, low, high };
  });
  return widest(boxes);
}

function widest(boxes: Box[]): Box {
  return boxes.reduce((a, b) => (b.high - b.low > a.high - a.low ? b : a));
}

/** 256 groups of like colours, made by halving the widest group again and again. */
function groupColours(colours: number[]): number[][] {
  const boxes = [boxOf(colours)];
  while (boxes.length < 256) {
    const box = widest(boxes);
    const isLow = (colour: number) => ((colour >>> box.shift) & 255) <= (box.low + box.high) / 2;
    const halves = [box.colours.filter(isLow), box.colours.filter((colour) => !isLow(colour))];
    boxes.splice(boxes.indexOf(box), 1, ...halves.map(boxOf));
  }
  return boxes.map((box) => box.colours);
}

function average(colours: number[]): number {
  const sums = [0, 0, 0, 0];
  for (const colour of colours) channelsOf(colour).forEach((level, at) => (sums[at] += level));
  const [red, green, blue, alpha] = sums.map((sum) => Math.round(sum / colours.length));
  return rgba(red, green, blue, alpha);
}

/**
 * Turns colours into indexes. A colour of the game's palette keeps its index there, so that probes
 * which read pixels see what the game sees. `merged` counts the colours when there are over 256.
 */
export function indexColours(colours: Uint32Array, gamePalette: Uint32Array) {
  const distinct = [...new Set(colours)];
  const palette = gamePalette.slice();
  const indexes = new Map<number, number>();
  const merged = distinct.length > 256 ? distinct.length : undefined;
  if (merged) {
    groupColours(distinct).forEach((group, index) => {
      palette[index] = average(group);
      for (const colour of group) indexes.set(colour, index);
    });
  } else {
    const taken = new Uint8Array(256);
    const strangers = distinct.filter((colour) => {
      const index = gamePalette.findIndex((known) => ((known ^ colour) & DAC_BITS) === 0);
      if (index < 0 || taken[index]) return true;
      taken[index] = 1;
      palette[index] = colour;
      indexes.set(colour, index);
      return false;
    });
    for (const colour of strangers) indexes.set(colour, claimIndex(palette, taken, colour));
  }
  const pixels = new Uint8Array(colours.length);
  for (let at = 0; at < pixels.length; at++) pixels[at] = indexes.get(colours[at])!;
  return { pixels, palette, merged };
}
