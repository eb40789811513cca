import type { Point } from '../../level/geometry.ts';
import { clamp } from '../../level/numbers.ts';
import type { Way } from '../directions.ts';
import type { ProbeList } from '../mover.ts';
import type { ReadFault } from '../surface.ts';
import type { Graph, Move } from './graph.ts';
import { keyOf, Sightings } from './sightings.ts';

export interface StrayRead {
  move: Move;
  probe: Point;
  fault: ReadFault;
  /** The edge of the field that the probe is past, if it is past one. */
  side?: Way;
}

/** Watches for probes that do not read what they are over. */
export class StrayReads {
  /** One list for each side, so that holes which meet at a corner stay apart. */
  readonly holes: Sightings<StrayRead>[];
  /** An offset that is too large for the word has one cause, wherever it shows. */
  overflow: StrayRead | undefined;

  constructor(private readonly graph: Graph) {
    const { x, y } = graph.mover.surface;
    const stride = (tile: number) => Math.ceil(graph.speed / tile);
    this.holes = [y, y, x, x].map(({ tile }) => new Sightings<StrayRead>(stride(tile)));
  }

  /** Goes through the probes that a move makes, in the order that the game makes them. */
  watch(move: Move): void {
    const { graph } = this;
    const { mover } = graph;
    const { x, y, layer, way } = move;
    if (mover.misalignment(x, y, way) !== 0) return;
    if (graph.probesTurn(layer, way) && this.stops(move, mover.turnProbes[way])) return;
    this.stops(move, mover.probes[way]);
  }

  private stops(move: Move, probes: ProbeList): boolean {
    const { mover } = this.graph;
    return mover.pointsOf(probes, mover.ahead(move, move.way)).some((probe) => {
      const fault = mover.surface.faultAt(probe.x, probe.y);
      if (fault) this.note({ move, probe, fault });
      return mover.surface.seesWall(probe.x, probe.y);
    });
  }

  private note(read: StrayRead): void {
    const { field, x: across, y: down } = this.graph.mover.surface;
    const [x, y] = [read.probe.x - field.x, read.probe.y - field.y];
    const side = [x < 0, x >= field.width, y < 0, y >= field.height].indexOf(true);
    if (side < 0) {
      this.overflow ??= read;
      return;
    }
    const column = across.tilesIn(clamp(x, 0, field.width - 1));
    const row = down.tilesIn(clamp(y, 0, field.height - 1));
    this.holes[side].add(keyOf({ column, row }), { ...read, side });
  }
}
