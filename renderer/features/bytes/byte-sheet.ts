import { packColour, rgba } from '../../../src/graphics/bitmap.ts';
import { roleSets } from '../../../src/graphics/sheet-for.ts';
import type { Sheet } from '../../../src/level/art.ts';
import { byteFlags } from '../../../src/level/byte-set.ts';
import type { Level } from '../../../src/level/level.ts';
import { hexDigits } from '../../../src/level/numbers.ts';
import { MONO_FONT } from '../../canvas/canvas-painter.ts';
import { themeColour } from '../../ui/theme-colours.ts';

const FONT = `12px ${MONO_FONT}`;
const INKS = ['muted', 'accent', 'warn'];
const SHADES = 64;

let known: { key: string; sheet: Sheet } | undefined;

/** The room that one byte takes, in screen pixels that come to whole device pixels. */
export function byteSize(): { width: number; height: number } {
  const whole = (length: number) => Math.round(length * devicePixelRatio) / devicePixelRatio;
  return { width: whole(20), height: whole(17) };
}

export function loadByteFont(): Promise<unknown> {
  return document.fonts.load(FONT).then(() => (known = undefined));
}

function drawSheet(walls: Uint8Array, pickups: Uint8Array): Sheet {
  const size = byteSize();
  const [width, height] = [size.width, size.height].map((side) =>
    Math.round(side * devicePixelRatio),
  );
  const context = new OffscreenCanvas(width, height * 256).getContext('2d', {
    willReadFrequently: true,
  })!;
  context.scale(devicePixelRatio, devicePixelRatio);
  context.font = FONT;
  context.textAlign = 'center';
  context.fillStyle = '#fff';
  for (let byte = 0; byte < 256; byte++)
    context.fillText(hexDigits(byte), size.width / 2, byte * size.height + 13);
  const { data } = context.getImageData(0, 0, width, height * 256);

  const pixels = new Uint8Array(width * height * 256);
  for (let index = 0; index < pixels.length; index++) {
    const byte = Math.floor(index / (width * height));
    pixels[index] = (walls[byte] ? 1 : pickups[byte] * 2) * SHADES + (data[index * 4 + 3] >> 2);
  }
  const inks = INKS.map((name) => packColour(themeColour(name)) & rgba(255, 255, 255, 0));
  const palette = new Uint32Array(256).map(
    (_, index) =>
      inks[Math.floor(index / SHADES)] | rgba(0, 0, 0, ((index % SHADES) * 255) / (SHADES - 1)),
  );
  return { width, height, pixels, palette };
}

/** The 256 bytes as tiles, so that the table is drawn as the level is, with no text to shape. */
export function byteSheet(level: Level): Sheet {
  const sets = roleSets(level);
  const key = JSON.stringify([sets, devicePixelRatio, themeColour('muted')]);
  if (known?.key !== key) known = { key, sheet: drawSheet(byteFlags(sets[0]), byteFlags(sets[1])) };
  return known.sheet;
}
