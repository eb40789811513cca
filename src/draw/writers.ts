import type { Rect } from '../base/geometry.ts';
import type { Grid } from '../level/grid.ts';
import type { Level } from '../level/level.ts';
import { hasAxis } from '../level/storage.ts';
import type { CellWriter } from '../level/stroke.ts';
import { tileSetOf } from '../level/tile-set.ts';
import type { Twins } from '../level/twins.ts';
import { type Region, regionHas } from './region.ts';

export interface Mirror {
  leftRight: boolean;
  topBottom: boolean;
}

/** An area and its mirror images. */
export function mirrorImages({ width, height }: Grid, mirror: Mirror, area: Rect): Rect[] {
  const lefts = mirror.leftRight ? [area.x, width - area.x - area.width] : [area.x];
  const tops = mirror.topBottom ? [area.y, height - area.y - area.height] : [area.y];
  return tops.flatMap((y) => lefts.map((x) => ({ ...area, x, y })));
}

function mirroredOnce(writer: CellWriter, axis: 'x' | 'y', twins: Twins = new Map()): CellWriter {
  const { grid } = writer;
  return {
    grid,
    write(column, row, value, length = 1) {
      const twin = twins.get(value) ?? value;
      // The image goes first, so that a cell on the axis keeps the value that was painted.
      if (axis === 'x') writer.write(grid.width - column - length, row, twin, length);
      else writer.write(column, grid.height - 1 - row, twin, length);
      writer.write(column, row, value, length);
    },
  };
}

/** Paints the mirror images too, each value as its twin. */
export function mirrored(writer: CellWriter, level: Level, mirror: Mirror): CellWriter {
  const set = tileSetOf(level);
  const across = mirror.leftRight ? mirroredOnce(writer, 'x', set.twins('flipX')) : writer;
  return mirror.topBottom ? mirroredOnce(across, 'y', set.twins('flipY')) : across;
}

/** Where the game stores half of the level and mirrors it, a cell and its images have one value. */
export function mirroredAsStored(writer: CellWriter, { table }: Level): CellWriter {
  const across = hasAxis(table.mirror, 'x') ? mirroredOnce(writer, 'x') : writer;
  return hasAxis(table.mirror, 'y') ? mirroredOnce(across, 'y') : across;
}

/** Paints only inside `region`, if there is one. */
export function clipped(writer: CellWriter, region: Region | undefined): CellWriter {
  if (!region) return writer;
  return {
    grid: writer.grid,
    write(column, row, value, length = 1) {
      const end = Math.min(column + length, region.x + region.width);
      for (let from = Math.max(column, region.x); from < end; from++) {
        if (!regionHas(region, from, row)) continue;
        let to = region.mask ? from : end;
        while (to < end && regionHas(region, to, row)) to++;
        writer.write(from, row, value, to - from);
        from = to;
      }
    },
  };
}
