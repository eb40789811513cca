import type { Point } from '../../base/geometry.ts';
import { FaultSites, siteKey } from '../../maze/check/fault-sites.ts';
import type { StateNode, Transition } from './graph.ts';
import type { Base } from './player-state.ts';
import type { StateSearch } from './search.ts';
import { gapBetween } from './stepper.ts';
import type { Trap } from './traps.ts';

/** The moves that lead into a wall, and the nodes that are reached with no fault on the way. */
export class WallEntries {
  readonly clean: Set<StateNode>;
  readonly entries = new FaultSites<Transition>();
  /** By cell, for each wall that the player gets into. */
  private readonly isDoor = new Map<number, boolean>();

  /** A rare wall at a trap is a gate that opens one way. After an escape, nothing is clean. */
  constructor(
    private readonly search: StateSearch,
    traps: Trap[],
    hasEscape: boolean,
  ) {
    const { level, actions } = search.context;
    for (const cell of traps.flatMap(({ entrance }) => level.cellsAround(entrance.from, 1))) {
      if (level.isRare(cell)) this.isDoor.set(cell, true);
    }
    this.clean = new Set([search.graph.nodes[0]]);
    for (const from of this.clean) {
      for (const [index, to] of from.next.entries()) {
        if (!to || this.clean.has(to) || (hasEscape && level.isPastEdge(to))) continue;
        const move = { from, action: index % actions.length };
        const cell = this.wallEntered(move, to);
        if (cell === undefined) this.clean.add(to);
        else {
          const { column, row } = level.mover.surface.cellOf(cell);
          this.entries.add(siteKey(column, row), move);
        }
      }
    }
  }

  /** The first wall under the hit box that is not known for a door. */
  wallAt(position: Point): number | undefined {
    const { level } = this.search.context;
    const { width } = level.maze.grid;
    const isShut = (column: number, row: number) => !this.isDoor.get(row * width + column);
    const cell = level.walls.firstIn(level.boxAt(position), isShut);
    return cell && cell.row * width + cell.column;
  }

  private wallEntered(move: Transition, to: StateNode): number | undefined {
    for (;;) {
      const cell = this.wallAt(to);
      if (cell === undefined || this.isDoor.has(cell)) return cell;
      this.isDoor.set(cell, this.opensAndShuts(move, to, cell));
    }
  }

  /** The move pushes the wall away, or at some other time is refused. */
  private opensAndShuts({ from, action }: Transition, to: StateNode, cell: number): boolean {
    const { graph, moves, context } = this.search;
    const { level, bases, stepper, actions } = context;
    const isRefusedIn = (base: Base) => {
      moves.enter(from, base);
      const { outcome } = moves.hold(actions[action]);
      return outcome === 'step' && gapBetween(stepper.position.read(), to) > 0;
    };
    if (isRefusedIn(bases.first) || level.hasChanged(cell)) return true;
    return level.isRare(cell) && [...bases.all(graph)].some(isRefusedIn);
  }
}
