import { Readable } from 'node:stream';
import { createDeflate } from 'node:zlib';
import type { Deflate } from '../formats/art/write-png.ts';

/** Up to this many pixels, the time that better compression takes is not noticed. */
const SMALL_PICTURE = 1 << 22;

/** zlib packs one block on another thread while the next is being drawn. */
export function nativeDeflate(pixels: number): Deflate {
  const options = { level: pixels > SMALL_PICTURE ? 1 : 6, chunkSize: 1 << 20 };
  return (blocks) => {
    const lines = Readable.from(blocks, { highWaterMark: 2 });
    const packer = createDeflate(options);
    return lines
      .on('error', (error) => packer.destroy(error))
      .pipe(packer)
      .toArray();
  };
}
