import * as v from 'valibot';
import { InputError } from '../../base/errors.ts';
import { counted } from '../../base/words.ts';
import { withSupportedRules } from '../../level/kinds.ts';
import type { Level } from '../../level/level.ts';
import { MazeRulesSchema } from '../../level/maze-rules.ts';
import { levelFromTiles } from '../empty-cells.ts';
import type { InputFile, ReadOptions, ReadResult } from '../format.ts';
import { checkStatedSize, withStorageOptions } from '../sizes.ts';
import { quoted } from '../text.ts';
import { layerTiles } from './layer-tiles.ts';
import type { MapLayer, TiledMap } from './map.ts';
import { MAX_FIRST_GID } from './tile-sink.ts';

const LISTED_LAYERS = 12;

function listed(layers: MapLayer[]): string {
  const names = layers.slice(0, LISTED_LAYERS).map(({ path }) => quoted(path));
  return names.join(', ') + (layers.length > LISTED_LAYERS ? ', …' : '');
}

function chooseLayer({ layers }: TiledMap, wanted: string | undefined): MapLayer {
  if (layers.length === 0) throw new InputError('the map has no tile layer');
  if (wanted === undefined) return layers[0];
  const ways = [
    (layer: MapLayer) => layer.path === wanted,
    (layer: MapLayer) => layer.name === wanted,
    (layer: MapLayer) => layer.name.toLowerCase() === wanted.toLowerCase(),
  ];
  const found = ways.map((way) => layers.filter(way)).find(({ length }) => length > 0) ?? [];
  if (found.length === 1) return found[0];
  throw new InputError(
    found.length === 0
      ? `there is no tile layer ${quoted(wanted)}; there are ${listed(layers)}`
      : `${found.length} layers are called ${quoted(wanted)}: ${listed(found)}`,
  );
}

function notKept(map: TiledMap, layer: MapLayer, flipped: number): string[] {
  const others = map.layers.filter((each) => each !== layer);
  const losses = [
    flipped > 0 && `the flips and turns of ${counted(flipped, 'tile')}`,
    others.length > 0 &&
      `${counted(others.length, 'other tile layer')} (${listed(others)}); --layer chooses one`,
    map.otherLayers > 0 && counted(map.otherLayers, 'object or image layer'),
    map.hasProperties && 'custom properties',
    map.orientation !== 'orthogonal' && `the ${quoted(map.orientation)} orientation`,
  ];
  return losses.filter(Boolean).map((loss) => `a byte table cannot keep ${loss}`);
}

function withTileSize(level: Level, { tileSize }: TiledMap): Level {
  const fits = v.is(MazeRulesSchema.entries.tileSize, tileSize);
  return fits ? withSupportedRules(level, { tileSize }) : level;
}

/** One layer of a map as a level. A cell is the tile's id, counted on from the first tileset. */
export async function readMap(
  map: TiledMap,
  file: InputFile,
  options: ReadOptions,
): Promise<ReadResult> {
  const layer = chooseLayer(map, options.layer);
  const [first] = map.tilesets.toSorted((a, b) => a.firstGid - b.firstGid);
  const firstGid = first?.firstGid ?? 1;
  if (!Number.isInteger(firstGid) || firstGid < 1 || firstGid > MAX_FIRST_GID) {
    throw new InputError(`the firstgid of a tileset is a whole number from 1 to ${MAX_FIRST_GID}`);
  }
  const inLayer = (error: unknown): never => {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`layer ${quoted(layer.path)}: ${error.reason}`);
  };
  const cells = await layerTiles(layer, firstGid, map.infinite, options.inflate).catch(inLayer);
  const { x, y, width, height, flipped } = cells;
  checkStatedSize(cells, options);
  const filled = levelFromTiles(cells, options);
  const level = withStorageOptions(withTileSize(filled.level, map), options);
  const notes = [
    ...(map.infinite
      ? [`the infinite map is cropped to ${width}x${height} cells from ${x}, ${y}`]
      : []),
    ...filled.notes,
    ...notKept(map, layer, flipped),
  ];
  const hasArt = first?.image ?? first?.source;
  const art = hasArt ? await (await import('./tileset-art.ts')).artOf(file, first) : {};
  return { level: { ...level, art }, notes };
}
