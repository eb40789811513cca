import { fromBase64 } from '@exodus/bytes/base64.js';
import { InputError } from '../../base/errors.ts';
import type { Inflate } from '../format.ts';
import { quoted } from '../text.ts';
import { addCsv } from './csv-gids.ts';
import type { MapLayer } from './map.ts';
import { BLOCK_BYTES, type TileSink } from './tile-sink.ts';
import { unpackerFor } from './unpack.ts';

const SPACES = [' ', '\n', '\r', '\t'];

function withoutSpace(data: string): string {
  const text = data.trim();
  return SPACES.some((space) => text.includes(space)) ? text.replace(/\s+/g, '') : text;
}

function decodeBase64(text: string): Uint8Array<ArrayBuffer> {
  try {
    return fromBase64(text) as Uint8Array<ArrayBuffer>;
  } catch {
    throw new InputError('its base64 data is damaged');
  }
}

function addBase64(sink: TileSink, text: string): void {
  for (let at = 0; at < text.length; at += BLOCK_BYTES) {
    sink.addBytes(decodeBase64(text.slice(at, at + BLOCK_BYTES)));
  }
}

/** Gives the gids of each chunk of the layer to the sink. */
export async function decodeChunks(
  { chunks, encoding, compression }: MapLayer,
  sink: TileSink,
  inflate?: Inflate,
): Promise<void> {
  if (!['', 'csv', 'base64'].includes(encoding)) {
    throw new InputError(`the encoding ${quoted(encoding)} is not csv or base64`);
  }
  const isPacked = encoding === 'base64' && compression !== '';
  const unpack = isPacked ? await unpackerFor(compression, inflate) : undefined;
  for (const chunk of chunks) {
    const { data } = chunk;
    sink.begin(chunk);
    if (typeof data !== 'string') sink.addGids(data);
    else if (encoding === 'csv') addCsv(sink, data);
    else if (unpack) await unpack(decodeBase64(withoutSpace(data)), sink);
    else if (encoding === 'base64') addBase64(sink, withoutSpace(data));
    sink.end();
  }
}
