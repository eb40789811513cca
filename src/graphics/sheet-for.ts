import type { TilePictures } from '../level/art.ts';
import { commonRules, moverNames } from '../level/kinds.ts';
import { cellSize, type Kind, type Level } from '../level/level.ts';
import type { Direction } from '../level/maze-rules.ts';
import { tileSetOf } from '../level/tile-set.ts';
import type { Bitmap } from './bitmap.ts';
import { blockTiles } from './block-tiles.ts';
import { hexTiles, solidTiles, zoomForHex } from './hex-tiles.ts';
import { mazeTiles } from './maze-tiles.ts';
import { plainTiles, tilesOrDigits } from './picture-tiles.ts';
import { mazeByRole, type Meanings, playfieldByRole } from './role-tiles.ts';
import { pictureCount, type Size, tileBitmap, zoomed } from './sheet.ts';
import { defaultSprite } from './sprites.ts';
import type { TileSheet } from './tile-sheet.ts';

export const VIEWS = ['art', 'hex', 'solid'] as const;
export type View = (typeof VIEWS)[number];

/** In screen pixels. Digits in a smaller cell cannot be read, and are not worth drawing. */
const LEAST_HEX_SIDE = 5;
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

/** How each kind is drawn where the level has no pictures of its own. */
interface DefaultArt {
  /** For the default tile set. */
  tiles(size: Size, doors: number[]): TilePictures;
  /** For any other. */
  byRole(size: Size, meanings: Meanings, joined: boolean): TileSheet;
}

const KIND_ART: Record<Kind, DefaultArt> = {
  maze: { tiles: mazeTiles, byRole: mazeByRole },
  playfield: { tiles: blockTiles, byRole: playfieldByRole },
};

/** Where probes read the pictures, painting must not change which pictures those are. */
function hasDefaultPictures(level: Level): boolean {
  return commonRules(level).readsPixels ? level.tileSet !== 'own' : tileSetOf(level).isDefault;
}

function meaningsOf(level: Level): Meanings {
  const { walls, pickups, empty, pellet } = tileSetOf(level);
  const { tiles } = level;
  const doors = Object.keys(tiles).filter((value) => tiles[value].picture === 'door');
  return { walls, pickups, empty, pellet, doors: doors.map(Number) };
}

function sheetOf(level: Level, purpose: unknown, make: (meanings: Meanings) => TileSheet) {
  const meanings = meaningsOf(level);
  const { walls, empty, pellet, doors } = meanings;
  const rules = commonRules(level);
  const roles = [level.kind, rules.walls, rules.pickups];
  const values = [walls.length, roles, level.wallPieces, tileSetOf(level).isDefault, empty, pellet];
  const pictures = [rules.cellSize, doors, hasDefaultPictures(level), rules.readsPixels];
  return remembered(level.loadedArt?.tiles, [purpose, values, pictures], () => make(meanings));
}

/** The level's own pictures or the default ones. Undefined if it is drawn by role. */
function picturesOf(level: Level, { doors }: Meanings): TilePictures | undefined {
  if (level.loadedArt?.tiles || !hasDefaultPictures(level)) return level.loadedArt?.tiles;
  return KIND_ART[level.kind].tiles(cellSize(level), doors);
}

/** Probes that read pixels find one picture for each value, so under them walls do not join. */
function sheetByRole(level: Level, meanings: Meanings): TileSheet {
  return KIND_ART[level.kind].byRole(cellSize(level), meanings, !commonRules(level).readsPixels);
}

/** A tile too large to draw at `scale` is drawn at a half of it or a third, and so stays sharp. */
function hexZoom(size: Size, scale: number): number {
  const isWhole = size.every((side) => Number.isInteger(side * scale));
  if (scale > 1 && isWhole && scale * Math.max(...size) <= MAX_HEX_SIDE) return scale;
  return Math.floor(scale / Math.ceil((scale * Math.max(...size)) / MAX_HEX_SIDE));
}

/**
 * The tiles that show a level, perhaps at a finer resolution than its cells. Hex digits are
 * sharpest when `scale` is the screen pixels for each level pixel.
 */
export function sheetFor(level: Level, view: View, scale = 2): TileSheet {
  const size = cellSize(level);
  const isTooFar = view === 'hex' && scale < 1 && scale * Math.min(...size) < LEAST_HEX_SIDE;
  if (view === 'solid' || isTooFar)
    return sheetOf(level, 'solid', (meanings) => solidTiles(size, meanings));
  if (view === 'hex') {
    const zoom = hexZoom(size, scale);
    return sheetOf(level, [view, zoom], (meanings) =>
      hexTiles(zoomed(size, Math.max(zoom, zoomForHex(size, meanings))), meanings),
    );
  }
  return sheetOf(level, view, (meanings) => {
    const pictures = picturesOf(level, meanings);
    return pictures ? tilesOrDigits(pictures, meanings) : sheetByRole(level, meanings);
  });
}

/** What the game draws: tiles of exactly the cell's size, with no hex digits among them. */
export function gameSheet(level: Level): TileSheet {
  return sheetOf(level, 'game', (meanings) => {
    const pictures = picturesOf(level, meanings);
    return pictures ? plainTiles(pictures, cellSize(level)) : sheetByRole(level, meanings);
  });
}

/** Actor 0 is the player, who wears the level's own sprite if it has one. */
export function spriteFor(level: Level, direction: Direction = 'right', actorIndex = 0): Bitmap {
  const own = actorIndex === 0 ? level.loadedArt?.sprite : undefined;
  if (own) {
    const frame = Math.min(level.art.sprite?.frames?.[direction] ?? 0, pictureCount(own) - 1);
    return tileBitmap(own, frame);
  }
  const size = commonRules(level).spriteSize;
  const eats = /pac/i.test(moverNames(level)[0]);
  return remembered(undefined, ['sprite', size, direction, actorIndex, eats], () =>
    defaultSprite(size, direction, actorIndex, eats),
  );
}
