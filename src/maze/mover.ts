import type { Cell, Point } from '../base/geometry.ts';
import type { Maze } from '../level/level.ts';
import { allProbes, DIRECTIONS, type MazeRules, probesFor } from '../level/maze-rules.ts';
import { valueFlags } from '../level/value-set.ts';
import { rulesOfActor } from './actors.ts';
import { isSideways, speedAlong, STEP_X, STEP_Y, type Way } from './directions.ts';
import { NONE, Surface } from './surface.ts';

/** Offsets as x, y, x, y and so on. */
export type ProbeList = Int32Array;

function listsOf(probes: MazeRules['probes']): ProbeList[] {
  return DIRECTIONS.map((direction) => Int32Array.from(probesFor(probes, direction).flat()));
}

/** Offsets along one axis that land on every tile which the pickup box touches. */
function pickupOffsetsOf({ pickups: { probe, size = [1, 1] }, tileSize }: MazeRules, axis: 0 | 1) {
  const length = Math.ceil((size[axis] - 1) / tileSize[axis]) + 1;
  return Array.from(
    { length },
    (_, at) => probe[axis] + Math.min(at * tileSize[axis], size[axis] - 1),
  );
}

/** One actor in one maze: the primitives that the trace, the fast frame and the search share. */
export class Mover {
  readonly rules: MazeRules;
  readonly surface: Surface;
  /** By way: pixels a frame, and what a move adds to x and to y. */
  readonly speeds: number[];
  readonly velocityX: number[];
  readonly velocityY: number[];
  /** By way. */
  readonly probes: ProbeList[];
  /** What a turn must pass. A buffered turn with no probes of its own looks ahead with the others. */
  readonly turnProbes: ProbeList[];
  /** False where a key simply sets the velocity. */
  readonly checksTurns: boolean;
  readonly pickups: Uint8Array;
  /** Along x, and along y. */
  readonly pickupOffsets: [number[], number[]];

  constructor(
    readonly level: Maze,
    readonly actor = level.rules.player,
  ) {
    const rules = rulesOfActor(level.rules, actor);
    const hasOwn = allProbes(rules.turnProbes).length > 0;
    this.rules = rules;
    this.surface = new Surface(level, rules);
    this.speeds = DIRECTIONS.map((_, way) => speedAlong(rules, way));
    this.velocityX = this.speeds.map((speed, way) => STEP_X[way] * speed);
    this.velocityY = this.speeds.map((speed, way) => STEP_Y[way] * speed);
    this.probes = listsOf(rules.probes);
    this.turnProbes = rules.bufferedTurn && !hasOwn ? this.probes : listsOf(rules.turnProbes);
    this.checksTurns = hasOwn || rules.bufferedTurn || rules.alignedTurns !== false;
    this.pickups = valueFlags(rules.pickups.tiles, level.grid);
    this.pickupOffsets = [pickupOffsetsOf(rules, 0), pickupOffsetsOf(rules, 1)];
  }

  settle(x: number, y: number): Point {
    return { x: this.surface.x.settle(x), y: this.surface.y.settle(y) };
  }

  /** The position plus the velocity. */
  ahead({ x, y }: Point, way: Way | undefined, distance?: number): Point {
    if (way === undefined) return { x, y };
    distance ??= this.speeds[way];
    return this.settle(x + STEP_X[way] * distance, y + STEP_Y[way] * distance);
  }

  /** `ahead`, an axis at a time, for a search that makes no objects. */
  nextX(x: number, way: Way): number {
    return this.surface.x.settle(x + this.velocityX[way]);
  }

  nextY(y: number, way: Way): number {
    return this.surface.y.settle(y + this.velocityY[way]);
  }

  /** Where a move to `next` ends: there, or at the far end of a tunnel. */
  land({ x, y }: Point, way: Way): Point {
    return isSideways(way) ? { x: this.surface.x.land(x), y } : { x, y: this.surface.y.land(y) };
  }

  /** Going sideways needs the sprite to be in line with a row, and up or down with a column. */
  misalignment(x: number, y: number, way: Way): number {
    return isSideways(way) ? this.surface.y.misalignment(y) : this.surface.x.misalignment(x);
  }

  /** The same for turning back, which under `alignedReversals` goes by the axis of the move. */
  reversalMisalignment(x: number, y: number, way: Way): number {
    if (!this.rules.alignedReversals) return 0;
    return isSideways(way) ? this.surface.x.misalignment(x) : this.surface.y.misalignment(y);
  }

  /** The screen pixels that `probes` test at a next position. */
  pointsOf(probes: ProbeList, { x, y }: Point): Point[] {
    return Array.from({ length: probes.length / 2 }, (_, index) => ({
      x: this.surface.x.wrap(x + probes[index * 2]),
      y: this.surface.y.wrap(y + probes[index * 2 + 1]),
    }));
  }

  collides(probes: ProbeList, x: number, y: number): boolean {
    const { surface } = this;
    for (let at = 0; at < probes.length; at += 2) {
      const probeX = surface.x.wrap(x + probes[at]);
      if (surface.seesWall(probeX, surface.y.wrap(y + probes[at + 1]))) return true;
    }
    return false;
  }

  /** The screen pixel in the middle of the hit box. */
  middleOf({ x, y }: Point): Point {
    const [left, top, width, height] = this.rules.hitBox;
    return { x: x + left + (width >> 1), y: y + top + (height >> 1) };
  }

  /** The cell that the middle of the hit box is on, or closest to. */
  cellOf(position: Point): Cell {
    return this.surface.nearestCell(this.middleOf(position));
  }

  /** The index of the cell under the pickup probe. */
  pickupCell(x: number, y: number): number {
    const { surface } = this;
    const { probe } = this.rules.pickups;
    return surface.indexUnder(surface.x.wrap(x + probe[0]), surface.y.wrap(y + probe[1]));
  }

  /** Visits the index of each cell that the pickup box touches, perhaps more than once. */
  forPickupCells(x: number, y: number, visit: (cell: number) => void): void {
    const { surface, pickupOffsets } = this;
    for (const down of pickupOffsets[1]) {
      for (const across of pickupOffsets[0]) {
        const cell = surface.indexUnder(surface.x.wrap(x + across), surface.y.wrap(y + down));
        if (cell !== NONE) visit(cell);
      }
    }
  }

  holdsPickup(cell: number): boolean {
    return cell !== NONE && this.pickups[this.surface.cells[cell]] === 1;
  }
}
