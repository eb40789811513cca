import type { Sheet } from '../level/art.ts';
import { type Bitmap, createBitmap } from './bitmap.ts';

export type Size = readonly [width: number, height: number];

/** The palette index of the pixel whose top left is at x, y. */
export type Shader = (x: number, y: number) => number;

export function createSheet([width, height]: Size, palette: Uint32Array, count = 256): Sheet {
  return { width, height, palette, pixels: new Uint8Array(width * height * count) };
}

export function pictureCount({ width, height, pixels }: Sheet): number {
  return pixels.length / (width * height);
}

export function pixelsOf({ width, height, pixels }: Sheet, index: number): Uint8Array {
  return pixels.subarray(index * width * height, (index + 1) * width * height);
}

export function shade(sheet: Sheet, index: number, shader: Shader): void {
  const pixels = pixelsOf(sheet, index);
  for (let y = 0, at = 0; y < sheet.height; y++) {
    for (let x = 0; x < sheet.width; x++) pixels[at++] = shader(x, y);
  }
}

/** One picture of `sheet`, stretched to another size without smoothing. */
export function stretched(sheet: Sheet, index: number, [width, height]: Size): Shader {
  const pixels = pixelsOf(sheet, index);
  return (x, y) =>
    pixels[
      Math.floor(((y + 0.5) * sheet.height) / height) * sheet.width +
        Math.floor(((x + 0.5) * sheet.width) / width)
    ];
}

export function tileBitmap(sheet: Sheet, index: number): Bitmap {
  const bitmap = createBitmap(sheet.width, sheet.height);
  pixelsOf(sheet, index).forEach((colour, at) => (bitmap.pixels[at] = sheet.palette[colour]));
  return bitmap;
}
