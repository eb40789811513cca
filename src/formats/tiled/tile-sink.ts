import { InputError } from '../../base/errors.ts';
import type { Rect } from '../../base/geometry.ts';
import { MAX_VALUE } from '../../base/limits.ts';
import { counted } from '../../base/words.ts';
import { EMPTY, type MapTiles } from '../empty-cells.ts';

/** The top four bits of a gid flip and turn its tile. */
const ID_MASK = 0x0fffffff;
/** The last that leaves room for a tile of each value. */
export const MAX_FIRST_GID = ID_MASK - MAX_VALUE;
export const BLOCK_BYTES = 1 << 16;

/** Puts gids in their cells as they arrive, chunk by chunk, so that they are never all in memory. */
export class TileSink {
  /** Half the size, until an id needs more. */
  tiles: MapTiles;
  flipped = 0;
  isWide = false;
  private chunk: Rect;
  private count = 0;
  private readonly block = new Int32Array(BLOCK_BYTES / 4);
  private readonly blockBytes = new Uint8Array(this.block.buffer);
  private bytesHeld = 0;

  constructor(
    private readonly area: Rect,
    private readonly firstGid: number,
  ) {
    this.tiles = new Int16Array(area.width * area.height).fill(EMPTY);
    this.chunk = area;
  }

  get byteLength(): number {
    return this.chunk.width * this.chunk.height * 4;
  }

  private get size(): string {
    return `${this.chunk.width}x${this.chunk.height}`;
  }

  /** Where the cell lies that is `ahead` of the next one. */
  place(ahead: number): string {
    const { x, y, width } = this.chunk;
    const index = this.count + ahead;
    return `column ${x + (index % width)}, row ${y + Math.floor(index / width)}`;
  }

  begin(chunk: Rect): void {
    this.chunk = chunk;
    this.count = this.bytesHeld = 0;
  }

  /** For a gid that is empty, flipped, past a byte or wrong. */
  private unusualTile(flagsAndGid: number, ahead: number): number {
    const gid = flagsAndGid & ID_MASK;
    if (gid === 0) return EMPTY;
    const id = gid - this.firstGid;
    if (id < 0 || id > MAX_VALUE) {
      const error = id < 0 ? 'belongs to no tileset' : `has id ${id}, which does not fit 16 bits`;
      throw new InputError(`the tile at ${this.place(ahead)} ${error}`);
    }
    if (gid !== flagsAndGid) this.flipped++;
    this.isWide ||= id > 0xff;
    if (id >>> 15 && this.tiles instanceof Int16Array) this.tiles = new Int32Array(this.tiles);
    return id;
  }

  private addRun(gids: Int32Array, from: number, to: number, at: number): void {
    const { firstGid } = this;
    for (let index = from; index < to; index++) {
      const id = (gids[index] - firstGid) | 0;
      const tile = id >>> 8 === 0 ? id : this.unusualTile(gids[index], index);
      this.tiles[at++] = tile;
    }
  }

  addGids(gids: Int32Array, length = gids.length): void {
    const { chunk, area, count } = this;
    if ((count + length) * 4 > this.byteLength) {
      throw new InputError(`it holds more cells than its size of ${this.size}`);
    }
    const corner = (chunk.y - area.y) * area.width + chunk.x - area.x;
    let row = Math.floor(count / chunk.width);
    for (let from = 0, column = count % chunk.width; from < length; row++, column = 0) {
      const to = Math.min(from + chunk.width - column, length);
      this.addRun(gids, from, to, corner + row * area.width + column);
      from = to;
    }
    this.count += length;
  }

  /** Little-endian gids, cut anywhere. */
  addBytes(bytes: Uint8Array): void {
    for (let at = 0; at < bytes.length;) {
      const length = Math.min(bytes.length - at, BLOCK_BYTES - this.bytesHeld);
      const piece = length === bytes.length ? bytes : bytes.subarray(at, at + length);
      this.blockBytes.set(piece, this.bytesHeld);
      at += length;
      this.bytesHeld = (this.bytesHeld + length) % BLOCK_BYTES;
      if (this.bytesHeld === 0) this.addGids(this.block);
    }
  }

  /** Throws unless the chunk has had all its cells. */
  end(): void {
    this.addGids(this.block, this.bytesHeld >> 2);
    if (this.count * 4 === this.byteLength && this.bytesHeld % 4 === 0) return;
    throw new InputError(`it holds ${counted(this.count, 'cell')}, but its size is ${this.size}`);
  }
}
