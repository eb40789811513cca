import type { Sheet, TilePictures } from '../level/art.ts';
import { byteFlags } from '../level/byte-set.ts';
import { cellSize, type Level } from '../level/level.ts';
import type { Direction } from '../level/maze-rules.ts';
import type { Bitmap } from './bitmap.ts';
import { blockTiles } from './block-tiles.ts';
import {
  hexTiles,
  type Role,
  ROLE_COLOURS,
  solidTiles,
  writeByte,
  zoomForHex,
} from './byte-tiles.ts';
import { mazeTiles } from './maze-tiles.ts';
import { claimIndex } from './palette.ts';
import { createSheet, pictureCount, shade, type Size, stretched, tileBitmap } from './sheet.ts';
import { defaultSprite } from './sprites.ts';

export { tileBitmap };

export const VIEWS = ['art', 'hex', 'solid'] as const;
export type View = (typeof VIEWS)[number];

const MAX_HEX_SIDE = 48;
const KEPT_RESULTS = 48;
const DEFAULT_ART = {};
const results = new WeakMap<object, Map<string, unknown>>();

/** The same object for the same art and `key`, so that callers can tell when to redraw. */
function remembered<T>(art: object | undefined, key: unknown[], make: () => T): T {
  const known = results.get(art ?? DEFAULT_ART) ?? new Map<string, unknown>();
  results.set(art ?? DEFAULT_ART, known);
  const name = JSON.stringify(key);
  const result = (known.get(name) as T | undefined) ?? make();
  // A map keeps its order, so the first entry is the one longest out of use.
  known.delete(name);
  known.set(name, result);
  if (known.size > KEPT_RESULTS) known.delete(known.keys().next().value!);
  return result;
}

/** The bytes that are walls, and those that are pickups. */
export function roleSets(level: Level) {
  return level.kind === 'maze'
    ? [level.rules.walls, level.rules.pickups.tiles]
    : [['0x01-0xFF'], []];
}

function rolesOf(level: Level): Role[] {
  const [walls, pickups] = roleSets(level).map(byteFlags);
  return Array.from(walls, (wall, byte) => (wall ? 'wall' : pickups[byte] ? 'pickup' : 'open'));
}

function zoomed([width, height]: Size, zoom: number): Size {
  return [width * zoom, height * zoom];
}

function doorsOf({ tiles }: Level): number[] {
  return Object.keys(tiles)
    .filter((byte) => tiles[byte].picture === 'door')
    .map(Number);
}

function picturesOf(level: Level): TilePictures {
  if (level.loadedArt?.tiles) return level.loadedArt.tiles;
  const size = cellSize(level);
  return level.kind === 'maze' ? mazeTiles(size, doorsOf(level)) : blockTiles(size);
}

/** Each picture at its byte. The bytes that have none are left in colour 0. */
function spread(pictures: TilePictures, size: Size): Sheet {
  const sheet = createSheet(size, pictures.palette.slice());
  pictures.bytes.forEach((byte, index) => shade(sheet, byte, stretched(pictures, index, size)));
  return sheet;
}

function artSheet(level: Level): Sheet {
  const pictures = picturesOf(level);
  const size = [pictures.width, pictures.height] as const;
  const sheet = spread(pictures, zoomed(size, zoomForHex(size)));
  const taken = new Uint8Array(256);
  for (const index of pictures.pixels) taken[index] = 1;
  const colours: Partial<Record<Role, number[]>> = {};
  rolesOf(level).forEach((role, byte) => {
    if (pictures.bytes.includes(byte)) return;
    colours[role] ??= ROLE_COLOURS[role].map((colour) => claimIndex(sheet.palette, taken, colour));
    const [ground, ink] = colours[role];
    // Sheets that start at a later byte leave 0 for "nothing here".
    if (byte === 0) shade(sheet, byte, () => ground);
    else writeByte(sheet, byte, ground, ink);
  });
  return sheet;
}

/** A tile too large to draw at `scale` is drawn at a half of it or a third, and so stays sharp. */
function hexZoom(size: Size, scale: number): number {
  const parts = Math.ceil((scale * Math.max(...size)) / MAX_HEX_SIDE);
  return Math.max(zoomForHex(size), Math.floor(scale / parts));
}

/**
 * The 256 tiles that show a level, perhaps at a finer resolution than its cells. Hex digits are
 * sharpest when `scale` is the screen pixels for each level pixel.
 */
export function sheetFor(level: Level, view: View, scale = 2): Sheet {
  const size = cellSize(level);
  const key = [view, level.kind, size, roleSets(level), doorsOf(level)];
  if (view === 'art') return remembered(level.loadedArt?.tiles, key, () => artSheet(level));
  if (view === 'solid') return remembered(undefined, key, () => solidTiles(size, rolesOf(level)));
  const zoom = hexZoom(size, scale);
  return remembered(undefined, [...key, zoom], () => hexTiles(zoomed(size, zoom), rolesOf(level)));
}

/** What the game draws: tiles of exactly the cell's size, with no hex digits among them. */
export function gameSheet(level: Level): Sheet {
  const size = cellSize(level);
  return remembered(level.loadedArt?.tiles, ['game', level.kind, size, doorsOf(level)], () =>
    spread(picturesOf(level), size),
  );
}

/** Actor 0 is the player, who wears the level's own sprite if it has one. */
export function spriteFor(level: Level, direction: Direction = 'right', actorIndex = 0): Bitmap {
  const own = actorIndex === 0 ? level.loadedArt?.sprite : undefined;
  if (own) {
    const frame = Math.min(level.art.sprite?.frames?.[direction] ?? 0, pictureCount(own) - 1);
    return tileBitmap(own, frame);
  }
  const size = level.kind === 'maze' ? level.rules.spriteSize : cellSize(level);
  return remembered(undefined, ['sprite', size, direction, actorIndex], () =>
    defaultSprite(size, direction, actorIndex),
  );
}
