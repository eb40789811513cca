import { inFile, InputError, messageOf } from '../../base/errors.ts';
import { MAX_VALUE } from '../../base/limits.ts';
import { packColour } from '../../graphics/bitmap.ts';
import { plainTiles } from '../../graphics/picture-tiles.ts';
import { sheetFor } from '../../graphics/sheet-for.ts';
import type { Size } from '../../graphics/sheet.ts';
import { paletteOf } from '../../graphics/vga-palette.ts';
import {
  type Art,
  type ArtFile,
  type LoadedArt,
  type Metatiles,
  type TilePictures,
  type WallTable,
} from '../../level/art.ts';
import { createGrid, valueCount } from '../../level/grid.ts';
import { commonRules, hasRule, withSupportedRules } from '../../level/kinds.ts';
import { createLevel, type Level } from '../../level/level.ts';
import { valueSetOf } from '../../level/value-set.ts';
import type { InputFile } from '../format.ts';
import {
  artKindOf,
  type OpenArt,
  openArtFile,
  openData,
  openerOf,
  type ReadBeside,
} from './art-file.ts';
import { pictureSizeOf } from './fit-art.ts';
import { loadSprite, loadTiles } from './load-pictures.ts';
import { drawMetatiles, hasNesPalettes } from './metatiles.ts';
import { readNumbers } from './number-table.ts';
import { paletteFromBytes, readPalette } from './read-palette.ts';

async function loadPalette(file: InputFile, { label, skip }: ArtFile, art: Art) {
  const bytes = (await openData(file))(label).subarray(skip);
  const { format } = art.tiles ?? art.sprite ?? {};
  return artKindOf(file.name) === 'source'
    ? paletteFromBytes(bytes, format)
    : readPalette(bytes, file.name, format);
}

/** Without pictures of the game's own, the blocks are made of the default tiles. */
async function loadMetatiles(file: InputFile, source: Metatiles, level: Level, own?: TilePictures) {
  const table = await readNumbers(file, source, own?.entries !== undefined);
  const tiles = own
    ? plainTiles(own, [own.width, own.height])
    : sheetFor(createLevel(createGrid(1, 1), level.kind), 'art');
  const isNes =
    own !== undefined && level.art.tiles?.format === 'nes' && hasNesPalettes(own.palette);
  return drawMetatiles(source, table, tiles, isNes);
}

async function loadWalls(file: InputFile, source: WallTable) {
  const { values } = await readNumbers(file, source);
  return valueSetOf(values.subarray(0, MAX_VALUE + 1).map((entry) => entry & (source.mask ?? -1)));
}

/**
 * Reads the art that a level names. Art that cannot be read gives a note, and the level keeps its
 * cells and the name, so that it is whole again when the file is back.
 */
export function loadArt<L extends Level>(level: L, readBeside: ReadBeside) {
  return loadArtFrom(level, openerOf(readBeside));
}

/** As `loadArt`. A caller that draws nothing may want `wallsOnly`. */
export async function loadArtFrom<L extends Level>(
  level: L,
  open: OpenArt,
  { wallsOnly = false } = {},
): Promise<{ level: L; notes: string[]; faults: string[] }> {
  const notes: string[] = [];
  const faults: string[] = [];
  async function tryLoading<Source extends ArtFile, Loaded>(
    source: Source | undefined,
    instead: string,
    load: (file: InputFile, source: Source) => Promise<Loaded>,
  ) {
    try {
      return source && (await load(await openArtFile(source.path, open), source));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      faults.push(messageOf(inFile(source!.path, error)));
      notes.push(`${faults.at(-1)}. Using ${instead}`);
      return undefined;
    }
  }

  const art: Art = wallsOnly ? { wallTable: level.art.wallTable } : level.art;
  const palette = Array.isArray(art.palette)
    ? paletteOf(art.palette.map(packColour))
    : await tryLoading(art.palette, 'the default palette', (file, at) =>
        loadPalette(file, at, art),
      );
  const opened = async (file: InputFile, size: Size) => ({
    file,
    data: await openData(file),
    size,
    palette,
    notes,
  });

  const values = art.metatiles ? MAX_VALUE + 1 : valueCount(level.grid);
  const tiles = await tryLoading(art.tiles, 'the default tiles', async (file, source) =>
    loadTiles(source, await opened(file, pictureSizeOf(level)), values),
  );
  const blocks = await tryLoading(art.metatiles, 'the default tiles', (file, source) =>
    loadMetatiles(file, source, level, tiles),
  );
  const loadedArt: LoadedArt = { tiles: art.metatiles ? blocks : tiles };
  if (hasRule(level, 'spriteSize')) {
    loadedArt.sprite = await tryLoading(art.sprite, 'the default sprite', async (file, source) =>
      loadSprite(source, await opened(file, commonRules(level).spriteSize)),
    );
  }
  if (hasRule(level, 'walls'))
    loadedArt.walls = await tryLoading(art.wallTable, 'the walls that the rules list', loadWalls);
  const ruled = withSupportedRules(level, { walls: loadedArt.walls });
  return { level: { ...ruled, loadedArt }, notes, faults };
}
