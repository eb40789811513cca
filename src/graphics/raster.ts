import type { Rect } from '../base/geometry.ts';
import type { Grid } from '../level/grid.ts';
import { sampleAt, type Size } from './sheet.ts';
import { PICTURE_NUMBERS, pictureAt, type TileSheet } from './tile-sheet.ts';

/** A picture made a line at a time, so that a huge one never has to fit in memory. */
export interface Raster {
  width: number;
  height: number;
  /** With a palette a pixel is an index, high bits first. Without, it is a colour of 32 bits. */
  pixelBits: number;
  palette?: number[];
  /** Each line holds until the next is asked for. "again" repeats the one before. */
  lines: Iterable<Uint8Array | 'again'>;
}

/** The pictures that an area shows, and a way to learn which of them each cell of a row has. */
function picturesIn(grid: Grid, { joins, picture }: TileSheet, area: Rect) {
  const pictures: Uint8Array[] = [];
  const places = new Int32Array(PICTURE_NUMBERS).fill(-1);
  const found = new Int32Array(area.width);
  function inRow(row: number): Int32Array {
    const [{ cells }, start] = [grid, row * grid.width + area.x];
    for (let x = 0; x < found.length; x++) {
      const number = joins ? pictureAt(grid, joins, area.x + x, row) : cells[start + x];
      if (places[number] < 0) places[number] = pictures.push(picture(number)) - 1;
      found[x] = places[number];
    }
    return found;
  }
  for (let row = area.y; row < area.y + area.height; row++) inRow(row);
  return { pictures, inRow };
}

/** The colours that `pictures` use, and each sheet index's place among them. */
function usedColours(sheet: TileSheet, pictures: Uint8Array[]) {
  const used = new Uint8Array(256);
  for (const pixels of pictures) for (const index of pixels) used[index] = 1;
  const palette = [...new Set(sheet.palette.filter((_, index) => used[index]))];
  return { palette, places: sheet.palette.map((colour) => Math.max(0, palette.indexOf(colour))) };
}

/** Words are copied whole; what runs past a cell's end is overwritten by the next cell. */
function copySpans(line: DataView, spans: DataView, row: Int32Array, spanBytes: number): void {
  for (let column = 0, to = 0; column < row.length; column++, to += spanBytes) {
    const from = row[column] * spanBytes;
    for (let at = 0; at < spanBytes; at += 4) {
      line.setInt32(to + at, spans.getInt32(from + at, true), true);
    }
  }
}

/** The tiles alone, in as few bits a pixel as their colours need: there is less to compress. */
export function tileRaster(grid: Grid, area: Rect, sheet: TileSheet, cell: Size): Raster {
  const [cellWidth, cellHeight] = cell;
  const { pictures, inRow } = picturesIn(grid, sheet, area);
  const { palette, places } = usedColours(sheet, pictures);
  const fits = (bits: number) => palette.length <= 1 << bits && (cellWidth * bits) % 8 === 0;
  const pixelBits = [1, 2, 4, 8].find(fits)!;
  const spanBytes = (cellWidth * pixelBits) / 8;

  /** Line `y` of every picture, packed as in the file. */
  function spansAt(y: number): DataView {
    const spans = new Uint8Array(pictures.length * spanBytes + 4);
    pictures.forEach((pixels, index) => {
      for (let x = 0, bit = 0; x < cellWidth; x++, bit += pixelBits) {
        const place = places[pixels[y * sheet.width + sampleAt(x, sheet.width, cellWidth)]];
        spans[index * spanBytes + (bit >> 3)] |= place << (8 - pixelBits - (bit & 7));
      }
    });
    return new DataView(spans.buffer);
  }

  function* lines(): Raster['lines'] {
    const spans = Array.from({ length: sheet.height }, (_, y) => spansAt(y));
    const view = new DataView(new ArrayBuffer(area.width * spanBytes + 4));
    const line = new Uint8Array(view.buffer, 0, area.width * spanBytes);
    for (let row = area.y; row < area.y + area.height; row++) {
      const shown = inRow(row);
      for (let y = 0, drawn = -1; y < cellHeight; y++) {
        const wanted = sampleAt(y, sheet.height, cellHeight);
        if (wanted !== drawn) copySpans(view, spans[wanted], shown, spanBytes);
        yield wanted === drawn ? 'again' : line;
        drawn = wanted;
      }
    }
  }

  const [width, height] = [area.width * cellWidth, area.height * cellHeight];
  return { width, height, pixelBits, palette, lines: lines() };
}
