import { arrivalsAt, type StateNode, type Transition } from './graph.ts';
import type { StateSearch } from './search.ts';
import { gapBetween } from './stepper.ts';

/** A place from which there is no way back to the start, and no way out of the level. */
export interface Trap {
  entrance: Transition;
  inside: Set<StateNode>;
}

/** The frames for which the player is left to fall to where it starts. */
const SETTLING = 120;

/** One that is entered only through a wall is left to the clip's finding. */
export function trapsIn(search: StateSearch): Trap[] {
  const { graph, context, exits, lost } = search;
  const { stepper, level, actions } = context;
  const [start] = graph.nodes;
  // A player that starts in the air is at home where it lands.
  const idle = actions.findIndex(({ length }) => length === 0);
  let rest = start;
  for (let frame = 0; frame < SETTLING * stepper.pace; frame++) rest = rest.next[idle] ?? rest;
  const tile = Math.min(...level.maze.rules.tileSize);
  const isHome = (node: StateNode) =>
    gapBetween(node, start) < tile || gapBetween(node, rest) < tile;
  graph.index();
  const ways = [...graph.nodes.filter(isHome), ...exits.map(({ from }) => from), ...lost];
  const returns = graph.distancesTo(ways);
  // A rare wall may be the gate that makes the trap.
  const isPlain = (column: number, row: number) =>
    !level.isRare(row * level.maze.grid.width + column);
  const isInPlainWall = (node: StateNode) => !!level.walls.firstIn(level.boxAt(node), isPlain);
  const traps: Trap[] = [];
  const seen = new Set<StateNode>();
  for (const node of graph.nodes) {
    if (returns[node.index] >= 0 || seen.has(node)) continue;
    const inside = new Set([node]);
    let isKnown = false;
    for (const { next } of inside) {
      for (const to of next) {
        if (to && seen.has(to)) isKnown = true;
        else if (to) inside.add(to);
      }
    }
    for (const each of inside) seen.add(each);
    const isClip =
      search.isThroughWall(node) &&
      [node, ...arrivalsAt(node, Infinity).map(({ from }) => from)].some(isInPlainWall);
    if (!isKnown && !isClip) traps.push({ entrance: node.arrival!, inside });
  }
  return traps;
}
