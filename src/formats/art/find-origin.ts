import type { Point } from '../../base/geometry.ts';
import { mixHash } from '../../base/numbers.ts';
import type { Size } from '../../graphics/sheet.ts';
import type { Image } from './read-png.ts';

/** How much of a large picture is searched for its grid. */
const SEARCHED_SIDE = 512;
/** An offset that cuts this many times the fewest different tiles may still be the true one. */
const NEARLY_FEWEST = 1.25;
const MAX_CANDIDATES = 64;
/** How many more of its tiles must have mirror images, for an offset to beat a likelier one. */
const CLEARLY_BETTER = 0.1;

/** For each offset of the grid, its different tiles: where in the image each is, by its hash. */
function tilesByOffset(image: Image, [tileWidth, tileHeight]: Size) {
  const [width, height] = [image.width, image.height].map((side) => Math.min(side, SEARCHED_SIDE));
  const [left, top] = [(image.width - width) >> 1, (image.height - height) >> 1];
  const lineHashes = new Int32Array(width * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x + tileWidth <= width; x++) {
      const start = (top + y) * image.width + left + x;
      lineHashes[y * width + x] = image.pixels
        .subarray(start, start + tileWidth)
        .reduce(mixHash, 1);
    }
  }
  /** Those of offset 0 that are off the picture's rim. */
  const inner = new Set<number>();
  const isOffRim = (at: number, side: number, length: number) => at > 0 && at + side < length;
  const offsets = Array.from({ length: tileWidth * tileHeight }, () => new Map<number, number>());
  for (let y = 0; y + tileHeight <= height; y++) {
    for (let x = 0; x + tileWidth <= width; x++) {
      let hash = 1;
      for (let line = y; line < y + tileHeight; line++)
        hash = mixHash(hash, lineHashes[line * width + x]);
      const offset = ((top + y) % tileHeight) * tileWidth + ((left + x) % tileWidth);
      offsets[offset].set(hash, (top + y) * image.width + left + x);
      if (offset === 0 && isOffRim(x, tileWidth, width) && isOffRim(y, tileHeight, height))
        inner.add(hash);
    }
  }
  return { offsets, inner };
}

/** The share of the tiles' mirror images that are tiles too. A dot off its centre has none. */
function symmetryOf(image: Image, [width, height]: Size, tiles: Map<number, number>): number {
  function hashOf(start: number, flipX: boolean): number {
    let hash = 1;
    for (let y = 0; y < height; y++) {
      const first = start + (flipX ? y : height - 1 - y) * image.width;
      const line = image.pixels.subarray(first, first + width);
      hash = mixHash(hash, flipX ? line.reduceRight(mixHash, 1) : line.reduce(mixHash, 1));
    }
    return hash;
  }
  const images = [...tiles.values()].flatMap((start) => [
    hashOf(start, true),
    hashOf(start, false),
  ]);
  return images.filter((hash) => tiles.has(hash)).length / images.length;
}

/**
 * Where the first whole tile starts. The true offset cuts few different tiles, but so do its
 * neighbours where tiles have blank margins. Of those it is the one that leaves them centred.
 */
export function findOrigin(image: Image, size: Size): Point {
  const [width] = size;
  const { offsets, inner } = tilesByOffset(image, size);
  const counts = offsets.map((tiles) => tiles.size || Infinity);
  const fewest = Math.min(...counts);
  const candidates = [...counts.keys()]
    .filter((offset) => counts[offset] <= fewest * NEARLY_FEWEST)
    .sort((a, b) => counts[a] - counts[b]);
  // The picture's own corner is the likeliest origin. Any other offset loses a row and a column,
  // which in a small picture may hold most of its tiles, so the corner is judged without its rim.
  if (inner.size <= fewest) candidates.unshift(0);

  let [best, most] = [0, -Infinity];
  for (const offset of candidates.slice(0, MAX_CANDIDATES)) {
    const symmetry = symmetryOf(image, size, offsets[offset]);
    if (symmetry > most + CLEARLY_BETTER) [best, most] = [offset, symmetry];
  }
  return { x: best % width, y: Math.floor(best / width) };
}
