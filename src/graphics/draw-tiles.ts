import { intersect, type Rect } from '../base/geometry.ts';
import { type Cells, type Grid, rowOf } from '../level/grid.ts';
import type { Bitmap } from './bitmap.ts';
import type { AnySheet } from './sheet.ts';
import { type TileColours, tileColours } from './tile-colours.ts';
import { pictureAt } from './tile-sheet.ts';

/** In a cell of fewer pixels a side, no join can be seen. */
const LEAST_JOINED = 3;

/** Where the grid lies on a picture, in its pixels. A cell may be a fraction of one. */
export interface ScreenGrid {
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

type Samples = ReturnType<typeof sampleAxis>;

/** For each pixel across one row of cells, where its column of its picture starts in `tiles`. */
function findColumns(
  found: Int32Array,
  { cell: columns, within }: Samples,
  grid: Grid,
  row: number,
  tiles: TileColours,
  joins: Uint8Array | undefined,
): void {
  const [{ cells }, { starts }, rowStart] = [grid, tiles, row * grid.width];
  for (let x = 0, column = -1, start = 0; x < found.length; x++) {
    if (columns[x] !== column) {
      column = columns[x];
      const picture = joins ? pictureAt(grid, joins, column, row) : cells[rowStart + column];
      start = starts[picture] || tiles.add(picture);
    }
    found[x] = start + within[x];
  }
}

/** A line of cells that are one pixel each. It is the most work there is, so it has a loop of its own. */
function drawDots(line: Uint32Array, columns: Int32Array, cells: Cells, tiles: TileColours): void {
  const { starts } = tiles;
  let from = tiles.pixels;
  for (let x = 0; x < line.length; x++) {
    const value = cells[columns[x]];
    if (starts[value] === 0) {
      tiles.add(value);
      from = tiles.pixels;
    }
    line[x] = from[starts[value]];
  }
}

/** Walks the target's pixels, not the cells, so the cost is the same on a level of any size. */
export function drawTiles(
  target: Bitmap,
  grid: Grid,
  sheet: AnySheet,
  { left, top, cellWidth, cellHeight }: ScreenGrid,
  clip: Rect = { x: 0, y: 0, width: target.width, height: target.height },
): void {
  const [width, height] = [Math.ceil(grid.width * cellWidth), Math.ceil(grid.height * cellHeight)];
  const area = intersect(clip, { x: left, y: top, width, height });
  if (!area) return;
  const tiles = tileColours(sheet, cellWidth, cellHeight);
  const across = sampleAxis(area.x - left, area.width, cellWidth, grid.width, tiles.width);
  const down = sampleAxis(area.y - top, area.height, cellHeight, grid.height, tiles.height);
  const showsJoins = 'joins' in sheet && Math.min(cellWidth, cellHeight) >= LEAST_JOINED;
  const joins = showsJoins ? sheet.joins : undefined;
  const columns = new Int32Array(area.width);
  const to = target.pixels;
  for (let y = 0; y < area.height; y++) {
    const start = (area.y + y) * target.width + area.x;
    if (tiles.width * tiles.height === 1 && !joins) {
      drawDots(
        to.subarray(start, start + area.width),
        across.cell,
        rowOf(grid, down.cell[y]),
        tiles,
      );
      continue;
    }
    if (y === 0 || down.cell[y] !== down.cell[y - 1]) {
      findColumns(columns, across, grid, down.cell[y], tiles, joins);
    } else if (down.within[y] === down.within[y - 1]) {
      to.copyWithin(start, start - target.width, start - target.width + area.width);
      continue;
    }
    const [from, line] = [tiles.pixels, down.within[y] * tiles.width];
    for (let x = 0; x < columns.length; x++) to[start + x] = from[columns[x] + line];
  }
}
