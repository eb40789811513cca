import type { Listener } from '../../machines/machine.ts';
import { spread } from '../counting.ts';
import type { StateGraph, StateNode } from './graph.ts';
import type { LiveLevel } from './live-level.ts';
import type { Base, PlayerState } from './player-state.ts';
import type { Random } from './random.ts';
import type { Action, Stepper } from './stepper.ts';

/** Keys that are held for some frames, from a state of the player. */
export interface Press {
  from: StateNode;
  keys: Action;
  frames: number;
}

/** The moves' worth of frames from each base to the next. They share no factor, as patrols may. */
const INTERVALS = [23, 59, 131];
const HIDING_PLACES = 4;
const PLACES_TRIED = 3;
/** The moves for which a player that is put into a base must live. */
const GRACE = 3;
/** With so many presses in a row that end badly, the player is caught wherever it is put. */
const MOST_FAILURES = 3;

/** The snapshots of the game into which the player is put. */
export class BaseSnapshots {
  private readonly timed: Base[];
  private readonly histories = new WeakMap<Base, Press[]>();

  constructor(
    readonly first: Base,
    private readonly stepper: Stepper,
    private readonly state: PlayerState,
    private readonly level: LiveLevel,
    private readonly actions: Action[],
    private readonly random: Random,
  ) {
    this.timed = [first];
  }

  /** The first and some later ones, each made when it is first wanted. */
  *all(graph: StateGraph): Generator<Base> {
    yield this.first;
    for (const [index, moves] of INTERVALS.entries()) {
      this.timed[index + 1] ??= this.later(graph, this.timed[index], moves * this.stepper.pace);
      if (this.timed[index + 1] !== this.timed[index]) yield this.timed[index + 1];
    }
  }

  /** The presses that made a base what it is, which real play has to make too. */
  historyOf(base: Base): Press[] {
    return this.histories.get(base) ?? [];
  }

  /** The game once these presses have been made in it, or as many as leave it playable. */
  after(graph: StateGraph, presses: Press[], from: Base): Base {
    const { stepper, state } = this;
    const made: { press: Press; base: Base }[] = [];
    let failures = 0;
    for (const press of presses) {
      state.enter(made.at(-1)?.base ?? from, press.from);
      const isMade = stepper.path(Array<Action>(press.frames).fill(press.keys)) !== undefined;
      if (isMade) made.push({ press, base: stepper.driver.save() });
      failures = isMade ? 0 : failures + 1;
      if (failures === MOST_FAILURES) break;
    }
    for (let back = 1; made.length > 0; made.length = Math.max(made.length - back, 0), back *= 2) {
      const { base } = made.at(-1)!;
      if (!this.isPlayable(graph, base)) continue;
      this.histories.set(base, [...this.historyOf(from), ...made.map(({ press }) => press)]);
      return base;
    }
    return from;
  }

  /** Lets time pass with the player out of the way. It may come to less than was asked for. */
  later(graph: StateGraph, from: Base, frames: number, listener?: Listener): Base {
    const { stepper, state, random } = this;
    const spacing = Math.max(frames >> 2, 1);
    let best = from;
    for (let tries = 0; tries < HIDING_PLACES; tries++) {
      const node = random.pick(graph.nodes);
      const action = random.pick(this.actions);
      const moments: Base[] = [];
      state.enter(from, node);
      let frame = 1;
      for (; frame <= frames && stepper.play(action, listener) === 'step'; frame++) {
        if (frame % spacing === 0 || frame === frames) moments.push(stepper.driver.save());
      }
      const last = moments.findLast((base) => this.isPlayable(graph, base));
      if (last && last.snapshot.cycle > best.snapshot.cycle) best = last;
      if (frame > frames && last === moments.at(-1)) break;
    }
    this.histories.set(best, this.historyOf(from));
    return best;
  }

  /** It is the same level, and not one in which the player is dying. */
  private isPlayable(graph: StateGraph, base: Base): boolean {
    const { stepper, state, actions } = this;
    stepper.driver.restore(base);
    if (!this.level.keepsItsWalls()) return false;
    const grace = Array<Action>(GRACE * stepper.pace).fill(actions[0]);
    return spread(graph.nodes, PLACES_TRIED).some((node) => {
      state.enter(base, node);
      return stepper.isFree(actions) && stepper.path(grace) !== undefined;
    });
  }
}
