import crc32 from 'crc-32';
import { dataViewOf, joinBytes } from '../../base/bytes.ts';
import { channelsOf } from '../../graphics/palette.ts';
import type { Raster } from '../../graphics/raster.ts';
import { CHUNK_FRAME, chunksOf, isPng, PNG_SIGNATURE } from './png-chunks.ts';

type Bytes = Uint8Array<ArrayBuffer>;

/** Packs blocks into one zlib stream. Node and browsers each have a fast one of their own. */
export type Deflate = (blocks: Iterable<Bytes>) => Promise<Uint8Array[]>;

const COLOUR_TYPE = { indexed: 3, withAlpha: 6 };
const FILTER_UP = 2;
const BLOCK_BYTES = 1 << 20;

/** The text chunk that tells a picture of a level from art that somebody drew. */
const RENDERED = new TextEncoder().encode('Software\0tileprobe render');

export function isRendered(png: Uint8Array): boolean {
  if (!isPng(png)) return false;
  try {
    const [, second] = chunksOf(png);
    return second?.type === 'tEXt' && String(second.data) === String(RENDERED);
  } catch {
    return false;
  }
}

function chunk(type: string, data: ArrayLike<number>): Uint8Array {
  const bytes = new Uint8Array(data.length + CHUNK_FRAME);
  const end = bytes.length - 4;
  dataViewOf(bytes).setUint32(0, data.length);
  bytes.set(new TextEncoder().encode(type), 4);
  bytes.set(data, 8);
  dataViewOf(bytes).setInt32(end, crc32.buf(bytes.subarray(4, end)));
  return bytes;
}

/** Each line after its filter byte. A repeated line is all zeros: no change from the one above. */
function* blocksOf({ width, height, pixelBits, lines }: Raster): Iterable<Bytes> {
  const lineBytes = 1 + Math.ceil((width * pixelBits) / 8);
  const size = lineBytes * Math.min(height, Math.ceil(BLOCK_BYTES / lineBytes));
  let block = new Uint8Array(size);
  let at = 0;
  for (const line of lines) {
    if (at === size) {
      yield block;
      [block, at] = [new Uint8Array(size), 0];
    }
    if (line === 'again') block[at] = FILTER_UP;
    else block.set(line, at + 1);
    at += lineBytes;
  }
  yield block.subarray(0, at);
}

/** fast-png needs the whole picture in memory, and packs it in JavaScript, several times slower. */
export async function writePng(
  raster: Raster,
  deflate: Deflate,
  { rendered = false } = {},
): Promise<Uint8Array> {
  const { width, height, pixelBits, palette } = raster;
  const header = new Uint8Array(13);
  dataViewOf(header).setUint32(0, width);
  dataViewOf(header).setUint32(4, height);
  header.set(palette ? [pixelBits, COLOUR_TYPE.indexed] : [8, COLOUR_TYPE.withAlpha], 8);
  const colours = palette?.flatMap((colour) => channelsOf(colour).slice(0, 3));
  return joinBytes([
    PNG_SIGNATURE,
    chunk('IHDR', header),
    ...(rendered ? [chunk('tEXt', RENDERED)] : []),
    ...(colours ? [chunk('PLTE', colours)] : []),
    ...(await deflate(blocksOf(raster))).map((part) => chunk('IDAT', part)),
    chunk('IEND', []),
  ]);
}
