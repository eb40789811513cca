import { fromBase64 } from '@exodus/bytes/base64.js';
import { InputError } from '../../level/errors.ts';
import { counted } from '../../level/numbers.ts';
import { EMPTY } from '../empty-byte.ts';
import type { Inflate } from '../format.ts';
import { quoted } from '../text.ts';
import type { Chunk, TileLayer } from './map.ts';
import { unpack } from './unpack.ts';

/** The top four bits of a gid flip and turn its tile. */
const ID_MASK = 0x0fffffff;
const BLOCK = 1 << 14;

/** Turns the gids of one chunk into tiles as they arrive, so that they are never all in memory. */
class TileSink {
  flipped = 0;
  private count = 0;
  private blockBytes = 0;

  constructor(
    private readonly chunk: Chunk,
    private readonly firstGid: number,
    private readonly block: Uint32Array,
    private readonly tiles: Uint16Array,
  ) {}

  get byteLength(): number {
    return this.tiles.length * 4;
  }

  private get size(): string {
    return `${this.chunk.width}x${this.chunk.height}`;
  }

  private place(index: number): string {
    const { x, y, width } = this.chunk;
    return `column ${x + (index % width)}, row ${y + Math.floor(index / width)}`;
  }

  addGids(gids: Uint32Array): void {
    const { tiles, firstGid, count } = this;
    if (count + gids.length > tiles.length) {
      throw new InputError(`it holds more cells than its size of ${this.size}`);
    }
    let flipped = 0;
    for (let index = 0; index < gids.length; index++) {
      const gid = gids[index] & ID_MASK;
      const id = gid - firstGid;
      if (gid !== 0 && id >>> 8 !== 0) {
        const fault = id < 0 ? 'belongs to no tileset' : `has id ${id}, which does not fit a byte`;
        throw new InputError(`the tile at ${this.place(count + index)} ${fault}`);
      }
      if (gids[index] >>> 28 !== 0 && gid !== 0) flipped++;
      tiles[count + index] = gid === 0 ? EMPTY : id;
    }
    this.count += gids.length;
    this.flipped += flipped;
  }

  /** Little-endian gids, cut anywhere. */
  addBytes(bytes: Uint8Array): void {
    const block = new Uint8Array(this.block.buffer);
    for (let at = 0; at < bytes.length;) {
      const piece = bytes.subarray(at, at + block.length - this.blockBytes);
      block.set(piece, this.blockBytes);
      at += piece.length;
      this.blockBytes = (this.blockBytes + piece.length) % block.length;
      if (this.blockBytes === 0) this.addGids(this.block);
    }
  }

  addCsv(text: string): void {
    for (let at = 0; at < text.length;) at = this.addCsvBlock(text, at);
  }

  private addCsvBlock(text: string, at: number): number {
    const { block } = this;
    let filled = 0;
    let gid = 0;
    let digits = 0;
    let ended = false;
    for (; at < text.length && filled < block.length; at++) {
      const code = text.charCodeAt(at);
      if (code >= 0x30 && code <= 0x39 && !ended && gid <= 429496729) {
        gid = gid * 10 + (code - 0x30);
        digits++;
      } else if (code === 0x2c && digits > 0 && gid <= 0xffffffff) {
        block[filled++] = gid;
        gid = digits = 0;
        ended = false;
      } else if (code <= 0x20) {
        ended = digits > 0;
      } else {
        const found = quoted(text.slice(Math.max(0, at - digits), at + 1).trim());
        throw new InputError(`${found} at ${this.place(this.count + filled)} is not a tile id`);
      }
    }
    if (digits > 0) block[filled++] = Math.min(gid, 0xffffffff);
    this.addGids(block.subarray(0, filled));
    return at;
  }

  finish(): void {
    this.addGids(this.block.subarray(0, this.blockBytes >> 2));
    if (this.count === this.tiles.length && this.blockBytes % 4 === 0) return;
    throw new InputError(`it holds ${counted(this.count, 'cell')}, but its size is ${this.size}`);
  }
}

async function addBase64(
  sink: TileSink,
  data: string,
  compression: string,
  inflate?: Inflate,
): Promise<void> {
  const decode = (text: string) => {
    try {
      return fromBase64(text) as Uint8Array<ArrayBuffer>;
    } catch {
      throw new InputError('its base64 data is damaged');
    }
  };
  let text = data.trim();
  if ([' ', '\n', '\r', '\t'].some((space) => text.includes(space)))
    text = text.replace(/\s+/g, '');
  if (compression) return unpack(decode(text), compression, sink, inflate);
  for (let at = 0; at < text.length; at += BLOCK * 4) {
    sink.addBytes(decode(text.slice(at, at + BLOCK * 4)));
  }
}

export function cellCount(chunks: Chunk[]): number {
  return chunks.reduce((sum, { width, height }) => sum + width * height, 0);
}

/** The tiles of each chunk of the layer, and how many of them were flipped. */
export async function decodeChunks(
  { chunks, encoding, compression }: TileLayer,
  firstGid: number,
  inflate?: Inflate,
) {
  if (!['', 'csv', 'base64'].includes(encoding)) {
    throw new InputError(`the encoding ${quoted(encoding)} is not csv or base64`);
  }
  const block = new Uint32Array(BLOCK);
  // One allocation, as an infinite map has thousands of chunks.
  const all = new Uint16Array(cellCount(chunks));
  let taken = 0;
  const decoded = [];
  for (const chunk of chunks) {
    const { x, y, width, height, data } = chunk;
    const tiles = all.subarray(taken, (taken += width * height));
    const sink = new TileSink(chunk, firstGid, block, tiles);
    if (typeof data !== 'string') sink.addGids(data);
    else if (encoding === 'csv') sink.addCsv(data);
    else if (encoding === 'base64') await addBase64(sink, data, compression, inflate);
    sink.finish();
    decoded.push({ x, y, width, height, tiles, flipped: sink.flipped });
  }
  return decoded;
}
