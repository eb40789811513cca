import { type Cell, intersect, type Point } from '../../level/geometry.ts';
import { type Axis, modulo } from '../axis.ts';
import type { Mover } from '../mover.ts';
import type { Surface } from '../surface.ts';
import type { Node } from './graph.ts';
import { keyOf, Sightings } from './sightings.ts';

export interface Clip {
  node: Node;
  cell: Cell;
  /** A pixel of the hit box that is in the wall, as an offset from the position. */
  offset: Point;
}

/** Tiles count on past the maze's edges, and may be negative. */
function tileOf(axis: Axis, pixel: number): number {
  const distance = pixel - axis.origin;
  return distance < 0 ? -1 - axis.tilesIn(-1 - distance) : axis.tilesIn(distance);
}

/** The column or row that is drawn as tile `tile`, or -1. */
function lineOf(axis: Axis, tile: number, count: number): number {
  if (tile >= 0 && tile < count) return tile;
  return axis.wraps ? modulo(tile, count) : -1;
}

/** Watches for the hit box overlapping a wall. */
export class Clips {
  readonly walls = new Sightings<Clip>();
  private readonly surface: Surface;
  private readonly hasWall: Uint8Array;
  private readonly box: Int32Array;
  private readonly rows: number;

  constructor(mover: Mover) {
    this.surface = mover.surface;
    this.hasWall = mover.surface.tilesWithWall();
    this.box = Int32Array.from(mover.rules.hitBox);
    this.rows = mover.level.grid.height;
  }

  watch(x: number, y: number, layer: number): void {
    const { surface, box, hasWall } = this;
    const { cells, columns } = surface;
    const left = tileOf(surface.x, x + box[0]);
    const right = tileOf(surface.x, x + box[0] + box[2] - 1);
    const bottom = tileOf(surface.y, y + box[1] + box[3] - 1);
    for (let down = tileOf(surface.y, y + box[1]); down <= bottom; down++) {
      const row = lineOf(surface.y, down, this.rows);
      for (let across = left; row >= 0 && across <= right; across++) {
        const column = lineOf(surface.x, across, columns);
        if (column < 0 || hasWall[cells[row * columns + column]] === 0) continue;
        if (!this.walls.wants(keyOf(column, row))) continue;
        this.note({ x, y, layer }, { column, row }, across, down);
      }
    }
  }

  private note(node: Node, cell: Cell, across: number, down: number): void {
    const pixel = this.wallPixel(node, across, down);
    if (!pixel) return;
    const offset = { x: pixel.x - node.x, y: pixel.y - node.y };
    this.walls.add(keyOf(cell.column, cell.row), { node, cell, offset });
  }

  /** Of the hit box's pixels in that tile's wall, the one that is farthest from its middle. */
  private wallPixel(node: Node, across: number, down: number): Point | undefined {
    const { surface } = this;
    const { x: xs, y: ys } = surface;
    const [left, top, width, height] = this.box;
    const box = { x: node.x + left, y: node.y + top, width, height };
    const [tileX, tileY] = [xs.origin + across * xs.tile, ys.origin + down * ys.tile];
    const part = intersect(box, { x: tileX, y: tileY, width: xs.tile, height: ys.tile })!;
    let best: Point | undefined;
    let farthest = -1;
    for (let y = part.y; y < part.y + part.height; y++) {
      for (let x = part.x; x < part.x + part.width; x++) {
        if (!surface.isSolid(xs.wrap(x), ys.wrap(y))) continue;
        // A wall that no offset reaches is the overflow's doing, and is reported as that.
        if (surface.faultAt(xs.wrap(x), ys.wrap(y))) continue;
        const far = Math.abs(2 * (x - box.x) + 1 - width) + Math.abs(2 * (y - box.y) + 1 - height);
        if (far > farthest) [best, farthest] = [{ x, y }, far];
      }
    }
    return best;
  }
}
