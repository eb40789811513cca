import { InputError } from '../../base/errors.ts';
import { MAX_VALUE } from '../../base/limits.ts';
import { counted } from '../../base/words.ts';
import { createSheet, pixelsOf, type Size } from '../../graphics/sheet.ts';
import type { TileSheet } from '../../graphics/tile-sheet.ts';
import { blockOf, type Metatiles, MOST_ART_PIXELS, type TilePictures } from '../../level/art.ts';
import type { NumberTable } from './number-table.ts';

const NES_COLOURS = 4;
const NES_PALETTES = 4;

/** Source that has a metatile to a line shows how long a record is. */
function strideOf(source: Metatiles, { lineLength = 0 }: NumberTable, tileCount: number): number {
  const isOneRecord = lineLength > tileCount && lineLength < tileCount * 2;
  return source.stride ?? (isOneRecord ? lineLength : tileCount);
}

/**
 * A picture for each record of the table, made of the tiles that it lists row by row. With
 * `nesPalettes`, the low two bits of the number after them choose four of the sixteen colours.
 */
export function drawMetatiles(
  source: Metatiles,
  table: NumberTable,
  tiles: TileSheet,
  nesPalettes: boolean,
): TilePictures {
  const [columns, rows] = blockOf(source);
  const tileCount = columns * rows;
  const stride = strideOf(source, table, tileCount);
  const { values } = table;
  if (stride < tileCount || values.length === 0 || values.length % stride !== 0) {
    const records = `records of ${stride} for blocks of ${columns}x${rows} tiles`;
    throw new InputError(`its ${counted(values.length, 'number')} do not make whole ${records}`);
  }
  const size: Size = [columns * tiles.width, rows * tiles.height];
  const fitting = Math.floor(MOST_ART_PIXELS / (size[0] * size[1]));
  const count = Math.min(values.length / stride, fitting, MAX_VALUE + 1);
  const sheet = createSheet(size, tiles.palette, count);
  for (let index = 0; index < count; index++) {
    const record = values.subarray(index * stride, (index + 1) * stride);
    const pixels = pixelsOf(sheet, index);
    for (let part = 0; part < tileCount; part++) {
      const tile = tiles.picture(record[part] & MAX_VALUE);
      const [left, top] = [
        (part % columns) * tiles.width,
        Math.floor(part / columns) * tiles.height,
      ];
      for (let y = 0; y < tiles.height; y++) {
        pixels.set(
          tile.subarray(y * tiles.width, (y + 1) * tiles.width),
          (top + y) * size[0] + left,
        );
      }
    }
    const first =
      nesPalettes && stride > tileCount
        ? (record[tileCount] & (NES_PALETTES - 1)) * NES_COLOURS
        : 0;
    // Colour 0 is the backdrop in every palette.
    pixels.set(pixels.map((colour) => colour && first + colour));
  }
  return { ...sheet, bytes: [...Array(count).keys()] };
}

/** Whether there is more in a palette than one set of four colours. */
export function hasNesPalettes(palette: Uint32Array): boolean {
  return palette.subarray(NES_COLOURS, NES_COLOURS * NES_PALETTES).some((each) => each & 0xffffff);
}
