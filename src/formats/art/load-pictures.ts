import { joinBytes } from '../../base/bytes.ts';
import { packColour } from '../../graphics/bitmap.ts';
import { opaque } from '../../graphics/palette.ts';
import { pictureCount, type Size } from '../../graphics/sheet.ts';
import {
  MOST_ART_PIXELS,
  type Pictures,
  type Sheet,
  type SpriteSource,
  type TilePictures,
  type TileSource,
} from '../../level/art.ts';
import type { InputFile } from '../format.ts';
import type { TableBytes } from '../source/table-bytes.ts';
import { artKindOf } from './art-file.ts';
import { cornersIn, cutPictures } from './png-pictures.ts';
import { rawPictures } from './raw-pictures.ts';
import { readPng } from './read-png.ts';

/** Other formats of picture, which would look like noise if they were read as raw pixels. */
const OTHER_PICTURES = /\.(bmp|gif|jpe?g|webp|pcx|tga|svg|ase|aseprite)$/i;

export interface Loading {
  file: InputFile;
  data: TableBytes;
  /** From the rules. */
  size: Size;
  palette: Uint32Array | undefined;
  notes: string[];
}

function loadPictures(source: Pictures, loading: Loading, from: number, most: number) {
  const { file, palette, notes } = loading;
  const { format = 'vga', skip = 0, columns = 1, margin = 0, spacing = 0 } = source;
  const size = source.size ?? loading.size;
  const limit = Math.min(most, Math.floor(MOST_ART_PIXELS / (size[0] * size[1])));
  if (artKindOf(file.name) === 'png' || OTHER_PICTURES.test(file.name)) {
    const image = readPng(file.bytes);
    const corners = cornersIn(image, { size, margin, spacing }, from, limit);
    const cut = cutPictures(image, corners, size, palette);
    notes.push(...cut.notes.map((note) => `${file.name}: ${note}`));
    return cut.sheet;
  }
  // Games give each picture a label and count on from the first, so a run of labels is one sheet.
  const bytes = loading.data(source.label, most > 1).subarray(skip);
  const sheet = rawPictures(bytes, { format, size, columns }, from, limit);
  return { ...sheet, palette: palette ?? sheet.palette };
}

/** The pictures of the first so many `values`. */
export function loadTiles(source: TileSource, loading: Loading, values: number): TilePictures {
  const { firstByte = 0, count = values, labels = {}, format, size } = source;
  const first = Math.max(firstByte, 0);
  const sheets: Sheet[] = [];
  const bytes: number[] = [];
  const apart = artKindOf(source.path) === 'source' ? Object.entries(labels) : [];
  if (source.label !== undefined || apart.length === 0) {
    sheets.push(
      loadPictures(
        source,
        loading,
        first - firstByte,
        Math.min(count, Math.max(1, values - first)),
      ),
    );
    for (let index = 0; index < pictureCount(sheets[0]); index++) bytes.push(first + index);
  }
  for (const [byte, label] of apart) {
    sheets.push(loadPictures({ path: source.path, label, format, size }, loading, 0, 1));
    bytes.push(Number(byte));
  }
  const pixels = joinBytes(sheets.map((sheet) => sheet.pixels));
  const clear = source.transparent && packColour(source.transparent);
  const palette = opaque(sheets[0].palette.map((colour) => (colour === clear ? 0 : colour)));
  return { ...sheets[0], pixels, palette, bytes, entries: source.entries };
}

export function loadSprite(source: SpriteSource, loading: Loading): Sheet {
  const sheet = loadPictures(source, loading, 0, 256);
  const hasAlpha = sheet.pixels.some((index) => sheet.palette[index] >>> 24 === 0);
  const clear = source.transparent ?? (hasAlpha ? undefined : 0);
  return clear === undefined ? sheet : { ...sheet, palette: sheet.palette.with(clear, 0) };
}
