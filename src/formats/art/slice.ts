import { encode } from 'fast-png';
import { joinBytes } from '../../base/bytes.ts';
import { InputError } from '../../base/errors.ts';
import type { Point } from '../../base/geometry.ts';
import { mixHash } from '../../base/numbers.ts';
import { channelsOf, opaque } from '../../graphics/palette.ts';
import { pictureCount, pixelsOf, type Size } from '../../graphics/sheet.ts';
import type { Sheet, TilePictures } from '../../level/art.ts';
import { countBytes, createGrid, type Grid } from '../../level/grid.ts';
import { withSupportedRules } from '../../level/kinds.ts';
import { createLevel, type Kind, type Level } from '../../level/level.ts';
import { type Proposal, proposalOf, withProposal } from '../../level/propose/proposal.ts';
import type { Role } from '../../level/tile-set.ts';
import { findOrigin } from './find-origin.ts';
import { findZoom, shrink } from './find-zoom.ts';
import { guessRoles, withGuessedRoles } from './guess-roles.ts';
import { cutPictures } from './png-pictures.ts';
import type { Image } from './read-png.ts';

/** Whatever is left out is worked out from the picture. Pixels are the game's, before any zoom. */
export interface SliceOptions {
  tileSize: Size;
  zoom?: number;
  origin?: Point;
  /** In cells. */
  width?: number;
  height?: number;
  kind?: Kind;
}

export interface Sliced {
  /** It names no art yet, since the sheet is in no file. */
  level: Level;
  tiles: Sheet;
  zoom: number;
  origin: Point;
  notes: string[];
}

const BYTE_ORDER: Role[] = ['open', 'wall', 'pickup'];
const SHEET_COLUMNS = 16;

function emptyGrid(image: Image, origin: Point, { tileSize, width, height }: SliceOptions): Grid {
  const columns = Math.floor((image.width - origin.x) / tileSize[0]);
  const rows = Math.floor((image.height - origin.y) / tileSize[1]);
  if (Math.min(origin.x, origin.y) < 0 || columns < (width ?? 1) || rows < (height ?? 1)) {
    const tiles = `${width ?? 1}x${height ?? 1} tiles of ${tileSize.join('x')}`;
    const pixels = `${image.width}x${image.height} pixels`;
    throw new InputError(`${tiles} from ${origin.x},${origin.y} do not fit in its ${pixels}`);
  }
  return createGrid(width ?? columns, height ?? rows);
}

/** Numbers the cells by their pictures, and returns where each picture first appears. */
function numberTiles(image: Image, grid: Grid, origin: Point, [width, height]: Size): Point[] {
  const corners: Point[] = [];
  const tilesByHash = new Map<number, number[]>();
  const offsets = Int32Array.from(
    { length: width * height },
    (_, at) => Math.floor(at / width) * image.width + (at % width),
  );
  const { pixels } = image;
  const startOf = ({ x, y }: Point) => y * image.width + x;
  function isSame(start: number, other: number): boolean {
    let at = 0;
    while (at < offsets.length && pixels[start + offsets[at]] === pixels[other + offsets[at]]) at++;
    return at === offsets.length;
  }
  for (let cell = 0; cell < grid.cells.length; cell++) {
    const x = origin.x + (cell % grid.width) * width;
    const y = origin.y + Math.floor(cell / grid.width) * height;
    const start = startOf({ x, y });
    let hash = 1;
    for (let at = 0; at < offsets.length; at++) hash = mixHash(hash, pixels[start + offsets[at]]);
    const alike = tilesByHash.get(hash) ?? [];
    let tile = alike.find((known) => isSame(start, startOf(corners[known])));
    if (tile === undefined) tilesByHash.set(hash, [...alike, (tile = corners.push({ x, y }) - 1)]);
    if (tile > 255) {
      throw new InputError(
        `cut into ${width}x${height} from ${origin.x},${origin.y} it has over 256 different tiles. ` +
          'Check the tile size, origin and zoom, and that the picture was not smoothed',
      );
    }
    grid.cells[cell] = tile;
  }
  return corners;
}

/** Cuts a screenshot or a mock-up into its different tiles, and a level that is drawn with them. */
export function slicePicture(picture: Image, options: SliceOptions): Sliced {
  const { tileSize } = options;
  const zoom = options.zoom ?? findZoom(picture, tileSize);
  const image = shrink(picture, zoom);
  const origin = options.origin ?? findOrigin(image, tileSize);
  const grid = emptyGrid(image, origin, options);
  const corners = numberTiles(image, grid, origin, tileSize);
  const { sheet, notes } = cutPictures(image, corners, tileSize);
  const roles = guessRoles(sheet, countBytes(grid));

  const rank = (tile: number) => BYTE_ORDER.indexOf(roles[tile]);
  const order = [...roles.keys()].sort((a, b) => rank(a) - rank(b));
  const byteOf = [...roles.keys()].map((tile) => order.indexOf(tile));
  grid.cells.forEach((tile, cell) => (grid.cells[cell] = byteOf[tile]));
  const pixels = joinBytes(order.map((tile) => pixelsOf(sheet, tile)));
  const tiles = { ...sheet, pixels, palette: opaque(sheet.palette), bytes: [...order.keys()] };

  const bare: Level = { ...createLevel(grid, options.kind), loadedArt: { tiles } };
  return {
    level: withProposal(...placedWithRoles(bare, tiles, origin)),
    tiles,
    zoom,
    origin,
    notes,
  };
}

/** The level where it lies on the screen, and the roles that its pictures suggest. */
function placedWithRoles(level: Level, tiles: TilePictures, { x, y }: Point): [Level, Proposal] {
  const tileSize: [number, number] = [tiles.width, tiles.height];
  const guessed = level.kind === 'maze' ? withGuessedRoles(level, tiles) : level;
  const marked = withSupportedRules(guessed, { origin: [x, y] });
  return [marked, { ...proposalOf(marked), isDefault: false, tileSize }];
}

/** The level, once its sheet is at `path`. */
export function linkSheet({ level, tiles }: Sliced, path: string): Level {
  return { ...level, art: { tiles: { path, size: [tiles.width, tiles.height] } } };
}

/** Sixteen tiles a row, so that a tile's row and column are the digits of its byte. */
export function sheetToPng(sheet: Sheet): Uint8Array {
  const count = pictureCount(sheet);
  const width = Math.min(count, SHEET_COLUMNS) * sheet.width;
  const height = Math.ceil(count / SHEET_COLUMNS) * sheet.height;
  const data = new Uint8Array(width * height);
  for (let line = 0; line < count * sheet.height; line++) {
    const tile = Math.floor(line / sheet.height);
    const y = Math.floor(tile / SHEET_COLUMNS) * sheet.height + (line % sheet.height);
    const pixels = sheet.pixels.subarray(line * sheet.width, (line + 1) * sheet.width);
    data.set(pixels, y * width + (tile % SHEET_COLUMNS) * sheet.width);
  }
  const palette = Array.from(sheet.palette, (colour) => channelsOf(colour).slice(0, 3));
  return encode({ width, height, data, channels: 1, palette });
}
