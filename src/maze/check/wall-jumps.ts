import type { Cell, Point } from '../../base/geometry.ts';
import { isSideways, STEP_X, STEP_Y, type Way } from '../directions.ts';
import { FaultSites, siteKey } from './fault-sites.ts';
import type { Graph, Move } from './graph.ts';
import { hitBoxAt, tileOf, type WallTiles } from './wall-tiles.ts';

export interface WallJump {
  move: Move;
  cell: Cell;
}

/** Watches for a step that carries the whole hit box over a wall. */
export class WallJumps {
  readonly walls = new FaultSites<WallJump>();
  /** The ways in which a step leaves room for a wall between the hit box before it and after it. */
  readonly ways: Way[];

  constructor(
    private readonly graph: Graph,
    private readonly tiles: WallTiles,
  ) {
    const { rules, surface, speeds } = graph.mover;
    this.ways = [0, 1, 2, 3].filter((way) => {
      const axis = isSideways(way) ? 0 : 1;
      const thinnestWall = surface.readsPixels ? 1 : rules.tileSize[axis];
      return speeds[way] - rules.hitBox[axis + 2] >= thinnestWall;
    });
  }

  watch(x: number, y: number, layer: number): void {
    for (const way of this.ways) {
      const cell = this.graph.follow(x, y, layer, way) && this.wallUnder({ x, y }, way);
      if (cell)
        this.walls.add(siteKey(cell.column, cell.row), { move: { x, y, layer, way }, cell });
    }
  }

  /** A wall that a step passes over. One that the hit box touches at either end is a clip. */
  wallUnder(from: Point, way: Way): Cell | undefined {
    if (!this.ways.includes(way)) return undefined;
    const { mover } = this.graph;
    const speed = mover.speeds[way];
    const box = hitBoxAt(mover, from);
    const [along, length] = isSideways(way)
      ? (['x', 'width'] as const)
      : (['y', 'height'] as const);
    const first = Math.min(0, (STEP_X[way] + STEP_Y[way]) * speed) + box[along] + box[length];
    const gap = { ...box, [along]: first, [length]: speed - box[length] };
    if (mover.surface.readsPixels) return this.tiles.firstIn(gap);
    const axis = mover.surface[along];
    const touched = [tileOf(axis, first - 1), tileOf(axis, first + gap[length])];
    return this.tiles.firstIn(
      gap,
      (across, down) => !touched.includes(along === 'x' ? across : down),
    );
  }
}
