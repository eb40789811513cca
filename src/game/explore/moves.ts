import { type Point, samePoint } from '../../base/geometry.ts';
import type { Ending, Listener } from '../../machines/machine.ts';
import { spread } from '../counting.ts';
import type { Checkpoint } from '../playback.ts';
import { FrameCutoff } from './frame-cutoff.ts';
import { skipFrameStart } from './frame-start.ts';
import { arrivalsAt, type StateGraph, type StateNode, type Transition } from './graph.ts';
import { readsOf } from './live-level.ts';
import type { Base } from './player-state.ts';
import type { SearchContext } from './search-context.ts';
import { type Action, type FrameOutcome, gapBetween, isPlayed, isSmooth } from './stepper.ts';

export interface MoveResult extends Point {
  outcome: FrameOutcome;
  /** The player's state. */
  bytes: string;
  ending: Ending | undefined;
  /** Names the place in the code, if the game has ended or hung. */
  stop?: string;
}

/** The outcome that is least likely to be a ghost's doing comes first. */
const RANKING: FrameOutcome[] = ['step', 'teleport', 'death', 'stall', 'ended', 'hung'];
/** Once there are so many states, some of them show where in a frame a move ends. */
const CUTOFF = { after: 200, nodes: 12, revisions: 4 };
/** A stop that so many moves came to, in every base, is not tried in other bases again. */
const CERTAIN = 4;
/** In cycles: a shorter start of a frame costs less to play again than to save. */
const LEAST_SHARED = 300;
const READS_SAMPLED = 16;

/** Plays the search's moves, and leaves out the parts of a frame that it knows already. */
export class MovePlayer {
  /** By cell: the first move that took its pickup. */
  readonly takings = new Map<number, Transition>();
  /** The stops that a move came to in one base and not in another, as it does with a ghost. */
  readonly deaths = new Set<string>();
  private readonly stops = new Map<string, number>();
  private readonly skipped = new Map<Base, Base>();
  private readonly stays = new Map<string, boolean>();
  private cutoff: FrameCutoff | undefined;
  /** Those that changed the player after an earlier cutoff's mark. */
  private readonly lateMoves: Transition[] = [];
  /** The last node that was entered, played as far as its first ask for a key. */
  private shared: { node: StateNode; base: Base; checkpoint: Checkpoint } | undefined;
  private isWorthSharing = true;

  constructor(
    private readonly context: SearchContext,
    private readonly graph: StateGraph,
  ) {}

  /** Readies the machine for the node's next frame. */
  enter(node: StateNode, base = node.base): void {
    const { context, skipped } = this;
    if (!skipped.has(base)) {
      const { first } = context.bases;
      const isTrusted = (skipped.get(first) ?? first) !== first;
      skipped.set(base, skipFrameStart(context, base, node, isTrusted));
    }
    context.state.enter(skipped.get(base)!, node);
  }

  /** Holds an action's keys until something of the player has changed. */
  hold(action: Action, listener?: Listener): { outcome: FrameOutcome; frames: number } {
    const { stepper, state, holdFrames } = this.context;
    const before = state.read();
    for (let frames = 1; ; frames++) {
      const outcome = stepper.play(action, listener);
      const isOver = frames === holdFrames || outcome !== 'step' || state.read() !== before;
      if (isOver) return { outcome, frames };
    }
  }

  /** What each action does when no ghost is in the way. */
  playAll(from: StateNode, base: Base): MoveResult[] {
    const { level, actions } = this.context;
    if (this.graph.nodes.length >= CUTOFF.after) this.cutoff ??= this.findCutoff();
    const pickups = level
      .cellsAround(from, 1)
      .filter((cell) => level.mover.holdsPickup(cell) && !this.takings.has(cell));
    this.share(from, base);
    return actions.map((_, action) => this.playPastGhosts({ from, action }, base, pickups));
  }

  private playPastGhosts(move: Transition, base: Base, pickups: number[]): MoveResult {
    const { bases, stepper } = this.context;
    const { deaths, stops } = this;
    const isPlain = (result: MoveResult) =>
      result.outcome === 'step' &&
      (!samePoint(result, stepper.home!) || samePoint(result, move.from));
    const first = this.play(move, base, pickups);
    const { stop = '' } = first;
    if (isPlain(first) || (stops.get(stop)! >= CERTAIN && !deaths.has(stop))) return first;
    const inOneGo = stop ? this.playWithRunUp(move, base) : undefined;
    if (inOneGo) deaths.add(stop);
    if (inOneGo) return inOneGo;
    let best = first;
    for (const other of bases.all(this.graph)) {
      if (other === base) continue;
      const result = this.play(move, other, pickups);
      if (stop && isPlayed(result.outcome)) deaths.add(stop);
      const isTunnel = isSmooth(result.outcome) && result.bytes === best.bytes;
      if (isPlain(result) || isTunnel) return result;
      if (RANKING.indexOf(result.outcome) < RANKING.indexOf(best.outcome)) best = result;
    }
    if (stop) stops.set(stop, (stops.get(stop) ?? 0) + 1);
    return best;
  }

