import { type Cell, intersect, type Point, type Rect } from '../../base/geometry.ts';
import { modulo } from '../../base/numbers.ts';
import { type Axis } from '../axis.ts';
import type { Mover } from '../mover.ts';
import type { Surface } from '../surface.ts';

/** Tiles count on past the maze's edges, and may be negative. */
export function tileOf(axis: Axis, pixel: number): number {
  const distance = pixel - axis.origin;
  return distance < 0 ? -1 - axis.tilesIn(-1 - distance) : axis.tilesIn(distance);
}

/** The column or row that is drawn as tile `tile`, or -1. */
export function lineOf(axis: Axis, tile: number, count: number): number {
  if (tile >= 0 && tile < count) return tile;
  return axis.wraps ? modulo(tile, count) : -1;
}

/** Of the pixels of `box` in one tile's wall, the one that is farthest from the box's middle. */
export function wallPixel(surface: Surface, box: Rect, across: number, down: number) {
  const { x: xs, y: ys } = surface;
  const [tileX, tileY] = [xs.origin + across * xs.tile, ys.origin + down * ys.tile];
  const part = intersect(box, { x: tileX, y: tileY, width: xs.tile, height: ys.tile })!;
  let best: Point | undefined;
  let farthest = -1;
  for (let y = part.y; y < part.y + part.height; y++) {
    for (let x = part.x; x < part.x + part.width; x++) {
      if (!surface.isSolid(xs.wrap(x), ys.wrap(y))) continue;
      // A wall that no offset reaches is the overflow's doing, and is reported as that.
      if (surface.faultAt(xs.wrap(x), ys.wrap(y))) continue;
      const far =
        Math.abs(2 * (x - box.x) + 1 - box.width) + Math.abs(2 * (y - box.y) + 1 - box.height);
      if (far > farthest) [best, farthest] = [{ x, y }, far];
    }
  }
  return best;
}

export function hitBoxAt({ rules }: Mover, { x, y }: Point): Rect {
  const [left, top, width, height] = rules.hitBox;
  return { x: x + left, y: y + top, width, height };
}

/** Finds the walls that are really drawn in a part of the screen. */
export class WallTiles {
  readonly hasWall: Uint8Array;

  constructor(readonly mover: Mover) {
    this.hasWall = mover.surface.tilesWithWall();
  }

  /** The first cell that has a wall within `box`, of the tiles that `counts`. */
  firstIn(box: Rect, counts?: (across: number, down: number) => boolean): Cell | undefined {
    const { surface, level } = this.mover;
    const { cells, width, height } = level.grid;
    const [left, right] = [tileOf(surface.x, box.x), tileOf(surface.x, box.x + box.width - 1)];
    const bottom = tileOf(surface.y, box.y + box.height - 1);
    for (let down = tileOf(surface.y, box.y); down <= bottom; down++) {
      const row = lineOf(surface.y, down, height);
      for (let across = left; row >= 0 && across <= right; across++) {
        const column = lineOf(surface.x, across, width);
        if (column < 0 || this.hasWall[cells[row * width + column]] === 0) continue;
        if (counts?.(across, down) === false) continue;
        if (wallPixel(surface, box, across, down)) return { column, row };
      }
    }
    return undefined;
  }
}
