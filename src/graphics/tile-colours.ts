import type { Sheet } from '../level/art.ts';
import { clamp } from '../level/numbers.ts';
import type { Bitmap } from './bitmap.ts';

const made = new WeakMap<Sheet, Map<string, Bitmap>>();

function colourIn({ width, height, pixels: indexes, palette }: Sheet): Bitmap {
  const pixels = new Uint32Array(indexes.length);
  for (let index = 0; index < pixels.length; index++) pixels[index] = palette[indexes[index]];
  return { width, height, pixels };
}

/** Averages squares, as light adds up, so that a thin wall stays bright from far away. */
function shrink(sheet: Sheet, width: number, height: number): Bitmap {
  const channels = new Uint8Array(sheet.palette.buffer, sheet.palette.byteOffset);
  const columns = Int32Array.from({ length: sheet.width }, (_, x) => (x * width) / sheet.width);
  const pixels = new Uint32Array(256 * width * height);
  const counts = new Uint32Array(pixels.length);
  const sums = new Uint32Array(pixels.length * 4);
  for (let y = 0; y < sheet.height * 256; y++) {
    const row = Math.floor((y * height) / sheet.height) * width;
    for (let x = 0; x < columns.length; x++) {
      const pixel = row + columns[x];
      const colour = sheet.pixels[y * sheet.width + x] * 4;
      for (let part = 0; part < 4; part++) {
        sums[pixel * 4 + part] += channels[colour + part] * channels[colour + part];
      }
      counts[pixel]++;
    }
  }
  const means = new Uint8ClampedArray(pixels.buffer);
  for (let part = 0; part < means.length; part++)
    means[part] = Math.sqrt(sums[part] / counts[part >> 2]);
  return { width, height, pixels };
}

/** The sheet's 256 tiles in full colour, no larger than the cells that they will fill. */
export function tileColours(sheet: Sheet, cellWidth: number, cellHeight: number): Bitmap {
  const width = clamp(Math.floor(cellWidth), 1, sheet.width);
  const height = clamp(Math.floor(cellHeight), 1, sheet.height);
  const sizes = made.get(sheet) ?? new Map<string, Bitmap>();
  const whole = width === sheet.width && height === sheet.height;
  const tiles =
    sizes.get(`${width}x${height}`) ?? (whole ? colourIn(sheet) : shrink(sheet, width, height));
  made.set(sheet, sizes.set(`${width}x${height}`, tiles));
  return tiles;
}