  /** A pickup that the player has just taken is still there in the base, where no real play has it. */
  private playWithRunUp(move: Transition, base: Base): MoveResult | undefined {
    const { stepper, actions } = this.context;
    const runUp = [...arrivalsAt(move.from, stepper.stride), move];
    this.enter(runUp[0].from, base);
    const goesOn = ({ from, action }: Transition) =>
      samePoint(from, stepper.position.read()) && isSmooth(this.hold(actions[action]).outcome);
    return runUp.length > 1 && runUp.every(goesOn) ? this.resultOf('step') : undefined;
  }

  private play(move: Transition, base: Base, pickups: number[]): MoveResult {
    const { level } = this.context;
    const outcome = this.playFrames(move, base, base !== move.from.base && pickups.length > 0);
    for (const cell of pickups) {
      if (!this.takings.has(cell) && level.hasChanged(cell)) this.takings.set(cell, move);
    }
    return this.resultOf(outcome);
  }

  private resultOf(outcome: FrameOutcome): MoveResult {
    const { stepper, state } = this.context;
    const { x, y } = stepper.position.read();
    const [bytes, { ending }] = [state.read(), stepper.machine];
    const stop = outcome === 'hung' ? stepper.hang.stack : ending && String(ending.at);
    const isAway = (outcome === 'teleport' || outcome === 'death') && !this.staysInLevel(bytes);
    return { x, y, bytes, outcome: isAway ? 'stall' : outcome, ending, stop };
  }

  /** A pickup may be taken late in a frame, so a second try beside one plays all of it. */
  private playFrames({ from, action }: Transition, base: Base, isWhole: boolean): FrameOutcome {
    const { stepper, state, actions, holdFrames } = this.context;
    const { cutoff } = this;
    this.resume(from, base);
    if (holdFrames > 1) return this.hold(actions[action]).outcome;
    if (isWhole || !cutoff?.isOfUse) return stepper.play(actions[action], undefined, from);
    const early = cutoff.playToMark(actions[action]);
    // A player that moves only in some frames may have done so in none of the cutoff's trials.
    const mayYetMove = early === from.bytes && stepper.pace > 1;
    const isKnown = early !== undefined && !mayYetMove && cutoff.isSettled(early);
    if (isKnown && gapBetween(from, stepper.position.read()) <= stepper.stride) return 'step';
    this.resume(from, base);
    const outcome = stepper.play(actions[action], undefined, from);
    if (early !== undefined && outcome === 'step' && !cutoff.compare(early, state.read())) {
      if (this.lateMoves.push({ from, action }) <= CUTOFF.revisions) this.cutoff = undefined;
    }
    return outcome;
  }

  /** What the game does with a state before it asks for a key is the same for every action. */
  private share(node: StateNode, base: Base): void {
    const { stepper, holdFrames } = this.context;
    const { machine, driver } = stepper;
    if (!this.isWorthSharing || holdFrames > 1) return;
    this.enter(node, base);
    const { cycle } = machine;
    const hasAsked = stepper.runToAsk();
    if (!this.shared) this.isWorthSharing = hasAsked && machine.cycle - cycle >= LEAST_SHARED;
    if (hasAsked && this.isWorthSharing) this.shared = { node, base, checkpoint: driver.save() };
  }

  private resume(node: StateNode, base: Base): void {
    const { shared } = this;
    if (shared?.node !== node || shared.base !== base) this.enter(node, base);
    else this.context.stepper.driver.restore(shared.checkpoint);
  }

  private findCutoff(): FrameCutoff {
    const { stepper, state, actions } = this.context;
    const moves = spread(this.graph.nodes, CUTOFF.nodes).flatMap((from) =>
      actions.map((_, action) => ({ from, action })),
    );
    const trials = [...this.lateMoves, ...moves].map(({ from, action }) => () => {
      this.enter(from);
      return actions[action];
    });
    return new FrameCutoff(stepper, state, trials);
  }

  /** After a teleport the game may be in its next level, of which this one's cells say nothing. */
  private staysInLevel(bytes: string): boolean {
    const { stepper, level, actions } = this.context;
    if (!level.keepsItsWalls()) return false;
    if (!this.stays.has(bytes)) {
      const after = stepper.driver.save();
      const stays =
        level.regions.length === 0 ||
        !stepper.isFree(actions) ||
        this.readsLevel(after) ||
        !this.alwaysReadsLevel();
      this.stays.set(bytes, stays);
    }
    return this.stays.get(bytes)!;
  }

  /** A game that takes its walls from the screen may read its table only at a pickup. */
  private alwaysReadsLevel(): boolean {
    return spread(this.graph.nodes, READS_SAMPLED).every((node) => {
      this.enter(node);
      return this.readsLevel(this.context.stepper.driver.save());
    });
  }

  private readsLevel(from: Checkpoint): boolean {
    const { stepper, level, actions } = this.context;
    let reads = false;
    const listener = readsOf(level.regions, () => (reads = true));
    return actions.some((action) => {
      stepper.driver.restore(from);
      stepper.path(Array<Action>(2 * stepper.pace).fill(action), listener);
      return reads;
    });
  }
}
