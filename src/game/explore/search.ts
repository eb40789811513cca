import type { Point } from '../../base/geometry.ts';
import type { Ending } from '../../machines/machine.ts';
import { samePoint } from '../adopt/controller.ts';
import { spread } from '../counting.ts';
import { MOST_STATES } from './budget.ts';
import type { OffLevel } from './off-level.ts';
import { FrameCutoff } from './frame-cutoff.ts';
import { StateGraph, type Transition, type StateNode } from './graph.ts';
import { type LiveLevel, readsOf } from './live-level.ts';
import {
  type Action,
  gapBetween,
  isPlayed,
  isSmooth,
  type FrameOutcome,
  type Stepper,
} from './stepper.ts';
import type { PlayerState, SavedPlayer, Base } from './player-state.ts';
import { skipFrameStart } from './frame-start.ts';
import type { BaseSnapshots } from './base-snapshots.ts';

export interface Crash extends Transition {
  /** None for a hang. */
  ending: Ending | undefined;
}

/** What a search works with. */
export interface SearchContext {
  stepper: Stepper;
  state: PlayerState;
  level: LiveLevel;
  offLevel: OffLevel;
  bases: BaseSnapshots;
  actions: Action[];
  /** The most frames for which an action is held while nothing of the player changes. */
  holdFrames: number;
  /** Asked now and then. */
  isSpent(): boolean;
  onPosition(position: Point): void;
}

interface Result extends Point {
  outcome: FrameOutcome;
  bytes: string;
  ending: Ending | undefined;
}

/** States at a position that has this many already wait until all others have been tried. */
const RANKS = 16;
const NODES_BETWEEN_LOOKS = 16;
/** Once it has so many states, some of them show where in a frame a move ends. */
const CUTOFF = { after: 200, nodes: 12 };

/**
 * Tries each action in each state of the player, with the rest of the game held still. Whatever
 * looks like a death is tried again at other moments, when the ghosts are elsewhere.
 */
export class StateSearch {
  readonly graph = new StateGraph();
  /** By how and where the game stops. */
  readonly crashes = new Map<string, Crash>();
  /** By cell: the first move that took its pickup. */
  readonly takings = new Map<number, Transition>();
  /** Nodes from which the level can be left, so that what follows is not known. */
  readonly exits = new Set<StateNode>();
  /** Nodes that are off the level for good, and were not followed. */
  readonly lost: StateNode[] = [];
  readonly teleports: StateNode[] = [];
  /** Nodes to which the way was shut in the first world. */
  readonly opened: StateNode[] = [];
  private readonly queues = Array.from({ length: RANKS }, () => ({
    nodes: [] as StateNode[],
    done: 0,
  }));
  private readonly skipped = new Map<Base, Base>();
  private cutoff: FrameCutoff | undefined;
  private readonly stays = new Map<string, boolean>();

  constructor(
    readonly context: SearchContext,
    start: SavedPlayer,
  ) {
    const { state, stepper, bases } = context;
    state.enter(bases.first, start);
    this.add({ ...stepper.position.read(), ...start }, bases.first, undefined);
  }

  /** To its end, or until it has so many states. False if the budget ran out first. */
  run(states = Infinity): boolean {
    for (let count = 1; ; count++) {
      const queue = this.queues.find(({ nodes, done }) => done < nodes.length);
      if (!queue || this.graph.nodes.length >= states) return true;
      if (this.graph.nodes.length >= MOST_STATES) return false;
      if (count % NODES_BETWEEN_LOOKS === 0 && this.context.isSpent()) return false;
      if (this.graph.nodes.length >= CUTOFF.after) this.cutoff ??= this.findCutoff();
      const node = queue.nodes[queue.done++];
      this.expand(node, node.base);
    }
  }

  /** Tries a node in another world than its own. What is new is then played in that one. */
  retry(node: StateNode, base: Base): void {
    const known = this.graph.nodes.length;
    if (node.next.length > 0) this.expand(node, base);
    this.opened.push(...this.graph.nodes.slice(known));
  }

  /** Readies the machine for the node's next frame. */
  enter(node: StateNode, base = node.base): void {
    const { context, skipped } = this;
    if (!skipped.has(base)) skipped.set(base, skipFrameStart(context, base, node));
    context.state.enter(skipped.get(base)!, node);
  }

  private findCutoff(): FrameCutoff {
    const { stepper, state, actions } = this.context;
    const trials = spread(this.graph.nodes, CUTOFF.nodes).flatMap((node) =>
      actions.map((action) => () => {
        this.enter(node);
        return action;
      }),
    );
    return new FrameCutoff(stepper, state, trials);
  }

  private expand(from: StateNode, base: Base): void {
    const { actions, offLevel } = this.context;
    if (offLevel.isLost(from)) return void this.lost.push(from);
    const pickups = this.pickupsNear(from);
    for (let action = 0; action < actions.length; action++) {
      const move = { from, action };
      from.next.push(this.follow(move, base, this.settle(move, base, pickups)));
    }
  }

