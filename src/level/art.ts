import * as v from 'valibot';
import { MAX_INPUT_BYTES, MAX_VALUE } from '../base/limits.ts';
import { integer, pair } from '../base/schema.ts';
import { ValueKey } from './tiles.ts';
import { CellValueSchema, type ValueSet } from './value-set.ts';

/** How a raw file or a source table holds its pixels. A PNG says so itself. */
export const PIXEL_FORMATS = ['vga', '1bit', 'gameboy', 'nes', 'gba', 'snes'] as const;
export type PixelFormat = (typeof PIXEL_FORMATS)[number];

/** Consoles whose 16-bit map entries hold a tile's number, its flips and its palette. */
export const MAP_ENTRIES = ['gba', 'snes'] as const;
export type MapEntries = (typeof MAP_ENTRIES)[number];

/** For a sprite. A tile is at most as large as the rules allow. */
const MAX_PICTURE_SIDE = 256;

/** As many as 256 of the largest tiles have. Pictures past this are not loaded. */
export const MOST_ART_PIXELS = 256 * 64 * 64;

/** In tiles. */
export const MAX_METATILE_SIDE = 8;

/** How many times a screenshot may have been enlarged. */
export const MAX_ZOOM = 32;

/** The least and the most that each key may be. */
export const ART_LIMITS = {
  skip: [0, MAX_INPUT_BYTES],
  columns: [1, 4096],
  margin: [0, 4096],
  spacing: [0, 4096],
  firstByte: [-65536, MAX_VALUE],
  count: [1, MAX_VALUE + 1],
  stride: [1, 256],
} as const;

const limited = (key: keyof typeof ART_LIMITS) =>
  v.optional(integer(ART_LIMITS[key][0], ART_LIMITS[key][1]));

const ArtFileSchema = v.strictObject({
  path: v.string(),
  /** Which table of a source file. */
  label: v.optional(v.string()),
  /** Bytes of a raw file or table that come before the art. */
  skip: limited('skip'),
});

const PicturesSchema = v.strictObject({
  ...ArtFileSchema.entries,
  format: v.optional(v.picklist(PIXEL_FORMATS)),
  /** Of one picture, where that is not the size in the rules. */
  size: v.optional(pair(1, MAX_PICTURE_SIDE)),
  /** Pictures side by side in raw data that is one wide image. */
  columns: limited('columns'),
  /** Pixels around all the pictures of a PNG, and between them. */
  margin: limited('margin'),
  spacing: limited('spacing'),
});

const Frame = integer(0, 255);
const Colour = v.pipe(v.string(), v.regex(/^#[\dA-Fa-f]{6}$/, 'a colour is written as "#2121ff"'));

/** Where the game's own pictures are. */
export const ArtSchema = v.strictObject({
  tiles: v.optional(
    v.strictObject({
      ...PicturesSchema.entries,
      /** The byte that the first picture stands for. Below 0, so many pictures are passed over. */
      firstByte: limited('firstByte'),
      /** How many pictures to take, where other data follows them. */
      count: limited('count'),
      /** Whose map entries the values are, if they hold flips and a palette beside the tile's number. */
      entries: v.optional(v.picklist(MAP_ENTRIES)),
      /** For a PNG: the colour that stands for no pixel. */
      transparent: v.optional(Colour),
      /** For source in which a tile has a table to itself: its label, by byte. */
      labels: v.optional(v.record(ValueKey, v.string())),
    }),
  ),
  sprite: v.optional(
    v.strictObject({
      ...PicturesSchema.entries,
      /** Which picture faces each way. */
      frames: v.optional(v.strictObject({ left: Frame, right: Frame, up: Frame, down: Frame })),
      /** The palette index that is not drawn. */
      transparent: v.optional(integer(0, 255)),
    }),
  ),
  /** A table in which each value of a cell has a record: a block of tiles, listed row by row. */
  metatiles: v.optional(
    v.strictObject({
      ...ArtFileSchema.entries,
      /** Columns and rows of tiles. Left out, 2x2. */
      size: v.optional(pair(1, MAX_METATILE_SIDE)),
      /** Numbers from one record to the next, where more follows the tiles. */
      stride: limited('stride'),
    }),
  ),
  /** A table with an entry for each value, which is not 0 for a wall. It sets the rules' walls. */
  wallTable: v.optional(
    v.strictObject({
      ...ArtFileSchema.entries,
      /** The bits of an entry that count. */
      mask: v.optional(CellValueSchema),
    }),
  ),
  /** A file or table of colours, or the colours themselves from index 0. */
  palette: v.optional(v.union([ArtFileSchema, v.pipe(v.array(Colour), v.maxLength(256))])),
});

export type Art = v.InferOutput<typeof ArtSchema>;
export type ArtFile = v.InferOutput<typeof ArtFileSchema>;
export type TileSource = NonNullable<Art['tiles']>;
export type SpriteSource = NonNullable<Art['sprite']>;
export type Metatiles = NonNullable<Art['metatiles']>;
export type WallTable = NonNullable<Art['wallTable']>;
export type Pictures = v.InferOutput<typeof PicturesSchema>;

/** Equal pictures one under another, as palette indexes. */
export interface Sheet {
  width: number;
  height: number;
  pixels: Uint8Array;
  /** 256 colours, each red, green, blue and alpha in memory order. */
  palette: Uint32Array;
}

/** Only the tiles that have a picture. Where a byte comes twice, the later picture holds. */
export interface TilePictures extends Sheet {
  bytes: number[];
  entries?: MapEntries;
}

/** What the art files held when they were last read. It is never saved. */
export interface LoadedArt {
  tiles?: TilePictures;
  sprite?: Sheet;
  walls?: ValueSet;
}

/** How many tiles across and down a cell stands for. */
export function blockOf(metatiles: Metatiles | undefined): [number, number] {
  return metatiles ? (metatiles.size ?? [2, 2]) : [1, 1];
}

/** A part or a key that is changed to undefined leaves nothing behind. */
export function withArt(art: Art, changes: Art): Art {
  const changed: Art = JSON.parse(JSON.stringify(changes));
  const kept = Object.entries(art).filter(([part]) => !(part in changes));
  return { ...Object.fromEntries(kept), ...changed };
}

export function artPaths(art: Art): string[] {
  return Object.values(art).flatMap((part) => (part && 'path' in part ? [part.path] : []));
}
