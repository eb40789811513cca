import type { Point } from '../../base/geometry.ts';
import type { Ending } from '../../machines/machine.ts';
import { samePoint } from '../adopt/controller.ts';
import { spread } from '../counting.ts';
import { MOST_STATES } from './budget.ts';
import type { Edges } from './edges.ts';
import { Foresight } from './foresight.ts';
import { Graph, type Move, type Node } from './graph.ts';
import { type LiveLevel, readsOf } from './live-level.ts';
import { type Action, gapBetween, isPlayed, isSmooth, type Outcome, type Pilot } from './pilot.ts';
import type { PlayerState, Pose, World } from './player-state.ts';
import { wind } from './wind.ts';
import type { Worlds } from './worlds.ts';

export interface Crash extends Move {
  /** None for a hang. */
  ending: Ending | undefined;
}

/** What a search works with. */
export interface Setting {
  pilot: Pilot;
  state: PlayerState;
  level: LiveLevel;
  edges: Edges;
  worlds: Worlds;
  actions: Action[];
  /** The most frames for which an action is held while nothing of the player changes. */
  patience: number;
  /** Asked now and then. */
  isSpent(): boolean;
  onPosition(position: Point): void;
}

interface Result extends Point {
  outcome: Outcome;
  bytes: string;
  ending: Ending | undefined;
}

/** States at a position that has this many already wait until all others have been tried. */
const RANKS = 16;
const NODES_BETWEEN_LOOKS = 16;
/** Once it has so many states, some of them show where in a frame a move ends. */
const FORESIGHT = { after: 200, nodes: 12 };

/**
 * Tries each action in each state of the player, with the rest of the game held still. Whatever
 * looks like a death is tried again at other moments, when the ghosts are elsewhere.
 */
export class Search {
  readonly graph = new Graph();
  /** By how and where the game stops. */
  readonly crashes = new Map<string, Crash>();
  /** By cell: the first move that took its pickup. */
  readonly takings = new Map<number, Move>();
  /** Nodes from which the level can be left, so that what follows is not known. */
  readonly exits = new Set<Node>();
  /** Nodes that are off the level for good, and were not followed. */
  readonly lost: Node[] = [];
  readonly leaps: Node[] = [];
  /** Nodes to which the way was shut in the first world. */
  readonly opened: Node[] = [];
  private readonly queues = Array.from({ length: RANKS }, () => ({ nodes: [] as Node[], done: 0 }));
  private readonly wound = new Map<World, World>();
  private foresight: Foresight | undefined;
  private readonly stays = new Map<string, boolean>();

  constructor(
    readonly setting: Setting,
    start: Pose,
  ) {
    const { state, pilot, worlds } = setting;
    state.enter(worlds.first, start);
    this.add({ ...pilot.position.read(), ...start }, worlds.first, undefined);
  }

  /** To its end, or until it has so many states. False if the budget ran out first. */
  run(states = Infinity): boolean {
    for (let count = 1; ; count++) {
      const queue = this.queues.find(({ nodes, done }) => done < nodes.length);
      if (!queue || this.graph.nodes.length >= states) return true;
      if (this.graph.nodes.length >= MOST_STATES) return false;
      if (count % NODES_BETWEEN_LOOKS === 0 && this.setting.isSpent()) return false;
      if (this.graph.nodes.length >= FORESIGHT.after) this.foresight ??= this.learnForesight();
      const node = queue.nodes[queue.done++];
      this.expand(node, node.world);
    }
  }

  /** Tries a node in another world than its own. What is new is then played in that one. */
  retry(node: Node, world: World): void {
    const known = this.graph.nodes.length;
    if (node.next.length > 0) this.expand(node, world);
    this.opened.push(...this.graph.nodes.slice(known));
  }

  /** Readies the machine for the node's next frame. */
  enter(node: Node, world = node.world): void {
    const { setting, wound } = this;
    if (!wound.has(world)) wound.set(world, wind(setting, world, node));
    setting.state.enter(wound.get(world)!, node);
  }

  private learnForesight(): Foresight {
    const { pilot, state, actions } = this.setting;
    const trials = spread(this.graph.nodes, FORESIGHT.nodes).flatMap((node) =>
      actions.map((action) => () => {
        this.enter(node);
        return action;
      }),
    );
    return new Foresight(pilot, state, trials);
  }

  private expand(from: Node, world: World): void {
    const { actions, edges } = this.setting;
    if (edges.isLost(from)) return void this.lost.push(from);
    const pickups = this.pickupsNear(from);
    for (let action = 0; action < actions.length; action++) {
      const move = { from, action };
      from.next.push(this.follow(move, world, this.settle(move, world, pickups)));
    }
  }

