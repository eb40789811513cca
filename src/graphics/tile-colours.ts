import type { Sheet } from '../level/art.ts';
import { clamp } from '../level/numbers.ts';
import { type Bitmap, rgba } from './bitmap.ts';

const made = new WeakMap<Sheet, Map<string, Bitmap>>();

/** Averages squares, as light adds up, so that a thin wall stays bright from far away. */
function shrink(sheet: Sheet, width: number, height: number): Bitmap {
  const channels = new Uint8Array(sheet.palette.buffer, sheet.palette.byteOffset);
  const sums = new Float32Array(256 * width * height * 5);
  for (let y = 0; y < sheet.height * 256; y++) {
    const row = Math.floor((y * height) / sheet.height) * width;
    for (let x = 0; x < sheet.width; x++) {
      const sum = (row + Math.floor((x * width) / sheet.width)) * 5;
      const colour = sheet.pixels[y * sheet.width + x] * 4;
      for (let part = 0; part < 4; part++) sums[sum + part] += channels[colour + part] ** 2;
      sums[sum + 4]++;
    }
  }
  const pixels = new Uint32Array(256 * width * height).map((_, index) => {
    const mean = (part: number) =>
      Math.round(Math.sqrt(sums[index * 5 + part] / sums[index * 5 + 4]));
    return rgba(mean(0), mean(1), mean(2), mean(3));
  });
  return { width, height, pixels };
}

/** The sheet's 256 tiles in full colour, no larger than the cells that they will fill. */
export function tileColours(sheet: Sheet, cellWidth: number, cellHeight: number): Bitmap {
  const width = clamp(Math.floor(cellWidth), 1, sheet.width);
  const height = clamp(Math.floor(cellHeight), 1, sheet.height);
  const sizes = made.get(sheet) ?? new Map<string, Bitmap>();
  const tiles = sizes.get(`${width}x${height}`) ?? shrink(sheet, width, height);
  made.set(sheet, sizes.set(`${width}x${height}`, tiles));
  return tiles;
}
