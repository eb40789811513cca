import { statSync } from 'node:fs';
import { dirname, relative } from 'node:path';
import { InputError } from '../base/errors.ts';
import { artKindOf, picturesAt } from '../formats/art/art-file.ts';
import { cellSizeFor } from '../formats/art/fit-art.ts';
import { pathBeside, withSlashes } from '../host/paths.ts';
import { type ArtFile, type Metatiles, type TileSource, withArt } from '../level/art.ts';
import type { Level } from '../level/level.ts';
import { withSizes } from '../level/refit.ts';
import type { ArtOptions } from './art-options.ts';

const isFile = (path: string) => statSync(path, { throwIfNoEntry: false })?.isFile();

/** FILE, FILE:LABEL, or a LABEL of IN's root source or of IN. Its path counts from IN's folder. */
function fileOf(option: string, text: string, input: string, root = input): ArtFile {
  const named = (path: string) => withSlashes(relative(dirname(input), path));
  if (isFile(text)) return { path: named(text) };
  const [, path, label] = /^(.+?):([^/\\]+)$/.exec(text) ?? [];
  if (path && isFile(path)) return { path: named(path), label };
  if (artKindOf(root) === 'source' && !/[/\\]/.test(text))
    return { path: named(root), label: text };
  throw new InputError(`${option} ${text} is no file. Name a table in source as FILE:LABEL`);
}

function needs(option: string, other: string): never {
  throw new InputError(`${option} needs ${other}`);
}

/** The level with the art that the options name, and the files that it may read for that. */
export function withNamedArt(level: Level, input: string, options: ArtOptions & { root?: string }) {
  const named: string[] = [];
  function file(option: string, text: string | undefined): ArtFile | undefined {
    const found = text === undefined ? undefined : fileOf(option, text, input, options.root);
    if (found) named.push(pathBeside(input, found.path));
    return found;
  }
  const own = file('--tile-art', options.tileArt);
  const tiles: TileSource | undefined = own ? { ...picturesAt(own.path), ...own } : level.art.tiles;
  const blocks: Metatiles | undefined =
    file('--metatiles', options.metatiles) ?? level.art.metatiles;
  const { tileFormat, mapEntries, metatileSize, metatileStride } = options;
  if (!tiles && (tileFormat ?? mapEntries))
    needs(tileFormat ? '--tile-format' : '--map-entries', '--tile-art');
  if (!blocks && (metatileSize ?? metatileStride))
    needs(metatileSize ? '--metatile-size' : '--metatile-stride', '--metatiles');
  const art = withArt(level.art, {
    tiles: tiles && {
      ...tiles,
      format: tileFormat ?? tiles.format,
      entries: mapEntries ?? tiles.entries,
    },
    metatiles: blocks && {
      ...blocks,
      size: metatileSize ?? blocks.size,
      stride: metatileStride ?? blocks.stride,
    },
    palette: file('--palette', options.palette) ?? level.art.palette,
    wallTable: file('--wall-table', options.wallTable) ?? level.art.wallTable,
  });
  const isOwn = options.metatiles !== undefined || options.wallTable !== undefined;
  const dressed: Level = { ...level, art, ...(isOwn && { tileSet: 'own' }) };
  const hasNewBlocks = options.metatiles ?? metatileSize;
  return {
    level: hasNewBlocks ? withSizes(dressed, { tileSize: cellSizeFor(dressed) }) : dressed,
    named,
  };
}
