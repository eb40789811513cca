import { rgba } from './bitmap.ts';

const GREYS = [0, 5, 8, 11, 14, 17, 20, 24, 28, 32, 36, 40, 45, 50, 56, 63];

/** Three brightnesses of three saturations: the five levels that a channel takes in each wheel. */
const WHEELS = [
  [0, 16, 31, 47, 63],
  [31, 39, 47, 55, 63],
  [45, 49, 54, 58, 63],
  [0, 7, 14, 21, 28],
  [14, 17, 21, 24, 28],
  [20, 22, 24, 26, 28],
  [0, 4, 8, 12, 16],
  [8, 10, 12, 14, 16],
  [11, 12, 13, 15, 16],
];

const HUES = 24;
const BROWN = 6;

/** From the 0 to 63 of the VGA's colour registers. */
export function dacColour(red: number, green: number, blue: number): number {
  const widen = (level: number) => (level << 2) | (level >> 4);
  return rgba(widen(red), widen(green), widen(blue));
}

function textColour(index: number): number {
  const channel = (bit: number) => (index & bit ? 42 : 0) + (index & 8 ? 21 : 0);
  return dacColour(channel(4), index === BROWN ? 21 : channel(2), channel(1));
}

function wheel(levels: number[]): number[] {
  const level = (hue: number) => levels[Math.max(0, Math.min(hue % HUES, 4, 16 - (hue % HUES)))];
  return Array.from({ length: HUES }, (_, hue) =>
    dacColour(level(hue), level(hue + 16), level(hue + 8)),
  );
}

/** 256 colours: those given, then black. */
export function paletteOf(colours: ArrayLike<number>): Uint32Array {
  const palette = new Uint32Array(256).fill(rgba(0, 0, 0));
  palette.set(colours);
  return palette;
}

/** What the BIOS loads for mode 13h. */
export const VGA_PALETTE = paletteOf([
  ...GREYS.map((_, index) => textColour(index)),
  ...GREYS.map((grey) => dacColour(grey, grey, grey)),
  ...WHEELS.flatMap(wheel),
]);
