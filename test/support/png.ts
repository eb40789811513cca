import { crc32, deflateSync } from 'node:zlib';
import { convertIndexedToRgb, decode, encode } from 'fast-png';

/** An RGBA PNG. `colourAt(x, y)` gives [red, green, blue] and perhaps alpha. */
export function makePng(width, height, colourAt) {
  const data = new Uint8Array(width * height * 4).fill(255);
  for (let at = 0; at < width * height; at++) {
    data.set(colourAt(at % width, Math.floor(at / width)), at * 4);
  }
  return encode({ width, height, data });
}

/** Any PNG of 8 bits a channel or with a palette, as fast-png reads it. */
export function openPng(bytes) {
  const png = decode(bytes, { checkCrc: true });
  const data = png.palette ? convertIndexedToRgb(png) : png.data;
  const { width, height } = png;
  const channels = data.length / (width * height);
  const at = (x, y) => {
    const start = (y * width + x) * channels;
    return [data[start], data[start + 1], data[start + 2]];
  };
  return { width, height, at };
}

/** A PNG put together chunk by chunk, to hold what no encoder would write. */
export function assemblePng(
  { width, height, depth = 8, colourType = 0, interlaced = 0 },
  lines,
  extra = [],
) {
  const word = (value) => Buffer.from(Uint32Array.of(value).buffer).reverse();
  const chunk = ([type, data]) => {
    const body = Buffer.concat([Buffer.from(type), Buffer.from(data)]);
    return Buffer.concat([word(data.length), body, word(crc32(body))]);
  };
  const header = [...word(width), ...word(height), depth, colourType, 0, 0, interlaced];
  const chunks = [
    ['IHDR', header],
    ...extra,
    ['IDAT', deflateSync(Buffer.from(lines))],
    ['IEND', []],
  ];
  return Buffer.concat([Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'), ...chunks.map(chunk)]);
}
