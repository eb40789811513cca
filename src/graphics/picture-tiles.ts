import type { MapEntries, TilePictures } from '../level/art.ts';
import type { Role } from '../level/tile-set.ts';
import { hexPicture, ROLE_COLOURS, zoomForHex } from './hex-tiles.ts';
import { claimIndex } from './palette.ts';
import { type Meanings, roleIn } from './role-tiles.ts';
import { shaded, type Shader, type Size, stretched, zoomed } from './sheet.ts';
import { type TileSheet, tileSheet } from './tile-sheet.ts';

/** Where the flips and the palette lie in a map entry. Its low ten bits are the tile's number. */
const ENTRY_BITS: Record<MapEntries, Record<'flipX' | 'flipY' | 'palette' | 'palettes', number>> = {
  gba: { flipX: 10, flipY: 11, palette: 12, palettes: 16 },
  snes: { palette: 10, palettes: 8, flipX: 14, flipY: 15 },
};
const ENTRY_TILE = 0x3ff;
const COLOURS_IN_PALETTE = 16;

/** Gives the picture of a value at `size`, if it has one. */
function pictureFinder(pictures: TilePictures, size: Size) {
  const indexes = new Map(pictures.bytes.map((value, index) => [value, index]));
  const bits = pictures.entries && ENTRY_BITS[pictures.entries];
  return (value: number): Shader | undefined => {
    const index = indexes.get(bits ? value & ENTRY_TILE : value);
    if (index === undefined) return undefined;
    const plain = stretched(pictures, index, size);
    if (!bits) return plain;
    const first = ((value >> bits.palette) % bits.palettes) * COLOURS_IN_PALETTE;
    const along = (at: number, side: number, bit: number) =>
      value & (1 << bit) ? side - 1 - at : at;
    return (x, y) => {
      const colour = plain(along(x, size[0], bits.flipX), along(y, size[1], bits.flipY));
      // Colour 0 of every palette shows the backdrop, and art of 256 colours has no palettes.
      return colour === 0 || colour >= COLOURS_IN_PALETTE ? colour : first + colour;
    };
  };
}

/** The pictures at exactly `size`. A value that has none is left in colour 0. */
export function plainTiles(pictures: TilePictures, size: Size): TileSheet {
  const find = pictureFinder(pictures, size);
  const blank = shaded(size, () => 0);
  return tileSheet(size, pictures.palette, (value) => {
    const shader = find(value);
    return shader ? shaded(size, shader) : blank;
  });
}

/** The pictures, with hex digits for a value that has none. */
export function tilesOrDigits(pictures: TilePictures, meanings: Meanings): TileSheet {
  const own = [pictures.width, pictures.height] as const;
  const size = zoomed(own, zoomForHex(own, meanings));
  const find = pictureFinder(pictures, size);
  const palette = pictures.palette.slice();
  const taken = new Uint8Array(256).fill(pictures.entries ? 1 : 0);
  for (const index of pictures.pixels) taken[index] = 1;
  const claim = (role: Role) => ROLE_COLOURS[role].map((each) => claimIndex(palette, taken, each));
  const colours = { open: claim('open'), wall: claim('wall'), pickup: claim('pickup') };
  return tileSheet(size, palette, (value) => {
    const inks = colours[roleIn(meanings, value)];
    // Sheets that start at a later value leave 0 for "nothing here".
    const shader = find(value) ?? (value === 0 ? () => inks[0] : undefined);
    return shader ? shaded(size, shader) : hexPicture(size, value, meanings, inks);
  });
}