  private pickupsNear(node: Node): number[] {
    const { level } = this.setting;
    return level
      .cellsAround(node, 1)
      .filter((cell) => level.mover.holdsPickup(cell) && !this.takings.has(cell));
  }

  private play(move: Move, world: World, pickups: number[]): Result {
    const { pilot, state, actions, level, patience } = this.setting;
    const { from, action } = move;
    const { foresight } = this;
    this.enter(from, world);
    const isGlanced = foresight?.isOfUse && patience === 1;
    const foreseen = isGlanced ? foresight.glance(actions[action]) : undefined;
    // A player that has not moved by then may yet do so.
    const isKnown =
      foreseen !== undefined &&
      foreseen !== from.bytes &&
      foresight!.isSettled(foreseen) &&
      gapBetween(from, pilot.position.read()) <= pilot.stride;
    if (isGlanced && !isKnown) this.enter(from, world);
    let outcome: Outcome = 'step';
    let bytes = isKnown ? foreseen : from.bytes;
    for (
      let frames = 0;
      frames < patience && outcome === 'step' && bytes === from.bytes;
      frames++
    ) {
      outcome = pilot.play(actions[action]);
      bytes = state.read();
    }
    if (foreseen !== undefined && outcome === 'step') foresight!.compare(foreseen, bytes);
    for (const cell of pickups) {
      if (!this.takings.has(cell) && level.hasChanged(cell)) this.takings.set(cell, move);
    }
    const { x, y } = pilot.position.read();
    const isAway = (outcome === 'leap' || outcome === 'upset') && !this.staysInLevel(bytes);
    return { x, y, bytes, outcome: isAway ? 'stall' : outcome, ending: pilot.machine.ending };
  }

  /** After a leap the game may be in its next level, of which this one's cells say nothing. */
  private staysInLevel(bytes: string): boolean {
    const { pilot, level, worlds, actions } = this.setting;
    if (!level.keepsItsWalls()) return false;
    if (!this.stays.has(bytes)) {
      const readsLevel = (from: World) => {
        let reads = false;
        for (const action of actions) {
          pilot.driver.restore(from);
          const plan = Array<Action>(2 * pilot.pace).fill(action);
          if (!reads)
            pilot.trail(
              plan,
              readsOf(level.regions, () => (reads = true)),
            );
        }
        return reads;
      };
      const after = pilot.driver.save();
      const isFree = pilot.isFree(actions);
      this.stays.set(bytes, !isFree || readsLevel(after) || !readsLevel(worlds.first));
      pilot.driver.restore(after);
    }
    return this.stays.get(bytes)!;
  }

  /** What a move does when no ghost is in the way. */
  private settle(move: Move, world: World, pickups: number[]): Result {
    const { worlds, pilot } = this.setting;
    const isPlain = (result: Result) =>
      result.outcome === 'step' &&
      (!samePoint(result, pilot.home!) || samePoint(result, move.from));
    let best = this.play(move, world, pickups);
    if (isPlain(best) || this.crashes.has(crashKey(best))) return best;
    for (const other of worlds.all(this.graph)) {
      if (other === world) continue;
      const result = this.play(move, other, pickups);
      const isTunnel = isSmooth(result.outcome) && result.bytes === best.bytes;
      if (isPlain(result) || isTunnel) return result;
      if (RANKING.indexOf(result.outcome) < RANKING.indexOf(best.outcome)) best = result;
    }
    return best;
  }

  private follow(move: Move, world: World, result: Result): Node | undefined {
    const { x, y, bytes, outcome, ending } = result;
    if (isPlayed(outcome)) {
      const known = this.graph.byBytes.get(bytes);
      if (known) return known;
      const node = this.add({ x, y, bytes, held: this.setting.actions[move.action] }, world, move);
      if (outcome === 'leap') this.leaps.push(node);
      return node;
    }
    this.exits.add(move.from);
    const key = crashKey(result);
    if (outcome !== 'stall' && !this.crashes.has(key)) this.crashes.set(key, { ...move, ending });
    return undefined;
  }

  private add({ x, y, bytes, held }: Point & Pose, world: World, arrival: Move | undefined): Node {
    const node = { x, y, bytes, held, world, arrival, index: this.graph.nodes.length, next: [] };
    const others = this.graph.add(node);
    if (others === 0) this.setting.onPosition({ x, y });
    this.queues[Math.min(others, RANKS - 1)].nodes.push(node);
    return node;
  }
}

/** The outcome that is least likely to be a ghost's doing comes first. */
const RANKING: Outcome[] = ['step', 'leap', 'upset', 'stall', 'ended', 'hung'];

const crashKey = ({ outcome, ending }: Result) => `${outcome} ${ending?.at}`;
