import { hexDigits } from '../base/numbers.ts';
import type { Role } from '../level/tile-set.ts';
import { packColour } from './bitmap.ts';
import { type Font, plotText, TEXT_FONT, textWidth, TINY_DIGITS } from './font.ts';
import { disc } from './maze-tiles.ts';
import { type Meanings, roleIn } from './role-tiles.ts';
import { shaded, type Size } from './sheet.ts';
import { type TileSheet, tileSheet } from './tile-sheet.ts';
import { paletteOf } from './vga-palette.ts';

/** Ground and ink. */
export const ROLE_COLOURS: Record<Role, number[]> = {
  open: ['#000000', '#8a91ad'].map(packColour),
  wall: ['#23389c', '#f4f6ff'].map(packColour),
  pickup: ['#000000', '#ffdbb6'].map(packColour),
};

const ROLE_PALETTE = paletteOf(Object.values(ROLE_COLOURS).flat());
const groundOf = (role: Role) => Object.keys(ROLE_COLOURS).indexOf(role) * 2;

/** Two digits a line, so that a word is written with its high byte over its low. */
function linesOf(value: number, { walls }: Meanings): string[] {
  return hexDigits(value, walls.length > 0x100 ? 4 : 2).match(/../g)!;
}

const heightOf = (font: Font, lines: string[]) => (font.height + 1) * lines.length - 1;

/** The least whole zoom at which a tile of this size has room for its value. */
export function zoomForHex([width, height]: Size, meanings: Meanings): number {
  const down = heightOf(TINY_DIGITS, linesOf(0, meanings));
  return Math.ceil(Math.max(textWidth(TINY_DIGITS, '00') / width, down / height));
}

/** A tile that shows its value, in the best digits that fit. */
export function hexPicture(
  [width, height]: Size,
  value: number,
  meanings: Meanings,
  [ground, ink]: number[],
): Uint8Array {
  const lines = linesOf(value, meanings);
  const room = Math.min(
    width / (textWidth(TEXT_FONT, '00') + 3),
    height / (heightOf(TEXT_FONT, lines) + 2),
  );
  const font = room >= 1 ? TEXT_FONT : TINY_DIGITS;
  const zoom = Math.max(1, Math.floor(room));
  const left = (width - textWidth(font, '00') * zoom) >> 1;
  const pixels = new Uint8Array(width * height).fill(ground);
  lines.forEach((text, index) => {
    const top = ((height - heightOf(font, lines) * zoom) >> 1) + index * (font.height + 1) * zoom;
    plotText(font, text, (x, y) => {
      for (let line = 0; line < zoom; line++) {
        const at = (top + y * zoom + line) * width + left + x * zoom;
        pixels.fill(ink, at, at + zoom);
      }
    });
  });
  return pixels;
}

export function hexTiles(size: Size, meanings: Meanings): TileSheet {
  return tileSheet(size, ROLE_PALETTE, (value) => {
    const ground = groundOf(roleIn(meanings, value));
    return hexPicture(size, value, meanings, [ground, ground + 1]);
  });
}

/** The level as its table means it: a wall fills its whole cell. */
export function solidTiles(size: Size, meanings: Meanings): TileSheet {
  const pictures = {
    open: shaded(size, () => groundOf('open')),
    wall: shaded(size, () => groundOf('wall')),
    pickup: shaded(size, disc(size, 0.25, groundOf('pickup') + 1)),
  };
  return tileSheet(size, ROLE_PALETTE, (value) => pictures[roleIn(meanings, value)]);
}
