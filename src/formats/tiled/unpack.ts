import { InputError } from '../../base/errors.ts';
import type { Inflate } from '../format.ts';
import { quoted } from '../text.ts';
import { blockWindows } from './zstd-frames.ts';

type Bytes = Uint8Array<ArrayBuffer>;

interface Receiver {
  /** How many bytes it expects. */
  readonly byteLength: number;
  /** Throws once it has had too much. */
  addBytes(piece: Uint8Array): void;
}

const MAX_ZSTD_WINDOW = 2 ** 27;
const MAX_ZSTD_COPYING = 2 ** 33;

async function inflateAsStream(packed: Bytes, format: string, receiver: Receiver): Promise<void> {
  const { readable, writable } = new DecompressionStream(format === 'gzip' ? 'gzip' : 'deflate');
  const [writer, reader] = [writable.getWriter(), readable.getReader()];
  // An error reaches the reader too.
  Promise.all([writer.write(packed), writer.close()]).catch(() => {});
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      receiver.addBytes(next.value);
    }
  } finally {
    reader.cancel().catch(() => {});
  }
}

function unpackZstd(
  { Decompress }: typeof import('fzstd'),
  packed: Bytes,
  receiver: Receiver,
): void {
  // fzstd has no limit of its own, and moves its whole window after each block.
  const windows = blockWindows(packed);
  let copied = 0;
  const checkNextBlock = () => {
    const { value: window = 0 } = windows.next();
    copied += Math.max(window, 1 << 16);
    if (window > MAX_ZSTD_WINDOW || copied > MAX_ZSTD_COPYING)
      throw new InputError('its zstd window is too large; save the map with zlib');
  };
  checkNextBlock();
  new Decompress((piece) => {
    receiver.addBytes(piece);
    checkNextBlock();
  }).push(packed, true);
}

type Unpack = (packed: Bytes, receiver: Receiver) => Promise<void> | void;

async function loadUnpacker(compression: string, inflate?: Inflate): Promise<Unpack> {
  if (compression === 'zstd') {
    const library = await import('fzstd');
    return (packed, receiver) => unpackZstd(library, packed, receiver);
  }
  if (!['zlib', 'gzip'].includes(compression)) {
    throw new InputError(`the compression ${quoted(compression)} is not zlib, gzip or zstd`);
  }
  if (!inflate) return (packed, receiver) => inflateAsStream(packed, compression, receiver);
  return async (packed, receiver) => receiver.addBytes(await inflate(packed, receiver.byteLength));
}

/** Chosen once for a layer, since an infinite map has thousands of chunks. */
export async function unpackerFor(compression: string, inflate?: Inflate): Promise<Unpack> {
  const unpack = await loadUnpacker(compression, inflate);
  return async (packed, receiver) => {
    try {
      await unpack(packed, receiver);
    } catch (error) {
      if (error instanceof InputError) throw error;
      throw new InputError(`its ${compression} data is damaged`);
    }
  };
}
