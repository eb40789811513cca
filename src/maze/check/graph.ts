import type { Point } from '../../base/geometry.ts';
import { allProbes } from '../../level/maze-rules.ts';
import { isSideways, LETTERS, oppositeOf, type Way } from '../directions.ts';
import type { Mover } from '../mover.ts';
import { AxisPositions } from './axis-positions.ts';
import { VisitedNodes } from './visited-nodes.ts';

/**
 * A state of the search. The heading matters only where the sprite may carry on but could not turn
 * that way, or may not turn back, so `layer` is 1 + the heading there, and 0 everywhere else.
 */
export interface Node extends Point {
  layer: number;
}

export interface Move extends Node {
  way: Way;
}

/** A node's byte: how it was first reached, the layer that it came from, and two flags. */
export const Visit = { leap: 5, start: 6, arrival: 7, returns: 64, reported: 128 } as const;

export function visitOf(arrival: number, fromLayer: number): number {
  return arrival | (fromLayer << 3);
}

/** The moves that the rules allow, and what a search has learnt of them. */
export class Graph {
  readonly columns: AxisPositions;
  readonly rows: AxisPositions;
  readonly layers: number;
  readonly visited: VisitedNodes;
  /** By slot, the moves that land there from afar: by a wrap or a tunnel. The first is shortest. */
  readonly leaps = new Map<number, Move[]>();
  /** The moves that leave the searched area. */
  readonly exits: Move[] = [];
  /** Where the last `follow` ended. The search makes no object for a move. */
  readonly to: Node = { x: 0, y: 0, layer: 0 };
  /** True while every reached position may be entered from any side, so that none can be a trap. */
  twoWay: boolean;

  constructor(readonly mover: Mover) {
    this.columns = new AxisPositions(mover.surface.x, mover, 0);
    this.rows = new AxisPositions(mover.surface.y, mover, 1);
    const { turnProbes, alignedTurns, alignedReversals } = mover.rules;
    this.layers = allProbes(turnProbes).length > 0 || (alignedTurns && alignedReversals) ? 5 : 1;
    this.twoWay = this.layers === 1;
    this.visited = new VisitedNodes(this.columns.count, this.rows.count, this.layers);
  }

  includes(x: number, y: number): boolean {
    return this.columns.includes(x) && this.rows.includes(y);
  }

  /** For a position that the graph includes. */
  slot(x: number, y: number, layer: number): number {
    return this.visited.slot(this.columns.indexOf(x), this.rows.indexOf(y), layer);
  }

  isReached(x: number, y: number): boolean {
    for (let layer = 0; layer < this.layers && this.includes(x, y); layer++) {
      if (this.visited.bytes[this.slot(x, y, layer)] !== 0) return true;
    }
    return false;
  }

  /** Whether the move's own probes are preceded by those of a turn. */
  probesTurn(layer: number, way: Way): boolean {
    return this.layers > 1 && layer !== way + 1;
  }

  /** Whether the sprite is aligned for a move that way. One that a wall stops may turn back anywhere. */
  heedsKey(x: number, y: number, layer: number, way: Way): boolean {
    const { mover } = this;
    if (mover.misalignment(x, y, way) !== 0) return false;
    if (!this.mustStopFirst(x, y, layer, way)) return true;
    const heading = oppositeOf(way);
    return mover.collides(mover.probes[heading], mover.nextX(x, heading), mover.nextY(y, heading));
  }

  /** Whether the move is made. If so, `to` is where it ends. */
  follow(x: number, y: number, layer: number, way: Way): boolean {
    const { mover, to } = this;
    const { surface } = mover;
    if (mover.checksTurns && !this.heedsKey(x, y, layer, way)) return false;
    const nextX = mover.nextX(x, way);
    const nextY = mover.nextY(y, way);
    if (this.probesTurn(layer, way) && mover.collides(mover.turnProbes[way], nextX, nextY)) {
      return false;
    }
    if (mover.collides(mover.probes[way], nextX, nextY)) return false;
    to.x = isSideways(way) ? surface.x.land(nextX) : x;
    to.y = isSideways(way) ? y : surface.y.land(nextY);
    to.layer = this.layers > 1 && this.headingMatters(way) ? way + 1 : 0;
    return true;
  }

  /** The move by which a node was first reached. There is none for the start. */
  arrivalAt({ x, y, layer }: Node): Move | undefined {
    const slot = this.slot(x, y, layer);
    const visit = this.visited.bytes[slot];
    const arrival = visit & Visit.arrival;
    if (arrival === Visit.start) return undefined;
    if (arrival === Visit.leap) return this.leaps.get(slot)![0];
    const way = arrival - 1;
    const { velocityX, velocityY } = this.mover;
    return { x: x - velocityX[way], y: y - velocityY[way], layer: (visit >> 3) & 7, way };
  }

  /** The shortest moves from the start. */
  movesTo(node: Node): string {
    const letters: string[] = [];
    for (let move = this.arrivalAt(node); move; move = this.arrivalAt(move)) {
      letters.push(this.lettersOf(move));
    }
    return letters.reverse().join('');
  }

  /** The keys that make a move: its own, perhaps after one that runs the sprite into the wall ahead. */
  lettersOf({ x, y, layer, way }: Move): string {
    return (this.mustStopFirst(x, y, layer, way) ? LETTERS[oppositeOf(way)] : '') + LETTERS[way];
  }

  private mustStopFirst(x: number, y: number, layer: number, way: Way): boolean {
    return layer === oppositeOf(way) + 1 && this.mover.reversalMisalignment(x, y, way) !== 0;
  }

  private headingMatters(way: Way): boolean {
    const { mover, to } = this;
    const { surface } = mover;
    if (mover.reversalMisalignment(to.x, to.y, way) !== 0) return true;
    const probes = mover.turnProbes[way];
    const nextX = mover.nextX(to.x, way);
    const nextY = mover.nextY(to.y, way);
    for (let at = 0; at < probes.length; at += 2) {
      const x = surface.x.wrap(nextX + probes[at]);
      const y = surface.y.wrap(nextY + probes[at + 1]);
      if (surface.seesWall(x, y) || surface.faultAt(x, y)) return true;
    }
    return false;
  }
}
