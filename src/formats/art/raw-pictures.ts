import { InputError } from '../../base/errors.ts';
import { counted } from '../../base/words.ts';
import { packColour, rgba } from '../../graphics/bitmap.ts';
import { createSheet, shade, type Shader, type Size } from '../../graphics/sheet.ts';
import { paletteOf, VGA_PALETTE } from '../../graphics/vga-palette.ts';
import type { PixelFormat, Sheet } from '../../level/art.ts';

interface PixelLayout {
  name: string;
  palette: Uint32Array;
  /** Pictures are made of whole blocks of this many pixels a side. */
  block: number;
  bytesFor(width: number, height: number): number;
  /** Reads an image that is `width` pixels wide. */
  reader(bytes: Uint8Array, width: number): Shader;
}

const shades = (...colours: string[]) => paletteOf(colours.map(packColour));
const bitAt = (byte: number, x: number) => (byte >> (7 - (x & 7))) & 1;

const GREYS = paletteOf(
  Array.from({ length: 256 }, (_, at) => (at & 15) * 17).map((grey) => rgba(grey, grey, grey)),
);

/** Blocks of 8x8, row by row. `read` finds a pixel in the block that begins at `start`. */
function inBlocks(
  bits: number,
  read: (bytes: Uint8Array, start: number, x: number, y: number) => number,
): Omit<PixelLayout, 'name' | 'palette'> {
  return {
    block: 8,
    bytesFor: (width, height) => (width * height * bits) / 8,
    reader: (bytes, width) => (x, y) =>
      read(bytes, ((y >> 3) * (width >> 3) + (x >> 3)) * 8 * bits, x & 7, y & 7),
  };
}

/** A line has a byte for each bit of its pixels, at these offsets from the lowest bit's. */
function inPlanes(lineStep: number, planes: number[]) {
  return inBlocks(planes.length, (bytes, start, x, y) =>
    planes.reduce(
      (sum, plane, bit) => sum | (bitAt(bytes[start + y * lineStep + plane], x) << bit),
      0,
    ),
  );
}

export const PIXEL_LAYOUTS: Record<PixelFormat, PixelLayout> = {
  vga: {
    name: 'VGA, 8 bits a pixel',
    palette: VGA_PALETTE,
    block: 1,
    bytesFor: (width, height) => width * height,
    reader: (bytes, width) => (x, y) => bytes[y * width + x],
  },
  '1bit': {
    name: '1 bit a pixel',
    palette: shades('#000000', '#ffffff'),
    block: 1,
    bytesFor: (width, height) => Math.ceil(width / 8) * height,
    reader: (bytes, width) => (x, y) => bitAt(bytes[y * Math.ceil(width / 8) + (x >> 3)], x),
  },
  gameboy: {
    name: 'Game Boy, 2 bits a pixel',
    palette: shades('#dcf0c8', '#8cbc70', '#3c6c50', '#0c1c20'),
    ...inPlanes(2, [0, 1]),
  },
  nes: {
    name: 'NES, 2 bits a pixel',
    palette: shades('#000000', '#2c50e8', '#f0a070', '#ffffff'),
    ...inPlanes(1, [0, 8]),
  },
  gba: {
    name: 'Game Boy Advance, 4 bits a pixel',
    palette: GREYS,
    ...inBlocks(4, (bytes, start, x, y) => (bytes[start + y * 4 + (x >> 1)] >> ((x & 1) * 4)) & 15),
  },
  snes: { name: 'SNES, 4 bits a pixel', palette: GREYS, ...inPlanes(2, [0, 1, 16, 17]) },
};

export interface RawLayout {
  format: PixelFormat;
  size: Size;
  columns: number;
}

/** At most `limit` pictures, from the one numbered `from`. Bytes left over are ignored. */
export function rawPictures(
  bytes: Uint8Array,
  layout: RawLayout,
  from: number,
  limit: number,
): Sheet {
  const { name, palette, block, bytesFor, reader } = PIXEL_LAYOUTS[layout.format];
  const { size, columns } = layout;
  const [width, height] = size;
  if (width % block !== 0 || height % block !== 0) {
    throw new InputError(`${name} comes in blocks of 8x8, which do not make ${width}x${height}`);
  }
  const stripBytes = bytesFor(width * columns, height);
  const count = Math.floor(bytes.length / stripBytes) * columns - from;
  if (count < 1) {
    const needed = (Math.floor(from / columns) + 1) * stripBytes;
    throw new InputError(
      `it has ${counted(bytes.length, 'byte')}, and a picture of ${width}x${height} in ${name} needs ${needed}`,
    );
  }
  const sheet = createSheet(size, palette, Math.min(count, limit));
  const read = reader(bytes, width * columns);
  for (let index = 0; index < Math.min(count, limit); index++) {
    const left = ((from + index) % columns) * width;
    const top = Math.floor((from + index) / columns) * height;
    shade(sheet, index, (x, y) => read(left + x, top + y));
  }
  return sheet;
}
