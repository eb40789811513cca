import type { Finding } from '../../debug/finding.ts';
import { unreachablePickup } from '../../maze/check/describe.ts';
import { keyOf, FaultSites } from '../../maze/check/fault-sites.ts';
import type { StateSearch } from './search.ts';

/**
 * The cells whose pickups no move takes. A game that leaves its table as it is does not show what
 * it takes, and then all that the player touches counts as taken.
 */
export function untakenPickups({ graph, takings, context: { level } }: StateSearch): number[] {
  const { mover } = level;
  const { cells } = level.maze.grid;
  const shown = new Set([...takings.keys()].map((cell) => cells[cell]));
  // What lay under the player at first is gone before the search begins.
  const taken = new Set([...takings.keys(), ...level.cellsAround(graph.nodes[0])]);
  for (const node of graph.firsts) {
    taken.add(mover.pickupCell(node.x, node.y));
    for (const cell of level.cellsAround(node)) if (!shown.has(cells[cell])) taken.add(cell);
  }
  return [...cells.keys()].filter((cell) => mover.holdsPickup(cell) && !taken.has(cell));
}

/** Pickups that lie together are the effects of the first. */
export function pickupFindings(search: StateSearch): Finding[] {
  const { mover } = search.context.level;
  const byKey = new Map<number, Finding>();
  const heaps = new FaultSites<Finding>();
  for (const cell of untakenPickups(search)) {
    const finding = unreachablePickup(mover, cell);
    const key = keyOf(finding.column, finding.row);
    byKey.set(key, finding);
    heaps.add(key, finding);
  }
  for (const { first, keys } of heaps.groups()) {
    for (const key of keys.slice(1)) byKey.get(key)!.cause = first;
  }
  return [...byKey.values()];
}
