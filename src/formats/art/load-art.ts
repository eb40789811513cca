import { packColour } from '../../graphics/bitmap.ts';
import { opaque } from '../../graphics/palette.ts';
import { pictureCount, type Size } from '../../graphics/sheet.ts';
import { paletteOf } from '../../graphics/vga-palette.ts';
import type {
  LoadedArt,
  Pictures,
  Sheet,
  SpriteSource,
  TilePictures,
  TileSource,
} from '../../level/art.ts';
import { inFile, InputError, messageOf } from '../../level/errors.ts';
import { cellSize, type Level } from '../../level/level.ts';
import type { InputFile } from '../format.ts';
import type { TableBytes } from '../source/table-bytes.ts';
import { artKindOf, openArtFile, openData, type ReadBeside } from './art-file.ts';
import { joinBytes } from './png-chunks.ts';
import { cornersIn, cutPictures } from './png-pictures.ts';
import { rawPictures } from './raw-pictures.ts';
import { paletteFromTriples, readPalette } from './read-palette.ts';
import { readPng } from './read-png.ts';

/** As many as 256 of the largest tiles have. Pictures past this are not loaded. */
const MOST_PIXELS = 256 * 64 * 64;
/** Other formats of picture, which would look like noise if they were read as raw pixels. */
const OTHER_PICTURES = /\.(bmp|gif|jpe?g|webp|pcx|tga|svg|ase|aseprite)$/i;

interface Loading {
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
  const limit = Math.min(most, Math.floor(MOST_PIXELS / (size[0] * size[1])));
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

function loadTiles(source: TileSource, loading: Loading): TilePictures {
  const { firstByte = 0, count = 256, labels = {}, format, size } = source;
  const first = Math.max(firstByte, 0);
  const sheets: Sheet[] = [];
  const bytes: number[] = [];
  const apart = artKindOf(source.path) === 'source' ? Object.entries(labels) : [];
  if (source.label !== undefined || apart.length === 0) {
    sheets.push(loadPictures(source, loading, first - firstByte, Math.min(count, 256 - first)));
    for (let index = 0; index < pictureCount(sheets[0]); index++) bytes.push(first + index);
  }
  for (const [byte, label] of apart) {
    sheets.push(loadPictures({ path: source.path, label, format, size }, loading, 0, 1));
    bytes.push(Number(byte));
  }
  const pixels = joinBytes(sheets.map((sheet) => sheet.pixels));
  return { ...sheets[0], pixels, palette: opaque(sheets[0].palette), bytes };
}

function loadSprite(source: SpriteSource, loading: Loading): Sheet {
  const sheet = loadPictures(source, loading, 0, 256);
  const hasAlpha = sheet.pixels.some((index) => sheet.palette[index] >>> 24 === 0);
  const clear = source.transparent ?? (hasAlpha ? undefined : 0);
  return clear === undefined ? sheet : { ...sheet, palette: sheet.palette.with(clear, 0) };
}

async function loadPalette(file: InputFile, label?: string, skip = 0): Promise<Uint32Array> {
  const bytes = (await openData(file))(label).subarray(skip);
  return artKindOf(file.name) === 'source'
    ? paletteFromTriples(bytes)
    : readPalette(bytes, file.name);
}

/**
 * Reads the art that a level names. Art that cannot be read gives a note, and the level keeps its
 * cells and the name, so that it is whole again when the file is back.
 */
export async function loadArt<L extends Level>(
  level: L,
  readBeside: ReadBeside,
): Promise<{ level: L; notes: string[] }> {
  const notes: string[] = [];
  async function attempt<T>(path: string, fallback: string, load: (file: InputFile) => Promise<T>) {
    try {
      return await load(await openArtFile(path, readBeside));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      notes.push(`${messageOf(inFile(path, error))}. Using the default ${fallback}`);
      return undefined;
    }
  }

  const { tiles, sprite, palette: colours } = level.art;
  const palette = Array.isArray(colours)
    ? paletteOf(colours.map(packColour))
    : colours &&
      (await attempt(colours.path, 'palette', (file) =>
        loadPalette(file, colours.label, colours.skip),
      ));
  const loadedArt: LoadedArt = {};
  if (tiles) {
    loadedArt.tiles = await attempt(tiles.path, 'tiles', async (file) =>
      loadTiles(tiles, { file, data: await openData(file), size: cellSize(level), palette, notes }),
    );
  }
  if (sprite && level.kind === 'maze') {
    const size = level.rules.spriteSize;
    loadedArt.sprite = await attempt(sprite.path, 'sprite', async (file) =>
      loadSprite(sprite, { file, data: await openData(file), size, palette, notes }),
    );
  }
  return { level: { ...level, loadedArt }, notes };
}
