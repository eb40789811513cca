import { decode, type DecodedPng } from 'fast-png';
import { Unzlib } from 'fflate';
import { dataViewOf, joinBytes } from '../../base/bytes.ts';
import { InputError, messageOf } from '../../base/errors.ts';
import { MAX_INPUT_BYTES } from '../../base/limits.ts';
import { rgba } from '../../graphics/bitmap.ts';
import { paletteOf } from '../../graphics/vga-palette.ts';
import { chunksOf, isPng, PNG_SIGNATURE } from './png-chunks.ts';

export interface Image {
  width: number;
  height: number;
  /** Indexes if there is a palette, and otherwise colours. */
  pixels: Uint32Array;
  palette?: Uint32Array;
}

const PIXEL_CHUNKS = ['IHDR', 'PLTE', 'tRNS', 'IDAT', 'IEND'];
const CHANNELS_BY_COLOUR_TYPE = [1, 0, 3, 1, 2, 0, 4];
/** Deflate unpacks to about a thousand times its size at most, so a step stays small. */
const UNPACK_STEP = 4096;

/** The least and the most bytes that the pixels of a PNG with this header unpack to. */
function unpackedSize(header: Uint8Array): [number, number] {
  const [width, height] = [0, 4].map((at) => dataViewOf(header).getUint32(at));
  const [depth, colourType, , , interlaced] = header.subarray(8);
  const bits = depth * CHANNELS_BY_COLOUR_TYPE[colourType];
  if (!(width * height * bits > 0)) throw new Error('its header describes no picture');
  if (width * height * Math.max(4, bits / 8) > MAX_INPUT_BYTES) {
    const limit = `${MAX_INPUT_BYTES >> 20} MiB`;
    throw new InputError(`${width}x${height} pixels unpack to more than the limit of ${limit}`);
  }
  // fast-png would read wrong pixels from these.
  if (interlaced && depth < 8) {
    throw new InputError(`save this PNG without interlacing, or with 8 bits a pixel, not ${depth}`);
  }
  const size = (Math.ceil((width * bits) / 8) + 1) * height;
  return [size, size + (interlaced ? height + 7 : 0)];
}

/** fast-png unpacks whatever it is given, so it gets only pixels, and only as many as declared. */
function checkedPixelChunks(bytes: Uint8Array): Uint8Array {
  const kept = [];
  let range: [number, number] | undefined;
  let unpacked = 0;
  const counter = new Unzlib((part) => (unpacked += part.length));
  for (const { type, data, whole } of chunksOf(bytes)) {
    if ((type === 'IHDR') === (range !== undefined)) throw new Error('its header is misplaced');
    range ??= unpackedSize(data);
    for (let at = 0; type === 'IDAT' && at < data.length; at += UNPACK_STEP) {
      counter.push(data.subarray(at, at + UNPACK_STEP));
      if (unpacked > range[1]) throw new Error('it unpacks to more pixels than it declares');
    }
    if (PIXEL_CHUNKS.includes(type) && (data.length > 0 || type === 'IEND')) kept.push(whole);
  }
  counter.push(new Uint8Array(), true);
  if (unpacked < range![0]) throw new Error('some of its pixels are missing');
  return joinBytes([PNG_SIGNATURE, ...kept]);
}

function toImage({ width, height, data, depth, channels, palette, transparency }: DecodedPng) {
  const most = 2 ** depth - 1;
  const rowBytes = Math.ceil((width * depth) / 8);
  const sample = (x: number, y: number, channel: number) =>
    depth < 8
      ? (data[y * rowBytes + ((x * depth) >> 3)] >> (8 - depth - ((x * depth) & 7))) & most
      : data[(y * width + x) * channels + channel];
  const level = (x: number, y: number, channel: number) =>
    Math.round((sample(x, y, channel) * 255) / most);
  const colourAt = (x: number, y: number) => {
    const alpha = channels % 2 === 0 ? level(x, y, channels - 1) : 255;
    if (alpha === 0 || transparency?.every((key, at) => key === sample(x, y, at))) return 0;
    const red = level(x, y, 0);
    return channels < 3
      ? rgba(red, red, red, alpha)
      : rgba(red, level(x, y, 1), level(x, y, 2), alpha);
  };
  // A full-colour PNG may carry a palette too, as a mere suggestion.
  const colours = channels === 1 ? palette?.slice(0, 256) : undefined;
  const pixels = new Uint32Array(width * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      pixels[y * width + x] = colours ? sample(x, y, 0) & 255 : colourAt(x, y);
    }
  }
  const packed = colours?.map(([red, green, blue, alpha]) => rgba(red, green, blue, alpha));
  return { width, height, pixels, palette: packed && paletteOf(packed) };
}

export function readPng(bytes: Uint8Array): Image {
  if (!isPng(bytes)) throw new InputError('this is not a PNG; save the picture as one');
  try {
    return toImage(decode(checkedPixelChunks(bytes), { checkCrc: true }));
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`the PNG is damaged: ${messageOf(error)}`);
  }
}
