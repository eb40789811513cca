import { intersect, type Rect } from '../../../src/base/geometry.ts';
import { hexDigits } from '../../../src/base/numbers.ts';
import { packColour, rgba } from '../../../src/graphics/bitmap.ts';
import type { Sheet } from '../../../src/level/art.ts';
import { boundsOf, digitsOf, type Grid } from '../../../src/level/grid.ts';
import type { Level } from '../../../src/level/level.ts';
import { ROLES, tileSetOf } from '../../../src/level/tile-set.ts';
import { MONO_FONT } from '../../canvas/canvas-painter.ts';
import { themeColour } from '../../ui/theme-colours.ts';

const FONT = `12px ${MONO_FONT}`;
const INKS = { open: 'muted', wall: 'accent', pickup: 'warn' };
const SHADES = 64;
/** After the 16 digits in each role's ink. */
const SPACE = 16 * ROLES.length;

let known: { key: string; sheet: Sheet } | undefined;

/** In screen pixels that come to whole device pixels. */
export function digitSize(): { width: number; height: number } {
  const whole = (length: number) => Math.round(length * devicePixelRatio) / devicePixelRatio;
  return { width: whole(7), height: whole(17) };
}

/** The room that one of a grid's values takes: its digits and a space. */
export function valueSize(grid: Grid): { width: number; height: number } {
  const { width, height } = digitSize();
  return { width: width * (digitsOf(grid) + 1), height };
}

export function loadByteFont(): Promise<unknown> {
  return document.fonts.load(FONT);
}

function drawSheet(): Sheet {
  const size = digitSize();
  const [width, height] = [size.width, size.height].map((side) =>
    Math.round(side * devicePixelRatio),
  );
  const context = new OffscreenCanvas(width, height * SPACE).getContext('2d', {
    willReadFrequently: true,
  })!;
  context.scale(devicePixelRatio, devicePixelRatio);
  context.font = FONT;
  context.textAlign = 'center';
  context.fillStyle = '#fff';
  for (let picture = 0; picture < SPACE; picture++)
    context.fillText(hexDigits(picture % 16, 1), size.width / 2, picture * size.height + 13);
  const { data } = context.getImageData(0, 0, width, height * SPACE);

  const pixels = new Uint8Array(width * height * (SPACE + 1));
  for (let index = 0; index < width * height * SPACE; index++)
    pixels[index] = Math.floor(index / (width * height * 16)) * SHADES + (data[index * 4 + 3] >> 2);
  const inks = ROLES.map((role) => packColour(themeColour(INKS[role])) & rgba(255, 255, 255, 0));
  const palette = new Uint32Array(256).map(
    (_, index) =>
      inks[Math.floor(index / SHADES)] | rgba(0, 0, 0, ((index % SHADES) * 255) / (SHADES - 1)),
  );
  return { width, height, pixels, palette };
}

/** The digits as tiles, so that the table is drawn as the level is, with no text to shape. */
export function digitSheet(): Sheet {
  const key = JSON.stringify([devicePixelRatio, themeColour('muted'), document.fonts.check(FONT)]);
  if (known?.key !== key) known = { key, sheet: drawSheet() };
  return known.sheet;
}

/** The values of some cells, spelled in the tiles of `digitSheet`. */
export function spellCells(level: Level, wanted: Rect): Grid | undefined {
  const { grid } = level;
  const area = intersect(wanted, boundsOf(grid));
  if (!area) return undefined;
  const [digits, tiles] = [digitsOf(grid), tileSetOf(level)];
  const width = area.width * (digits + 1);
  const cells = new Uint8Array(width * area.height);
  for (let row = area.y, at = 0; row < area.y + area.height; row++) {
    for (let column = area.x; column < area.x + area.width; column++) {
      const value = grid.cells[row * grid.width + column];
      const zero = ROLES.indexOf(tiles.roleOf(value)) * 16;
      for (let digit = digits - 1; digit >= 0; digit--)
        cells[at++] = zero + ((value >> (digit * 4)) & 15);
      cells[at++] = SPACE;
    }
  }
  return { width, height: area.height, cells };
}
