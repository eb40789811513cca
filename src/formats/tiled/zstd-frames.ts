import { dataViewOf } from '../../base/bytes.ts';

const FRAME = 0xfd2fb528;
const SKIPPABLE_FRAME = 0x184d2a5;
const RLE_BLOCK = 1;

/**
 * The window that each block of zstd data is unpacked in, by the headers alone (RFC 8878, 3.1). It
 * throws at a header that is cut short, and stops at what is no frame.
 */
export function* blockWindows(packed: Uint8Array): Generator<number> {
  const view = dataViewOf(packed);
  const numberAt = (at: number, length: number) =>
    packed.subarray(at, at + length).reduceRight((sum, byte) => sum * 256 + byte, 0);
  for (let at = 0; at < packed.length;) {
    const magic = view.getUint32(at, true);
    if (magic >>> 4 === SKIPPABLE_FRAME) {
      at += 8 + view.getUint32(at + 4, true);
      continue;
    }
    if (magic !== FRAME) return;
    const [flags, descriptor] = [view.getUint8(at + 4), view.getUint8(at + 5)];
    const isOneSegment = (flags >> 5) & 1;
    const sizeBytes = [isOneSegment, 2, 4, 8][flags >> 6];
    at += 6 - isOneSegment + [0, 1, 2, 4][flags & 3];
    const window = isOneSegment
      ? numberAt(at, sizeBytes)
      : 2 ** (10 + (descriptor >> 3)) * (1 + (descriptor & 7) / 8);
    at += sizeBytes;
    for (let header = 0; !(header & 1);) {
      header = view.getUint16(at, true) | (view.getUint8(at + 2) << 16);
      at += 3 + (((header >> 1) & 3) === RLE_BLOCK ? 1 : header >> 3);
      yield window;
    }
    // The checksum.
    at += flags & 4;
  }
}
