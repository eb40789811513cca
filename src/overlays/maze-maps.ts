import { intersect, type Rect } from '../base/geometry.ts';
import { createBitmap, packColour } from '../graphics/bitmap.ts';
import type { Maze } from '../level/level.ts';
import { type Bitset, hasBit } from '../maze/bitset.ts';
import { Mover } from '../maze/mover.ts';
import { COLOURS } from './colours.ts';
import { cellRect } from './grid.ts';
import type { Painter } from './painter.ts';

/** However far out the view is zoomed, a map takes no more samples than this. */
const MAX_SAMPLES = 2 ** 16;
const REACHABLE = packColour(`${COLOURS.open}58`);
const SOLID = packColour(`${COLOURS.text}d0`);
const OPEN = packColour(`${COLOURS.screen}d0`);

/** Colours what is in view, with one sample for each square of `width` x `height` level pixels. */
function drawSamples(
  painter: Painter,
  level: Maze,
  [width, height]: readonly [number, number],
  colourAt: (x: number, y: number) => number,
): void {
  const maze = cellRect(level, 0, 0, level.grid.width, level.grid.height);
  const shown = intersect(painter.visible, maze);
  if (!shown) return;
  const samples = (shown.width / width) * (shown.height / height);
  const coarseness = Math.ceil(Math.sqrt(samples / MAX_SAMPLES));
  const [across, down] = [width * coarseness, height * coarseness];
  const [x, y] = [Math.floor(shown.x / across) * across, Math.floor(shown.y / down) * down];
  const bitmap = createBitmap(
    Math.ceil((shown.x + shown.width - x) / across),
    Math.ceil((shown.y + shown.height - y) / down),
  );
  for (let row = 0, at = 0; row < bitmap.height; row++) {
    for (let column = 0; column < bitmap.width; column++) {
      bitmap.pixels[at++] = colourAt(x + column * across, y + row * down);
    }
  }
  const covered: Rect = { x, y, width: bitmap.width * across, height: bitmap.height * down };
  painter.picture(bitmap, intersect(covered, maze) ?? covered);
}

/** Tints the cells that the pickup probe can reach. */
export function drawReachable(painter: Painter, level: Maze, area: Bitset): void {
  const [width, height] = level.rules.tileSize;
  drawSamples(painter, level, [width, height], (x, y) =>
    hasBit(area, (y / height) * level.grid.width + x / width) ? REACHABLE : 0,
  );
}

/** Light where a probe finds a wall and dark where it does not, an overflowed offset included. */
export function drawSolid(painter: Painter, level: Maze, actor?: string): void {
  const { surface } = new Mover(level, actor);
  const { origin, tileSize } = level.rules;
  drawSamples(painter, level, surface.readsPixels ? [1, 1] : tileSize, (x, y) =>
    surface.seesWall(x + origin[0], y + origin[1]) ? SOLID : OPEN,
  );
}
