import type { Cell, Point } from '../../base/geometry.ts';
import type { Surface } from '../surface.ts';
import { FaultSites, siteKey } from './fault-sites.ts';
import type { Node } from './graph.ts';
import { hitBoxAt, lineOf, tileOf, wallPixel, type WallTiles } from './wall-tiles.ts';

export interface Clip {
  node: Node;
  cell: Cell;
  /** A pixel of the hit box that is in the wall, as an offset from the position. */
  offset: Point;
}

/** Watches for the hit box overlapping a wall. */
export class Clips {
  readonly walls = new FaultSites<Clip>();
  private readonly surface: Surface;
  private readonly hasWall: Uint8Array;
  private readonly box: Int32Array;
  private readonly rows: number;

  constructor(readonly tiles: WallTiles) {
    const { mover } = tiles;
    this.surface = mover.surface;
    this.hasWall = tiles.hasWall;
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
        if (!this.walls.wants(siteKey(column, row))) continue;
        this.note({ x, y, layer }, { column, row }, across, down);
      }
    }
  }

  private note(node: Node, cell: Cell, across: number, down: number): void {
    const pixel = wallPixel(this.surface, hitBoxAt(this.tiles.mover, node), across, down);
    if (!pixel) return;
    const offset = { x: pixel.x - node.x, y: pixel.y - node.y };
    this.walls.add(siteKey(cell.column, cell.row), { node, cell, offset });
  }
}
