import { toBase64 } from '@exodus/bytes/base64.js';
import { zlibSync } from 'fflate/browser';
import type { Bitmap } from '../../graphics/bitmap.ts';
import { gameSheet, sheetFor, tileBitmap } from '../../graphics/sheet-for.ts';
import { cellSize, type Level } from '../../level/level.ts';
import { joinBytes } from '../art/png-chunks.ts';
import { writePng } from '../art/write-png.ts';

const pictures = new WeakMap<Bitmap, Promise<string>>();

async function base64Png({ width, height, pixels }: Bitmap): Promise<string> {
  const lineAt = (y: number) => new Uint8Array(pixels.buffer, y * width * 4, width * 4);
  const lines = Array.from({ length: height }, (_, y) => lineAt(y));
  const png = await writePng({ width, height, pixelBits: 32, lines }, async (blocks) => [
    zlibSync(joinBytes([...blocks]), { level: 1, mem: 0 }),
  ]);
  return toBase64(png);
}

/** The tile of each of `bytes` as a PNG in base64. */
export function tilePictures(level: Level, bytes: number[]): Promise<string[]> {
  const withDigits = sheetFor(level, 'art');
  const [width, height] = cellSize(level);
  const fits = withDigits.width === width && withDigits.height === height;
  const sheet = fits ? withDigits : gameSheet(level);
  return Promise.all(
    bytes.map((byte) => {
      const tile = tileBitmap(sheet, byte);
      if (!pictures.has(tile)) pictures.set(tile, base64Png(tile));
      return pictures.get(tile)!;
    }),
  );
}
