/** A block of a layer as the file has it. Only the layer that is asked for is ever decoded. */
export interface Chunk {
  x: number;
  y: number;
  width: number;
  height: number;
  /** Text in the layer's encoding, or the ids of `<tile>` elements. */
  data: string | Int32Array;
}

export interface MapLayer {
  name: string;
  /** The names of its groups and its own, with slashes between. */
  path: string;
  encoding: string;
  compression: string;
  chunks: Chunk[];
}

export interface Tileset {
  firstGid: number;
  /** The file that holds it, if the map does not. */
  source?: string;
  image?: string;
  /** The colour of the image that is clear, in hex with or without a #. */
  transparent?: string;
  tileSize: [number, number];
  margin: number;
  spacing: number;
}

/** What TMX and TMJ have in common, and a level has any use for. */
export interface TiledMap {
  orientation: string;
  infinite: boolean;
  tileSize: [number, number];
  tilesets: Tileset[];
  layers: MapLayer[];
  /** Object and image layers. */
  otherLayers: number;
  hasProperties: boolean;
}

/** Tiled gives the same names to XML attributes and JSON keys. */
export type Fields = Record<string, unknown>;

export const MAX_GROUP_DEPTH = 100;

export function numberOf(value: unknown, absent = 0): number {
  if (value === undefined) return absent;
  return typeof value === 'string' || typeof value === 'number' ? Number(value) : NaN;
}

export function textOf(value: unknown): string {
  return typeof value === 'string' ? value : '';
}

export function mapFrom(fields: Fields): TiledMap {
  return {
    orientation: textOf(fields.orientation) || 'orthogonal',
    infinite: fields.infinite === true || numberOf(fields.infinite) === 1,
    tileSize: [numberOf(fields.tilewidth), numberOf(fields.tileheight)],
    tilesets: [],
    layers: [],
    otherLayers: 0,
    hasProperties: false,
  };
}

export function tilesetFrom(fields: Fields): Tileset {
  return {
    firstGid: numberOf(fields.firstgid, 1),
    source: textOf(fields.source) || undefined,
    image: textOf(fields.image) || undefined,
    transparent: textOf(fields.transparentcolor) || undefined,
    tileSize: [numberOf(fields.tilewidth), numberOf(fields.tileheight)],
    margin: numberOf(fields.margin),
    spacing: numberOf(fields.spacing),
  };
}

export function layerFrom(fields: Fields, groups: string[]): MapLayer {
  const name = textOf(fields.name);
  return { name, path: [...groups, name].join('/'), encoding: '', compression: '', chunks: [] };
}

export function chunkFrom({ x, y, width, height }: Fields, data: Chunk['data']): Chunk {
  return { x: numberOf(x), y: numberOf(y), width: numberOf(width), height: numberOf(height), data };
}
