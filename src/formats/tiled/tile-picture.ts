import { toBase64 } from '@exodus/bytes/base64.js';
import { zlibSync } from 'fflate/browser';
import { joinBytes } from '../../base/bytes.ts';
import { gameSheet, sheetFor } from '../../graphics/sheet-for.ts';
import type { TileSheet } from '../../graphics/tile-sheet.ts';
import { cellSize, type Level } from '../../level/level.ts';
import { writePng } from '../art/write-png.ts';

async function base64Png(sheet: TileSheet, byte: number): Promise<string> {
  const { width, height } = sheet;
  const indexes = [...new Set(sheet.picture(byte))];
  const pixels = sheet.picture(byte).map((index) => indexes.indexOf(index));
  const lines = Array.from({ length: height }, (_, y) =>
    pixels.subarray(y * width, (y + 1) * width),
  );
  const palette = indexes.map((index) => sheet.palette[index]);
  // Packing so few pixels would take longer than all the rest of a small convert.
  const png = await writePng({ width, height, pixelBits: 8, palette, lines }, async (blocks) => [
    zlibSync(joinBytes([...blocks]), { level: 0 }),
  ]);
  return toBase64(png);
}

/** Hex digits stand in for a missing picture, if they fit a cell. */
function sheetWithDigits(level: Level): TileSheet {
  const sheet = sheetFor(level, 'art');
  const [width, height] = cellSize(level);
  return sheet.width === width && sheet.height === height ? sheet : gameSheet(level);
}

/** The tile of each of `bytes` as a PNG in base64. */
export function tilePictures(
  level: Level,
  bytes: number[],
  needDigits: boolean,
): Promise<string[]> {
  const sheet = needDigits ? sheetWithDigits(level) : gameSheet(level);
  return Promise.all(bytes.map((byte) => base64Png(sheet, byte)));
}