  private pickupsNear(node: StateNode): number[] {
    const { level } = this.context;
    return level
      .cellsAround(node, 1)
      .filter((cell) => level.mover.holdsPickup(cell) && !this.takings.has(cell));
  }

  private play(move: Transition, base: Base, pickups: number[]): Result {
    const { stepper, state, actions, level, holdFrames } = this.context;
    const { from, action } = move;
    const { cutoff } = this;
    this.enter(from, base);
    const isGlanced = cutoff?.isOfUse && holdFrames === 1;
    const foreseen = isGlanced ? cutoff.glance(actions[action]) : undefined;
    // A player that has not moved by then may yet do so.
    const isKnown =
      foreseen !== undefined &&
      foreseen !== from.bytes &&
      cutoff!.isSettled(foreseen) &&
      gapBetween(from, stepper.position.read()) <= stepper.stride;
    if (isGlanced && !isKnown) this.enter(from, base);
    let outcome: FrameOutcome = 'step';
    let bytes = isKnown ? foreseen : from.bytes;
    for (
      let frames = 0;
      frames < holdFrames && outcome === 'step' && bytes === from.bytes;
      frames++
    ) {
      outcome = stepper.play(actions[action]);
      bytes = state.read();
    }
    if (foreseen !== undefined && outcome === 'step') cutoff!.compare(foreseen, bytes);
    for (const cell of pickups) {
      if (!this.takings.has(cell) && level.hasChanged(cell)) this.takings.set(cell, move);
    }
    const { x, y } = stepper.position.read();
    const isAway = (outcome === 'teleport' || outcome === 'death') && !this.staysInLevel(bytes);
    return { x, y, bytes, outcome: isAway ? 'stall' : outcome, ending: stepper.machine.ending };
  }

  /** After a leap the game may be in its next level, of which this one's cells say nothing. */
  private staysInLevel(bytes: string): boolean {
    const { stepper, level, bases, actions } = this.context;
    if (!level.keepsItsWalls()) return false;
    if (!this.stays.has(bytes)) {
      const readsLevel = (from: Base) => {
        let reads = false;
        for (const action of actions) {
          stepper.driver.restore(from);
          const plan = Array<Action>(2 * stepper.pace).fill(action);
          if (!reads)
            stepper.path(
              plan,
              readsOf(level.regions, () => (reads = true)),
            );
        }
        return reads;
      };
      const after = stepper.driver.save();
      const isFree = stepper.isFree(actions);
      this.stays.set(bytes, !isFree || readsLevel(after) || !readsLevel(bases.first));
      stepper.driver.restore(after);
    }
    return this.stays.get(bytes)!;
  }

  /** What a move does when no ghost is in the way. */
  private settle(move: Transition, base: Base, pickups: number[]): Result {
    const { bases, stepper } = this.context;
    const isPlain = (result: Result) =>
      result.outcome === 'step' &&
      (!samePoint(result, stepper.home!) || samePoint(result, move.from));
    let best = this.play(move, base, pickups);
    if (isPlain(best) || this.crashes.has(crashKey(best))) return best;
    for (const other of bases.all(this.graph)) {
      if (other === base) continue;
      const result = this.play(move, other, pickups);
      const isTunnel = isSmooth(result.outcome) && result.bytes === best.bytes;
      if (isPlain(result) || isTunnel) return result;
      if (RANKING.indexOf(result.outcome) < RANKING.indexOf(best.outcome)) best = result;
    }
    return best;
  }

  private follow(move: Transition, base: Base, result: Result): StateNode | undefined {
    const { x, y, bytes, outcome, ending } = result;
    if (isPlayed(outcome)) {
      const known = this.graph.byBytes.get(bytes);
      if (known) return known;
      const node = this.add({ x, y, bytes, held: this.context.actions[move.action] }, base, move);
      if (outcome === 'teleport') this.teleports.push(node);
      return node;
    }
    this.exits.add(move.from);
    const key = crashKey(result);
    if (outcome !== 'stall' && !this.crashes.has(key)) this.crashes.set(key, { ...move, ending });
    return undefined;
  }

  private add(
    { x, y, bytes, held }: Point & SavedPlayer,
    base: Base,
    arrival: Transition | undefined,
  ): StateNode {
    const node = { x, y, bytes, held, base, arrival, index: this.graph.nodes.length, next: [] };
    const others = this.graph.add(node);
    if (others === 0) this.context.onPosition({ x, y });
    this.queues[Math.min(others, RANKS - 1)].nodes.push(node);
    return node;
  }
}

/** The outcome that is least likely to be a ghost's doing comes first. */
const RANKING: FrameOutcome[] = ['step', 'teleport', 'death', 'stall', 'ended', 'hung'];

const crashKey = ({ outcome, ending }: Result) => `${outcome} ${ending?.at}`;
