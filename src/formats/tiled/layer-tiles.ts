import { InputError } from '../../base/errors.ts';
import { type Rect, union } from '../../base/geometry.ts';
import { MAX_SIDE } from '../../base/limits.ts';
import { checkGridSize } from '../../level/grid.ts';
import { EMPTY, type MapCells } from '../empty-cells.ts';
import type { Inflate } from '../format.ts';
import { decodeChunks } from './decode-chunks.ts';
import type { MapLayer } from './map.ts';
import { TileSink } from './tile-sink.ts';

interface LayerTiles extends Rect, MapCells {
  flipped: number;
}

/** The chunks of the largest level, when none lines up with its edges. */
const MAX_CHUNK_CELLS = (MAX_SIDE + 128) ** 2;
const NO_TILES = 'it has no tiles, so an infinite map gives it no size';

function usedArea({ x, y, width, height, tiles }: LayerTiles): Rect | undefined {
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

/** In place, since no row moves past one that is still to move. */
function cropToUse(whole: LayerTiles): LayerTiles {
  const used = usedArea(whole);
  if (!used) throw new InputError(NO_TILES);
  const { x, y, width, height } = used;
  checkGridSize(width, height);
  for (let row = 0; row < height; row++) {
    const from = (y - whole.y + row) * whole.width + x - whole.x;
    whole.tiles.copyWithin(row * width, from, from + width);
  }
  return { ...whole, ...used, tiles: whole.tiles.subarray(0, width * height) };
}

/** What the chunks lie in. Tiled writes none that is empty, so it is little more than is in use. */
function spanOf(chunks: Rect[]): Rect | undefined {
  let span: Rect | undefined;
  let cells = 0;
  for (const chunk of chunks) {
    const { x, y, width, height } = chunk;
    checkGridSize(width, height);
    if ((x | 0) !== x || (y | 0) !== y) throw new InputError(`a chunk cannot lie at ${x}, ${y}`);
    span = union(span, chunk);
    cells += width * height;
  }
  if (cells > MAX_CHUNK_CELLS) throw new InputError(`it has over ${MAX_SIDE}x${MAX_SIDE} cells`);
  if (span && span.width * span.height > MAX_CHUNK_CELLS) checkGridSize(span.width, span.height);
  return span;
}

/** The layer's cells. Those of an infinite map are cropped to the ones in use. */
export async function layerTiles(
  layer: MapLayer,
  firstGid: number,
  infinite: boolean,
  inflate?: Inflate,
): Promise<LayerTiles> {
  const span = spanOf(layer.chunks);
  if (!span) throw new InputError(infinite ? NO_TILES : 'it has no data');
  const sink = new TileSink(span, firstGid);
  await decodeChunks(layer, sink, inflate);
  const { x, y, width, height } = span;
  const { tiles, flipped, isWide } = sink;
  const whole = { x, y, width, height, tiles, flipped, isWide };
  return infinite || layer.chunks.length > 1 ? cropToUse(whole) : whole;
}
