import type { Cell, Rect } from '../base/geometry.ts';
import { modulo } from '../base/numbers.ts';
import {
  type Cells,
  createCells,
  createGrid,
  cropGrid,
  type Grid,
  rowOf,
  valueCount,
} from '../level/grid.ts';
import type { Level } from '../level/level.ts';
import type { CellWriter } from '../level/stroke.ts';
import { tileSetOf } from '../level/tile-set.ts';
import type { Transform } from '../level/wall-shapes.ts';
import { forEachSpan, type Region, type SpanVisitor } from './region.ts';

/** What the brush paints. Where `mask` is 0, it leaves the cell alone. */
export interface Stamp extends Grid {
  mask?: Cells;
}

export function stampOfValue(value: number): Stamp {
  return createGrid(1, 1, value);
}

export function takeStamp(grid: Grid, region: Region): Stamp {
  return { ...cropGrid(grid, region), mask: region.mask };
}

/** Where a stamp lands when the pointer is on `at`. */
export function stampArea({ width, height }: Stamp, { column, row }: Cell): Rect {
  return { x: column - (width >> 1), y: row - (height >> 1), width, height };
}

/** Paints spans with the stamp as a pattern, repeated from `origin`. */
export function patternOf(writer: CellWriter, stamp: Stamp, origin: Cell): SpanVisitor {
  const { width, height, cells, mask } = stamp;
  if (cells.length === 1)
    return (column, row, length) => writer.write(column, row, cells[0], length);
  return (from, row, length) => {
    const start = modulo(row - origin.row, height) * width;
    let within = modulo(from - origin.column, width);
    for (let column = from; column < from + length;) {
      const index = start + within;
      const most = Math.min(width - within, from + length - column);
      let run = 1;
      while (
        run < most &&
        cells[index + run] === cells[index] &&
        mask?.[index + run] === mask?.[index]
      )
        run++;
      if (!mask || mask[index]) writer.write(column, row, cells[index], run);
      column += run;
      within = (within + run) % width;
    }
  };
}

export function placeStamp(
  writer: CellWriter,
  stamp: Stamp,
  { x, y }: Pick<Rect, 'x' | 'y'>,
): void {
  const { width, height, mask } = stamp;
  if (writer.copy && !mask)
    for (let row = 0; row < height; row++) writer.copy(x, y + row, rowOf(stamp, row));
  else forEachSpan({ x, y, width, height }, patternOf(writer, stamp, { column: x, row: y }));
}

function transformOnce(level: Level, stamp: Stamp, transform: Transform): Stamp {
  const { width, height } = stamp;
  const [across, down] = transform === 'clockwise' ? [height, width] : [width, height];
  // Where the new top left comes from, and the step in the old cells for a new column and row.
  const [first, columnStep, rowStep] = {
    flipX: [width - 1, -1, width],
    flipY: [(height - 1) * width, 1, -width],
    clockwise: [(height - 1) * width, -width, 1],
  }[transform];
  const moved = (from: Cells, twins?: Cells) => {
    const to = createCells(from.length, twins?.length);
    for (let row = 0, index = 0; row < down; row++) {
      for (let column = 0; column < across; column++) {
        const value = from[first + column * columnStep + row * rowStep];
        to[index++] = twins ? twins[value] : value;
      }
    }
    return to;
  };
  const values = Math.max(valueCount(stamp), valueCount(level.grid));
  const turned = createCells(values, values).map((_, value) => value);
  for (const [value, twin] of tileSetOf(level).twins(transform)) turned[value] = twin;
  const cells = moved(stamp.cells, turned);
  return { width: across, height: down, cells, mask: stamp.mask && moved(stamp.mask) };
}

/** Each value becomes its twin in the level's tile set. */
export function transformStamp(level: Level, stamp: Stamp, ...transforms: Transform[]): Stamp {
  return transforms.reduce((turned, transform) => transformOnce(level, turned, transform), stamp);
}
