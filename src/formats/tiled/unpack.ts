import { InputError } from '../../level/errors.ts';
import { quoted } from '../text.ts';

type Bytes = Uint8Array<ArrayBuffer>;
/** Takes each piece as it is unpacked, and throws once it has had too much. */
type Take = (piece: Uint8Array) => void;

/** Starting a stream costs more than a small chunk does, and this much unpacks to 8 MiB at most. */
const SMALL_DEFLATE = 8192;
const MAX_ZSTD_WINDOW = 2 ** 27;
const MAX_ZSTD_COPYING = 2 ** 33;

async function inflate(packed: Bytes, compression: string, size: number, take: Take) {
  if (packed.length < SMALL_DEFLATE) {
    const { decompressSync } = await import('fflate/browser');
    return take(decompressSync(packed, { out: new Uint8Array(size + 4) }));
  }
  const { readable, writable } = new DecompressionStream(
    compression === 'gzip' ? 'gzip' : 'deflate',
  );
  const [writer, reader] = [writable.getWriter(), readable.getReader()];
  // A fault reaches the reader too.
  Promise.all([writer.write(packed), writer.close()]).catch(() => {});
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) take(next.value);
  } finally {
    reader.cancel().catch(() => {});
  }
}

async function unpackZstd(packed: Bytes, take: Take): Promise<void> {
  const { Decompress } = await import('fzstd');
  let copied = 0;
  const stream = new Decompress((piece) => {
    // fzstd has no limit of its own, and moves its whole window after each block.
    const windowSize = (stream as unknown as { s?: { w?: Uint8Array } }).s?.w?.length ?? 0;
    copied += Math.max(windowSize, 1 << 16);
    if (windowSize > MAX_ZSTD_WINDOW || copied > MAX_ZSTD_COPYING) {
      throw new InputError('its zstd window is too large; save the map with zlib');
    }
    take(piece);
  });
  stream.push(packed, true);
}

/** Unpacks what should be `size` bytes. */
export async function unpack(packed: Bytes, compression: string, size: number, take: Take) {
  if (!['zlib', 'gzip', 'zstd'].includes(compression)) {
    throw new InputError(`the compression ${quoted(compression)} is not zlib, gzip or zstd`);
  }
  try {
    await (compression === 'zstd'
      ? unpackZstd(packed, take)
      : inflate(packed, compression, size, take));
  } catch (error) {
    throw error instanceof InputError
      ? error
      : new InputError(`its ${compression} data is damaged`);
  }
}
