import type { Cell, Point } from '../../base/geometry.ts';
import { isSideways, STEP_X, STEP_Y, type Way } from '../directions.ts';
import type { AxisPositions } from './axis-positions.ts';
import { FaultSites, siteKey } from './fault-sites.ts';
import type { Graph, Move } from './graph.ts';

export interface Opening {
  /** The turn that fails beside it. */
  move: Move;
  cell: Cell;
  /** The positions from which the turn would succeed. */
  fits: Point[];
}

/** Whether a move can pass over a position at which the rules see other tiles than at its ends. */
function skipsSomething({ axis, offsets, first, step, speed }: AxisPositions): boolean {
  const viewAt = (position: number) => {
    const tiles = offsets.map((offset) =>
      Math.floor((position + offset - axis.origin) / axis.tile),
    );
    return `${tiles} ${axis.misalignment(position) === 0}`;
  };
  // The pattern repeats once the positions have fallen on every place within a tile.
  for (let from = first; from < first + axis.tile * step; from += step) {
    const ends = [viewAt(from), viewAt(from + speed)];
    for (let gap = 1; gap < speed; gap++) if (!ends.includes(viewAt(from + gap))) return true;
  }
  return false;
}

/** Watches for openings that the sprite steps over, because no position of its lines up. */
export class Openings {
  private readonly sites = new FaultSites<Opening>();

  /** For each way, whether a turn that way can be missed at all. */
  private readonly missable: boolean[];

  constructor(private readonly graph: Graph) {
    const { columns, rows, mover } = graph;
    const [byRow, byColumn] = [rows, columns].map(
      (positions) => mover.surface.readsPixels || skipsSomething(positions),
    );
    this.missable = [byRow, byRow, byColumn, byColumn];
  }

  /** Looks between a position where a move failed and its neighbours on either side. */
  watch(x: number, y: number, layer: number, way: Way): void {
    if (!this.missable[way]) return;
    const firstSide = isSideways(way) ? 2 : 0;
    const speed = this.graph.mover.speeds[firstSide];
    for (let side = firstSide; side < firstSide + 2; side++) {
      for (let gap = 1; gap < speed; gap++) {
        if (!this.opens(x + STEP_X[side] * gap, y + STEP_Y[side] * gap, way)) continue;
        this.measure({ x, y, layer, way }, side, gap);
        break;
      }
    }
  }

  /** Once the search is over: the openings that no reached position lines up with. */
  missed() {
    const { graph } = this;
    return this.sites.groups(({ fits }) => !fits.some(({ x, y }) => graph.isReached(x, y)));
  }

  private opens(x: number, y: number, way: Way): boolean {
    return this.graph.follow(x, y, 0, way);
  }

  /** Whether the probes let the sprite go that far, were it to move a pixel at a time. */
  private creeps(from: Point, way: Way, distance: number): boolean {
    const { mover } = this.graph;
    for (let gone = 1; gone <= distance; gone++) {
      const { x, y } = mover.ahead(from, way, gone);
      if (mover.collides(mover.probes[way], x, y)) return false;
    }
    return true;
  }

  private measure(move: Move, side: Way, gap: number): void {
    const { mover } = this.graph;
    const speed = mover.speeds[side];
    if (mover.misalignment(move.x, move.y, side) !== 0) return;
    const fits: Point[] = [];
    for (let gone = gap; gone <= speed; gone++) {
      const fit = mover.ahead(move, side, gone);
      if (!this.opens(fit.x, fit.y, move.way)) continue;
      if (!this.creeps(move, side, gone)) break;
      if (gone === speed) return;
      fits.push(fit);
    }
    // A notch that is less than a tile deep is no opening.
    const depth = mover.rules.tileSize[isSideways(move.way) ? 0 : 1];
    if (fits.length === 0 || !this.creeps(fits[0], move.way, depth)) return;
    const cell = mover.cellOf(mover.ahead(fits[0], move.way, depth));
    this.sites.add(siteKey(cell.column, cell.row), { move, cell, fits });
  }
}
