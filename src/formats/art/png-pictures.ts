import { InputError } from '../../base/errors.ts';
import type { Point } from '../../base/geometry.ts';
import { counted } from '../../base/words.ts';
import { indexColours } from '../../graphics/index-colours.ts';
import type { Size } from '../../graphics/sheet.ts';
import { VGA_PALETTE } from '../../graphics/vga-palette.ts';
import type { Sheet } from '../../level/art.ts';
import type { Image } from './read-png.ts';

export interface SheetLayout {
  size: Size;
  margin: number;
  spacing: number;
}

/** The top left of each picture, row by row, from the one numbered `from`. */
export function cornersIn(image: Image, layout: SheetLayout, from: number, limit: number): Point[] {
  const { size, margin, spacing } = layout;
  const [columns, rows] = [image.width, image.height].map((side, axis) =>
    Math.max(0, Math.floor((side - margin + spacing) / (size[axis] + spacing))),
  );
  if (columns * rows <= from) {
    const wanted = `${counted(from + 1, 'picture')} of ${size.join('x')}`;
    throw new InputError(`its ${image.width}x${image.height} pixels do not hold ${wanted}`);
  }
  return Array.from({ length: Math.min(columns * rows - from, limit) }, (_, index) => ({
    x: margin + ((from + index) % columns) * (size[0] + spacing),
    y: margin + Math.floor((from + index) / columns) * (size[1] + spacing),
  }));
}

/** Cuts pictures out of an image. One with a palette keeps its indexes. */
export function cutPictures(
  image: Image,
  corners: Point[],
  [width, height]: Size,
  gamePalette?: Uint32Array,
): { sheet: Sheet; notes: string[] } {
  const cut = new Uint32Array(corners.length * width * height);
  corners.forEach(({ x, y }, index) => {
    for (let line = 0; line < height; line++) {
      const start = (y + line) * image.width + x;
      cut.set(image.pixels.subarray(start, start + width), (index * height + line) * width);
    }
  });
  if (image.palette) {
    const palette = image.palette.map((own, index) =>
      own >>> 24 ? (gamePalette?.[index] ?? own) : 0,
    );
    return { sheet: { width, height, pixels: new Uint8Array(cut), palette }, notes: [] };
  }
  const { pixels, palette, merged } = indexColours(cut, gamePalette ?? VGA_PALETTE);
  const notes = merged ? [`its ${counted(merged, 'colour')} are shown as the nearest 256`] : [];
  return { sheet: { width, height, pixels, palette }, notes };
}
