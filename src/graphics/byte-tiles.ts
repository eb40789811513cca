import type { Sheet } from '../level/art.ts';
import { hexDigits } from '../level/numbers.ts';
import { packColour } from './bitmap.ts';
import { plotText, TEXT_FONT, textWidth, TINY_DIGITS } from './font.ts';
import { disc } from './maze-tiles.ts';
import { createSheet, pixelsOf, shade, type Size } from './sheet.ts';
import { paletteOf } from './vga-palette.ts';

/** What a byte means to the rules. */
export type Role = 'open' | 'wall' | 'pickup';

/** Ground and ink. */
export const ROLE_COLOURS: Record<Role, number[]> = {
  open: ['#000000', '#8a91ad'].map(packColour),
  wall: ['#23389c', '#f4f6ff'].map(packColour),
  pickup: ['#000000', '#ffdbb6'].map(packColour),
};

const ROLE_PALETTE = paletteOf(Object.values(ROLE_COLOURS).flat());
const groundOf = (role: Role) => Object.keys(ROLE_COLOURS).indexOf(role) * 2;

/** The least whole zoom at which a tile of this size has room for its byte. */
export function zoomForHex([width, height]: Size): number {
  return Math.ceil(Math.max(textWidth(TINY_DIGITS, '00') / width, TINY_DIGITS.height / height));
}

/** Draws a byte's tile as its value, in the best digits that fit. */
export function writeByte(sheet: Sheet, byte: number, ground: number, ink: number): void {
  const { width, height } = sheet;
  const text = hexDigits(byte);
  const room = Math.min(width / (textWidth(TEXT_FONT, text) + 3), height / (TEXT_FONT.height + 2));
  const font = room >= 1 ? TEXT_FONT : TINY_DIGITS;
  const zoom = Math.max(1, Math.floor(room));
  const left = (width - textWidth(font, text) * zoom) >> 1;
  const top = (height - font.height * zoom) >> 1;
  const pixels = pixelsOf(sheet, byte).fill(ground);
  plotText(font, text, (x, y) => {
    for (let line = 0; line < zoom; line++) {
      const at = (top + y * zoom + line) * width + left + x * zoom;
      pixels.fill(ink, at, at + zoom);
    }
  });
}

export function hexTiles(size: Size, roles: Role[]): Sheet {
  const sheet = createSheet(size, ROLE_PALETTE);
  roles.forEach((role, byte) => writeByte(sheet, byte, groundOf(role), groundOf(role) + 1));
  return sheet;
}

/** The level as its table means it: a wall fills its whole cell. */
export function solidTiles(size: Size, roles: Role[]): Sheet {
  const sheet = createSheet(size, ROLE_PALETTE);
  roles.forEach((role, byte) => {
    if (role === 'pickup') shade(sheet, byte, disc(size, 0.25, groundOf(role) + 1));
    else pixelsOf(sheet, byte).fill(groundOf(role));
  });
  return sheet;
}
