import type { Point } from '../../base/geometry.ts';
import { clamp } from '../../base/numbers.ts';
import type { Way } from '../directions.ts';
import type { ReadFault } from '../surface.ts';
import { FaultSites, siteKey } from './fault-sites.ts';
import type { Graph, Move } from './graph.ts';

export interface StrayRead {
  move: Move;
  probe: Point;
  fault: ReadFault;
  /** The edge that the probe is past, if it is past one. */
  side?: Way;
}

/** Watches for probes that do not read what they are over. */
export class StrayReads {
  /** One list for each side, so that holes which meet at a corner stay apart. */
  readonly holes: FaultSites<StrayRead>[];
  /** An offset that is too large for the word has one cause, wherever it shows. */
  overflow: StrayRead | undefined;

  constructor(private readonly graph: Graph) {
    const { columns, rows } = graph;
    this.holes = [rows, rows, columns, columns].map(
      ({ speed, axis }) => new FaultSites<StrayRead>(Math.ceil(speed / axis.tile)),
    );
  }

  /** Goes through the probes that a move makes, in the order that the game makes them. */
  watch(x: number, y: number, layer: number, way: Way): void {
    const { graph } = this;
    const { mover } = graph;
    const { surface } = mover;
    if (!graph.heedsKey(x, y, layer, way)) return;
    const nextX = mover.nextX(x, way);
    const nextY = mover.nextY(y, way);
    for (let test = graph.probesTurn(layer, way) ? 0 : 1; test < 2; test++) {
      const probes = test === 0 ? mover.turnProbes[way] : mover.probes[way];
      for (let at = 0; at < probes.length; at += 2) {
        const probeX = surface.x.wrap(nextX + probes[at]);
        const probeY = surface.y.wrap(nextY + probes[at + 1]);
        if (this.isNewStray(probeX, probeY))
          this.note({ x, y, layer, way }, { x: probeX, y: probeY });
        if (surface.seesWall(probeX, probeY)) return;
      }
    }
  }

  private sideOf(x: number, y: number): Way | undefined {
    const { bounds } = this.graph.mover.surface;
    if (x < bounds.x || x >= bounds.x + bounds.width) return x < bounds.x ? 0 : 1;
    if (y < bounds.y || y >= bounds.y + bounds.height) return y < bounds.y ? 2 : 3;
    return undefined;
  }

  /** The tile of the edge that a probe is beside. */
  private placeOf(x: number, y: number): number {
    const { bounds, x: across, y: down } = this.graph.mover.surface;
    const column = across.tilesIn(clamp(x - bounds.x, 0, bounds.width - 1));
    return siteKey(column, down.tilesIn(clamp(y - bounds.y, 0, bounds.height - 1)));
  }

  private isNewStray(x: number, y: number): boolean {
    const side = this.sideOf(x, y);
    if (this.graph.mover.surface.isOffLimits(x, y)) return false;
    if (side !== undefined) return this.holes[side].wants(this.placeOf(x, y));
    return !this.overflow && this.graph.mover.surface.faultAt(x, y) !== undefined;
  }

  private note(move: Move, probe: Point): void {
    const side = this.sideOf(probe.x, probe.y);
    const read = { move, probe, side, fault: this.graph.mover.surface.faultAt(probe.x, probe.y)! };
    if (side === undefined) this.overflow = read;
    else this.holes[side].add(this.placeOf(probe.x, probe.y), read);
  }
}
