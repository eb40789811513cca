import { InputError } from '../../base/errors.ts';
import { counted } from '../../base/words.ts';
import { packColour, rgba } from '../../graphics/bitmap.ts';
import { nesColour } from '../../graphics/nes-palette.ts';
import { dacColour, paletteOf } from '../../graphics/vga-palette.ts';
import type { PixelFormat } from '../../level/art.ts';
import { decodeText, quoted } from '../text.ts';
import { readPng } from './read-png.ts';

/** The formats of GIMP and of Paint Shop Pro, which most pixel editors write. */
const TEXT_HEADER = /^\s*(GIMP Palette|JASC-PAL\s+\d+\s+\d+)/i;
const DAC_MOST = 63;
/** One palette, the background's four, or all eight. None of these is a count of triples. */
const NES_PALETTE_LENGTHS = [4, 16, 32];

/** Red, green and blue bytes. If none is over 63 they are the VGA's own 6-bit levels. */
function paletteFromTriples(bytes: Uint8Array): Uint32Array {
  const levels = bytes.subarray(0, 768);
  if (levels.length === 0 || levels.length % 3 !== 0) {
    const size = counted(levels.length, 'byte');
    throw new InputError(`a palette has 3 bytes for each colour, and this has ${size}`);
  }
  const colour = levels.every((level) => level <= DAC_MOST) ? dacColour : rgba;
  return paletteOf(
    Array.from({ length: levels.length / 3 }, (_, index) =>
      colour(levels[index * 3], levels[index * 3 + 1], levels[index * 3 + 2]),
    ),
  );
}

/** Five bits each of red, green and blue, from the low end of a word. */
function wordColour(word: number): number {
  const level = (shift: number) => Math.round((((word >> shift) & 31) * 255) / 31);
  return rgba(level(0), level(5), level(10));
}

/** Colours as the game that has tiles in `format` keeps them. */
export function paletteFromBytes(bytes: Uint8Array, format?: PixelFormat): Uint32Array {
  if (format === 'nes' && NES_PALETTE_LENGTHS.includes(bytes.length)) {
    return paletteOf(Array.from(bytes, nesColour));
  }
  if ((format !== 'gba' && format !== 'snes') || bytes.length < 2) return paletteFromTriples(bytes);
  const length = Math.min(256, bytes.length >> 1);
  return paletteOf(
    Array.from({ length }, (_, at) => wordColour(bytes[at * 2] | (bytes[at * 2 + 1] << 8))),
  );
}

function colourOnLine(text: string, line: number): number {
  const levels = /^(\d+)\s+(\d+)\s+(\d+)(?:\s|$)/.exec(text)?.slice(1).map(Number);
  if (levels?.every((level) => level <= 255)) return rgba(levels[0], levels[1], levels[2]);
  if (/^#?[\da-f]{6}$/i.test(text)) return packColour(`#${text.slice(-6)}`);
  throw new InputError(`${quoted(text)} is not a colour like "33 33 255" or "2121ff"`, { line });
}

function paletteFromText(text: string): Uint32Array {
  const body = text.replace(TEXT_HEADER, (header) => header.replace(/[^\r\n]/g, ''));
  const skipped = TEXT_HEADER.test(text) ? /^(#|\w+:|$)/ : /^$/;
  const colours = [];
  for (const [index, line] of body.split(/\r\n?|\n/, 4096).entries()) {
    if (!skipped.test(line.trim())) colours.push(colourOnLine(line.trim(), index + 1));
  }
  if (colours.length === 0) throw new InputError('it holds no colours');
  return paletteOf(colours.slice(0, 256));
}

export function readPalette(bytes: Uint8Array, name: string, format?: PixelFormat): Uint32Array {
  if (/\.png$/i.test(name)) {
    const { palette, pixels } = readPng(bytes);
    return palette ?? paletteOf([...new Set(pixels.subarray(0, 1 << 20))].slice(0, 256));
  }
  const text = decodeText(bytes);
  const isText = /\.(gpl|hex)$/i.test(name) || TEXT_HEADER.test(text);
  return isText ? paletteFromText(text) : paletteFromBytes(bytes, format);
}
