import { placeKey, type Point } from '../../base/geometry.ts';
import type { Base, SavedPlayer } from './player-state.ts';

/** One state of the player. */
export interface StateNode extends Point, SavedPlayer {
  /** Its place in the order of finding. */
  index: number;
  /** The base in which it is played. */
  base: Base;
  /** The move by which it was first reached. */
  arrival: Transition | undefined;
  /** What each action leads to, and then the same again for each other base that was tried. */
  next: (StateNode | undefined)[];
}

export interface Transition {
  from: StateNode;
  /** An index into the actions. */
  action: number;
}

/** The last moves by which a node was first reached, in order. */
export function arrivalsAt(node: StateNode, most: number): Transition[] {
  const moves: Transition[] = [];
  for (let at = node; at.arrival && moves.length < most; at = at.arrival.from)
    moves.unshift(at.arrival);
  return moves;
}

/** The player's states, and the moves between them. The first is the start. */
export class StateGraph {
  readonly nodes: StateNode[] = [];
  readonly byBytes = new Map<string, StateNode>();
  readonly byPlace = new Map<number, StateNode[]>();
  private sources: StateNode[][] = [];

  /** One node for each position. */
  get firsts(): StateNode[] {
    return [...this.byPlace.values()].map(([node]) => node);
  }

  /** Returns how many there were at its position already. */
  add(node: StateNode): number {
    this.nodes.push(node);
    this.byBytes.set(node.bytes, node);
    const others = this.byPlace.get(placeKey(node));
    if (!others) this.byPlace.set(placeKey(node), [node]);
    return others ? others.push(node) - 1 : 0;
  }

  /** To be called once moves have been added, before they are followed backwards. */
  index(): void {
    this.sources = this.nodes.map(() => []);
    for (const node of this.nodes) {
      for (const to of new Set(node.next)) if (to && to !== node) this.sources[to.index].push(node);
    }
  }

  /** For each node, the fewest moves to one of the goals through nodes that `allows`, or -1. */
  distancesTo(goals: StateNode[], allows: (node: StateNode) => boolean = () => true): Int32Array {
    const distances = new Int32Array(this.nodes.length).fill(-1);
    const queue = [...goals];
    for (const { index } of goals) distances[index] = 0;
    for (const { index } of queue) {
      for (const source of this.sources[index]) {
        if (distances[source.index] >= 0 || !allows(source)) continue;
        distances[source.index] = distances[index] + 1;
        queue.push(source);
      }
    }
    return distances;
  }
}
