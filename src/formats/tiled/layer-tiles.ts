import { InputError } from '../../level/errors.ts';
import { type Rect, union } from '../../level/geometry.ts';
import { checkGridSize } from '../../level/grid.ts';
import { MAX_SIDE } from '../../level/limits.ts';
import { EMPTY } from '../empty-byte.ts';
import type { Inflate } from '../format.ts';
import { cellCount, decodeChunks } from './decode-chunks.ts';
import type { TileLayer } from './map.ts';

interface LayerTiles extends Rect {
  tiles: Uint16Array;
  flipped: number;
}

/** The chunks of the largest level, when none lines up with its edges. */
const MAX_CHUNK_CELLS = (MAX_SIDE + 128) ** 2;

function usedArea({ x, y, width, height, tiles }: LayerTiles): Rect | undefined {
  if (!tiles.includes(EMPTY)) return { x, y, width, height };
  let used: Rect | undefined;
  for (let row = 0; row < height; row++) {
    let [first, last] = [0, width - 1];
    while (first < width && tiles[row * width + first] === EMPTY) first++;
    if (first === width) continue;
    while (tiles[row * width + last] === EMPTY) last--;
    used = union(used, { x: x + first, y: y + row, width: last - first + 1, height: 1 });
  }
  return used;
}

function cropToUse(chunks: LayerTiles[]): LayerTiles {
  const parts = chunks.flatMap((chunk) => {
    const used = usedArea(chunk);
    return used ? { chunk, used } : [];
  });
  const area = parts.reduce<Rect | undefined>((all, { used }) => union(all, used), undefined);
  if (!area) throw new InputError('it has no tiles, so an infinite map gives it no size');
  checkGridSize(area.width, area.height);
  const tiles = new Uint16Array(area.width * area.height).fill(EMPTY);
  for (const { chunk, used } of parts) {
    for (let y = used.y; y < used.y + used.height; y++) {
      const from = (y - chunk.y) * chunk.width + used.x - chunk.x;
      const to = (y - area.y) * area.width + used.x - area.x;
      for (let x = 0; x < used.width; x++) tiles[to + x] = chunk.tiles[from + x];
    }
  }
  return { ...area, tiles, flipped: chunks.reduce((sum, { flipped }) => sum + flipped, 0) };
}

/** The layer's cells. Those of an infinite map are cropped to the ones in use. */
export async function layerTiles(
  layer: TileLayer,
  firstGid: number,
  infinite: boolean,
  inflate?: Inflate,
) {
  for (const { x, y, width, height } of layer.chunks) {
    checkGridSize(width, height);
    if ((x | 0) !== x || (y | 0) !== y) throw new InputError(`a chunk cannot lie at ${x}, ${y}`);
  }
  const total = cellCount(layer.chunks);
  if (total > MAX_CHUNK_CELLS) throw new InputError(`it has over ${MAX_SIDE}x${MAX_SIDE} cells`);
  if (total === 0 && !infinite) throw new InputError('it has no data');
  const chunks = await decodeChunks(layer, firstGid, inflate);
  return infinite || chunks.length > 1 ? cropToUse(chunks) : chunks[0];
}
