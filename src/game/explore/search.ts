import { placeKey, type Point } from '../../base/geometry.ts';
import { MOST_STATES } from './budget.ts';
import { StateGraph, type StateNode, type Transition } from './graph.ts';
import { MovePlayer, type MoveResult } from './moves.ts';
import type { Base, SavedPlayer } from './player-state.ts';
import type { SearchContext } from './search-context.ts';
import { isPlayed, isSmooth } from './stepper.ts';

/** A move that ends in a death, a stall or the game's end, wherever the ghosts are. */
export interface Exit extends Transition {
  result: MoveResult;
}

/** What stopped a search before its end. `astray` is the cap on what lies beyond a fault. */
export type SearchLimit = 'time' | 'states' | 'astray';

/** States at a position that has this many already wait until all others have been tried. */
const RANKS = 16;
const NODES_BETWEEN_LOOKS = 16;
/** Beyond a wall or a hole in the border may lie every pixel of the screen. */
const MOST_ASTRAY = { positions: 3000, states: 40_000 };
/** The worst that is on the way to a node. They are searched in this order. */
const WAYS = { clean: 0, offLevel: 1, throughWall: 2 };

/**
 * Tries each action in each state of the player, with the rest of the game held still. What is
 * reached only through a wall or from off the level is left until last.
 */
export class StateSearch {
  readonly graph = new StateGraph();
  readonly moves: MovePlayer;
  readonly exits: Exit[] = [];
  /** Nodes that are off the level for good, and were not followed. */
  readonly lost: StateNode[] = [];
  readonly teleports: StateNode[] = [];
  limit: SearchLimit | undefined;
  /** By way, and then by rank. */
  private readonly queues = Array.from({ length: Object.keys(WAYS).length * RANKS }, () => ({
    nodes: [] as StateNode[],
    done: 0,
  }));
  /** For each node. */
  private readonly ways: number[] = [];
  private readonly triedAstray = { positions: 0, states: 0 };
  private readonly startsOnOpenGround: boolean;

  constructor(
    readonly context: SearchContext,
    start: SavedPlayer,
  ) {
    const { state, stepper, bases } = context;
    this.moves = new MovePlayer(context, this.graph);
    state.enter(bases.first, start);
    this.startsOnOpenGround = context.level.isOnOpenGround(stepper.position.read());
    this.add({ ...stepper.position.read(), ...start }, bases.first, undefined);
  }

  /** To its end, or until it has so many states. False if it came to a limit first. */
  run(states = Infinity): boolean {
    const { nodes } = this.graph;
    for (let count = 1; !this.limit; count++) {
      const queue = this.queues.find((each) => each.done < each.nodes.length);
      if (!queue || nodes.length >= states) return true;
      const node = queue.nodes[queue.done];
      if (nodes.length >= MOST_STATES) this.limit = 'states';
      else if (this.isAstray(node) && !this.mayGoAstray(node)) this.limit = 'astray';
      else if (count % NODES_BETWEEN_LOOKS !== 0 || this.hasTime()) {
        queue.done++;
        this.expand(node, node.base);
      }
    }
    return false;
  }

  hasTime(): boolean {
    if (this.context.isSpent()) this.limit ??= 'time';
    return !this.limit;
  }

  /** Tries a node in another base than its own. What is new is then played in that one. */
  retry(node: StateNode, base: Base): void {
    if (node.next.length > 0) this.expand(node, base);
  }

  isThroughWall({ index }: StateNode): boolean {
    return this.ways[index] === WAYS.throughWall;
  }

  /** A tunnel or a jump over the top also leaves the level, and what follows it is not cut short. */
  private isAstray({ index }: StateNode): boolean {
    return this.ways[index] > (this.lost.length > 0 ? WAYS.clean : WAYS.offLevel);
  }

  private mayGoAstray(node: StateNode): boolean {
    const { triedAstray: tried, graph } = this;
    if (graph.byPlace.get(placeKey(node))![0] === node) tried.positions++;
    return tried.positions <= MOST_ASTRAY.positions && ++tried.states <= MOST_ASTRAY.states;
  }

  private expand(from: StateNode, base: Base): void {
    if (this.context.offLevel.isLost(from)) return void this.lost.push(from);
    for (const [action, result] of this.moves.playAll(from, base).entries()) {
      from.next.push(this.follow({ from, action }, base, result));
    }
  }

  private follow(move: Transition, base: Base, result: MoveResult): StateNode | undefined {
    const { x, y, bytes, outcome } = result;
    if (!isSmooth(outcome)) this.exits.push({ ...move, result });
    if (!isPlayed(outcome)) return undefined;
    const known = this.graph.byBytes.get(bytes);
    if (known) return known;
    const node = this.add({ x, y, bytes, held: this.context.actions[move.action] }, base, move);
    if (outcome === 'teleport') this.teleports.push(node);
    return node;
  }

  private add(
    { x, y, bytes, held }: Point & SavedPlayer,
    base: Base,
    arrival: Transition | undefined,
  ): StateNode {
    const node = { x, y, bytes, held, base, arrival, index: this.graph.nodes.length, next: [] };
    const others = this.graph.add(node);
    if (others === 0) this.context.onPosition({ x, y });
    const way = arrival ? Math.max(this.ways[arrival.from.index], this.wayAt(node)) : WAYS.clean;
    this.ways.push(way);
    this.queues[way * RANKS + Math.min(others, RANKS - 1)].nodes.push(node);
    return node;
  }

  /** A wall that is entered in a later base is a door. */
  private wayAt(node: StateNode): number {
    const { level, bases } = this.context;
    const mayClip = this.startsOnOpenGround && node.base === bases.first;
    if (mayClip && level.walls.firstIn(level.boxAt(node))) return WAYS.throughWall;
    return level.isPastEdge(node) ? WAYS.offLevel : WAYS.clean;
  }
}
