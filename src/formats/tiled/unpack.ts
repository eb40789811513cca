import { InputError } from '../../level/errors.ts';
import type { Inflate } from '../format.ts';
import { quoted } from '../text.ts';

type Bytes = Uint8Array<ArrayBuffer>;

interface Receiver {
  /** How many bytes it expects. */
  readonly byteLength: number;
  /** Throws once it has had too much. */
  addBytes(piece: Uint8Array): void;
}

const MAX_ZSTD_WINDOW = 2 ** 27;
const MAX_ZSTD_COPYING = 2 ** 33;

// An infinite map has thousands of chunks, and each `import` would look the module up again.
let fzstd: Promise<typeof import('fzstd')> | undefined;

async function inflateAsStream(packed: Bytes, isGzip: boolean, receiver: Receiver): Promise<void> {
  const { readable, writable } = new DecompressionStream(isGzip ? 'gzip' : 'deflate');
  const [writer, reader] = [writable.getWriter(), readable.getReader()];
  // A fault reaches the reader too.
  Promise.all([writer.write(packed), writer.close()]).catch(() => {});
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      receiver.addBytes(next.value);
    }
  } finally {
    reader.cancel().catch(() => {});
  }
}

async function unpackZstd(packed: Bytes, receiver: Receiver): Promise<void> {
  const { Decompress } = await (fzstd ??= import('fzstd'));
  let copied = 0;
  const stream = new Decompress((piece) => {
    // fzstd has no limit of its own, and moves its whole window after each block.
    const windowSize = (stream as unknown as { s?: { w?: Uint8Array } }).s?.w?.length ?? 0;
    copied += Math.max(windowSize, 1 << 16);
    if (windowSize > MAX_ZSTD_WINDOW || copied > MAX_ZSTD_COPYING) {
      throw new InputError('its zstd window is too large; save the map with zlib');
    }
    receiver.addBytes(piece);
  });
  stream.push(packed, true);
}

export async function unpack(
  packed: Bytes,
  compression: string,
  receiver: Receiver,
  inflate?: Inflate,
): Promise<void> {
  if (!['zlib', 'gzip', 'zstd'].includes(compression)) {
    throw new InputError(`the compression ${quoted(compression)} is not zlib, gzip or zstd`);
  }
  try {
    if (compression === 'zstd') await unpackZstd(packed, receiver);
    else if (inflate) receiver.addBytes(await inflate(packed, receiver.byteLength));
    else await inflateAsStream(packed, compression === 'gzip', receiver);
  } catch (error) {
    throw error instanceof InputError
      ? error
      : new InputError(`its ${compression} data is damaged`);
  }
}
