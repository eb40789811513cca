import type { Sheet } from '../level/art.ts';
import { intersect, type Rect } from '../level/geometry.ts';
import type { Grid } from '../level/grid.ts';
import type { Bitmap } from './bitmap.ts';
import { tileColours } from './tile-colours.ts';

/** Where the grid lies on a picture, in its pixels. A cell may be a fraction of one. */
export interface Placement {
  left: number;
  top: number;
  cellWidth: number;
  cellHeight: number;
}

/** For each pixel along one axis, its cell and its pixel within that cell's tile. */
function sampleAxis(from: number, count: number, cellSize: number, cells: number, side: number) {
  const cell = new Int32Array(count);
  const within = new Int32Array(count);
  for (let index = 0; index < count; index++) {
    const at = Math.min(Math.floor(((from + index + 0.5) * side) / cellSize), cells * side - 1);
    cell[index] = Math.floor(at / side);
    within[index] = at % side;
  }
  return { cell, within };
}

/** Walks the target's pixels, not the cells, so the cost is the same on a level of any size. */
export function drawTiles(
  target: Bitmap,
  grid: Grid,
  sheet: Sheet,
  { left, top, cellWidth, cellHeight }: Placement,
  clip: Rect = { x: 0, y: 0, width: target.width, height: target.height },
): void {
  const [width, height] = [Math.ceil(grid.width * cellWidth), Math.ceil(grid.height * cellHeight)];
  const area = intersect(clip, { x: left, y: top, width, height });
  if (!area) return;
  const tiles = tileColours(sheet, cellWidth, cellHeight);
  const across = sampleAxis(area.x - left, area.width, cellWidth, grid.width, tiles.width);
  const down = sampleAxis(area.y - top, area.height, cellHeight, grid.height, tiles.height);
  const { cell: columns, within: tileX } = across;
  const [to, from, cells] = [target.pixels, tiles.pixels, grid.cells];
  const tileLength = tiles.width * tiles.height;
  for (let y = 0; y < area.height; y++) {
    const start = (area.y + y) * target.width + area.x;
    if (y > 0 && down.cell[y] === down.cell[y - 1] && down.within[y] === down.within[y - 1]) {
      to.copyWithin(start, start - target.width, start - target.width + area.width);
      continue;
    }
    const rowStart = down.cell[y] * grid.width;
    const tileRow = down.within[y] * tiles.width;
    for (let x = 0; x < columns.length; x++) {
      to[start + x] = from[cells[rowStart + columns[x]] * tileLength + tileRow + tileX[x]];
    }
  }
}
