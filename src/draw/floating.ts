import { InputError } from '../base/errors.ts';
import type { Point, Rect } from '../base/geometry.ts';
import { clamp } from '../base/numbers.ts';
import type { Grid } from '../level/grid.ts';
import type { Level } from '../level/level.ts';
import type { CellWriter } from '../level/stroke.ts';
import { tileSetOf } from '../level/tile-set.ts';
import type { Transform } from '../level/wall-shapes.ts';
import { forEachSpan, type Region } from './region.ts';
import {
  patternOf,
  placeStamp,
  type Stamp,
  stampOfValue,
  takeStamp,
  transformStamp,
} from './stamp.ts';

/**
 * Cells that were lifted off a level. The grid shows them where they are now, so it is always
 * ready to save, and what they cover comes back when they move on.
 */
export interface Floating {
  cells: Stamp;
  /** It may reach past the grid. */
  region: Region;
  /** What lies under the region: at first, one empty cell repeated. */
  covered: Stamp;
  /** Where it was lifted or dragged to. It turns about this, so turning back undoes a turn. */
  home: Rect;
}

export function lift(level: Level, region: Region): Floating {
  const covered = stampOfValue(tileSetOf(level).floor);
  return { cells: takeStamp(level.grid, region), region, covered, home: region };
}

/** Takes the floating cells away. */
export function uncover(writer: CellWriter, { covered, region }: Floating): void {
  forEachSpan(region, patternOf(writer, covered, { column: region.x, row: region.y }));
}

function carry(writer: CellWriter, from: Floating, cells: Stamp, { x, y }: Point): Floating {
  uncover(writer, from);
  const region = { x, y, width: cells.width, height: cells.height, mask: cells.mask };
  const covered = takeStamp(writer.grid, region);
  placeStamp(writer, cells, region);
  return { cells, region, covered, home: from.home };
}

export function moveFloating(writer: CellWriter, floating: Floating, by: Point): Floating {
  const { x, y } = floating.region;
  const moved = carry(writer, floating, floating.cells, { x: x + by.x, y: y + by.y });
  return { ...moved, home: moved.region };
}

/** About the middle of `home`, but kept on the grid. */
function turnedPlace(grid: Grid, home: Rect, { width, height }: Stamp): Point {
  if (width === home.width) return home;
  if (width > grid.width || height > grid.height) {
    throw new InputError(
      `Turned, the selection is ${width}×${height}, which the level cannot hold.`,
    );
  }
  return {
    x: clamp(home.x + Math.trunc((home.width - width) / 2), 0, grid.width - width),
    y: clamp(home.y + Math.trunc((home.height - height) / 2), 0, grid.height - height),
  };
}

export function transformFloating(
  writer: CellWriter,
  level: Level,
  floating: Floating,
  transforms: Transform[],
): Floating {
  const cells = transformStamp(level, floating.cells, ...transforms);
  return carry(writer, floating, cells, turnedPlace(level.grid, floating.home, cells));
}
