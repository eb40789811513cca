import { InputError } from '../base/errors.ts';
import type { Inflate } from '../formats/format.ts';
import { codeOf } from '../host/file-errors.ts';

let zlib: Promise<typeof import('node:zlib')> | undefined;

/** Four times as fast as Node's `DecompressionStream`. */
export const inflate: Inflate = async (packed, limit) => {
  const { unzipSync, constants } = await (zlib ??= import('node:zlib'));
  // One output buffer, with room to see the end, so that nothing is copied.
  const chunkSize = Math.max(limit + 1, constants.Z_MIN_CHUNK);
  try {
    return unzipSync(packed, { chunkSize, maxOutputLength: limit });
  } catch (error) {
    if (codeOf(error) !== 'ERR_BUFFER_TOO_LARGE') throw error;
    throw new InputError('it unpacks to more cells than its size');
  }
};
