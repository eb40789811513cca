import { clamp } from '../base/numbers.ts';
import { type AnySheet, pixelsOf } from './sheet.ts';
import { PICTURE_NUMBERS } from './tile-sheet.ts';

/** A sheet's pictures in full colour at one size, each added when it is first needed. */
export class TileColours {
  pixels = new Uint32Array(1 << 12);
  /** Where each picture is in `pixels`, or 0 if it has yet to be added. */
  readonly starts = new Int32Array(PICTURE_NUMBERS);
  private readonly added = new Map<Uint8Array, number>();
  private end = 1;

  constructor(
    private readonly sheet: AnySheet,
    readonly width: number,
    readonly height: number,
  ) {}

  add(number: number): number {
    const indexes = pixelsOf(this.sheet, number);
    if (!this.added.has(indexes)) {
      const { sheet, width, height } = this;
      this.added.set(indexes, this.end);
      const colours = this.takeRoom(width * height);
      if (width < sheet.width || height < sheet.height) this.shrink(indexes, colours);
      else for (let at = 0; at < colours.length; at++) colours[at] = sheet.palette[indexes[at]];
    }
    return (this.starts[number] = this.added.get(indexes)!);
  }

  private takeRoom(length: number): Uint32Array {
    const start = this.end;
    this.end += length;
    if (this.end > this.pixels.length) {
      const grown = new Uint32Array(this.end * 2);
      grown.set(this.pixels);
      this.pixels = grown;
    }
    return this.pixels.subarray(start, this.end);
  }

  /** Averages squares, as light adds up, so that a thin wall stays bright from far away. */
  private shrink(indexes: Uint8Array, colours: Uint32Array): void {
    const { sheet, width, height } = this;
    const channels = new Uint8Array(sheet.palette.buffer, sheet.palette.byteOffset);
    const counts = new Uint32Array(colours.length);
    const sums = new Uint32Array(colours.length * 4);
    for (let y = 0, at = 0; y < sheet.height; y++) {
      const line = Math.floor((y * height) / sheet.height) * width;
      for (let x = 0; x < sheet.width; x++, at++) {
        const pixel = line + Math.floor((x * width) / sheet.width);
        for (let part = 0; part < 4; part++) {
          const level = channels[indexes[at] * 4 + part];
          sums[pixel * 4 + part] += level * level;
        }
        counts[pixel]++;
      }
    }
    const means = new Uint8ClampedArray(colours.buffer, colours.byteOffset, sums.length);
    for (let part = 0; part < means.length; part++)
      means[part] = Math.sqrt(sums[part] / counts[part >> 2]);
  }
}

const made = new WeakMap<AnySheet, Map<string, TileColours>>();

/** The sheet's pictures, no larger than the cells that they will fill. */
export function tileColours(sheet: AnySheet, cellWidth: number, cellHeight: number): TileColours {
  const width = clamp(Math.floor(cellWidth), 1, sheet.width);
  const height = clamp(Math.floor(cellHeight), 1, sheet.height);
  const sizes = made.get(sheet) ?? new Map<string, TileColours>();
  const tiles = sizes.get(`${width}x${height}`) ?? new TileColours(sheet, width, height);
  made.set(sheet, sizes.set(`${width}x${height}`, tiles));
  return tiles;
}
