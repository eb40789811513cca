import { toBase64 } from '@exodus/bytes/base64.js';
import { zlibSync } from 'fflate/browser';
import { gameSheet, sheetFor } from '../../graphics/sheet-for.ts';
import type { Sheet } from '../../level/art.ts';
import { cellSize, type Level } from '../../level/level.ts';
import { joinBytes } from '../art/png-chunks.ts';
import { writePng } from '../art/write-png.ts';

const SIDE = 16;

const pictures = new WeakMap<Sheet, string>();

function* linesOf({ width, height, pixels }: Sheet): Iterable<Uint8Array> {
  const line = new Uint8Array(SIDE * width);
  for (let y = 0; y < SIDE * height; y++) {
    for (let column = 0; column < SIDE; column++) {
      const byte = Math.floor(y / height) * SIDE + column;
      const from = (byte * height + (y % height)) * width;
      for (let x = 0; x < width; x++) line[column * width + x] = pixels[from + x];
    }
    yield line;
  }
}

/** All 256 tiles, 16 to a row, as a PNG in base64. */
export async function tilePicture(level: Level): Promise<string> {
  const withDigits = sheetFor(level, 'art');
  const [width, height] = cellSize(level);
  const fits = withDigits.width === width && withDigits.height === height;
  const sheet = fits ? withDigits : gameSheet(level);
  if (!pictures.has(sheet)) {
    const size = { width: SIDE * width, height: SIDE * height };
    const png = await writePng(
      { ...size, pixelBits: 8, palette: [...sheet.palette], lines: linesOf(sheet) },
      async (blocks) => [zlibSync(joinBytes([...blocks]), { level: 1 })],
    );
    pictures.set(sheet, toBase64(png));
  }
  return pictures.get(sheet)!;
}
