import type { Finding } from '../../debug/finding.ts';
import { unreachablePickup } from '../../maze/check/describe.ts';
import { cellsAtExit } from './endings.ts';
import type { LiveLevel } from './live-level.ts';
import type { StateSearch } from './search.ts';

/**
 * The cells whose pickups no move takes. A game that leaves its table as it is does not show what
 * it takes, and then all that the player touches counts as taken.
 */
export function untakenPickups(search: StateSearch): number[] {
  const { graph, exits, moves, context } = search;
  const { level } = context;
  const { mover } = level;
  const { cells } = level.maze.grid;
  const shown = new Set([...moves.takings.keys()].map((cell) => cells[cell]));
  const taken = new Set([
    ...moves.takings.keys(),
    // What lay under the player at first is gone before the search begins.
    ...level.cellsAround(graph.nodes[0]),
    // A treasure may end the game before it is erased.
    ...exits.flatMap((exit) => cellsAtExit(search, exit)),
  ]);
  for (const node of graph.firsts) {
    mover.forPickupCells(node.x, node.y, (cell) => taken.add(cell));
    for (const cell of level.cellsAround(node)) if (!shown.has(cells[cell])) taken.add(cell);
  }
  return [...cells.keys()].filter((cell) => mover.holdsPickup(cell) && !taken.has(cell));
}

/** Pickups that are shut in together are the effects of the first. */
export function pickupFindings({ mover }: LiveLevel, cells: number[]): Finding[] {
  const [cause, ...rest] = cells.map((cell) => unreachablePickup(mover, cell));
  return cause ? [cause, ...rest.map((finding) => Object.assign(finding, { cause }))] : [];
}
