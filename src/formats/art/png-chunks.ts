import { dataViewOf } from '../../base/bytes.ts';
import { InputError } from '../../base/errors.ts';

export const PNG_SIGNATURE = Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a);

/** A chunk's length and type come before its data, and its checksum after. */
export const CHUNK_FRAME = 12;

export function isPng(bytes: Uint8Array): boolean {
  return PNG_SIGNATURE.every((byte, at) => bytes[at] === byte);
}

export function* chunksOf(png: Uint8Array) {
  const view = dataViewOf(png);
  for (let at = PNG_SIGNATURE.length, type = ''; type !== 'IEND';) {
    const end = at + CHUNK_FRAME + (at + 4 <= png.length ? view.getUint32(at) : 0);
    if (end > png.length) throw new InputError('the PNG is cut short');
    type = String.fromCharCode(...png.subarray(at + 4, at + 8));
    yield { type, data: png.subarray(at + 8, end - 4), whole: png.subarray(at, end) };
    at = end;
  }
}
