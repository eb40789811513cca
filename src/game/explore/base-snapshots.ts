import { spread } from '../counting.ts';
import type { Random } from './random.ts';
import type { StateGraph, Transition } from './graph.ts';
import type { LiveLevel } from './live-level.ts';
import { type Action, isSmooth, type Stepper } from './stepper.ts';
import type { PlayerState, Base } from './player-state.ts';

/** The moves' worth of frames from each moment to the next. They share no factor, as patrols may. */
const INTERVALS = [23, 59, 131];
const HIDING_PLACES = 4;
const PLACES_TRIED = 4;

/** The moments of the game into which the player is put. */
export class BaseSnapshots {
  private readonly timed: Base[];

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

  /** The world once all these moves have been made in it: keys taken and switches trodden on. */
  after(graph: StateGraph, moves: Transition[], from: Base): Base {
    const { stepper, state } = this;
    let base = from;
    for (const move of moves) {
      state.enter(base, move.from);
      const action = this.actions[move.action];
      if (!isSmooth(stepper.play(action))) continue;
      const next = stepper.driver.save();
      if (this.isPlayable(graph, next)) base = next;
    }
    return base;
  }

  /** Lets time pass with the player out of the way. It may come to less than was asked for. */
  private later(graph: StateGraph, from: Base, frames: number): Base {
    const { stepper, state, random } = this;
    let best = from;
    for (let tries = 0; tries < HIDING_PLACES; tries++) {
      const node = random.pick(graph.nodes);
      const action = random.pick(this.actions);
      const moments: Base[] = [];
      state.enter(from, node);
      let frame = 1;
      for (; frame <= frames && stepper.play(action) === 'step'; frame++) {
        if (frame % (frames >> 2) === 0 || frame === frames) moments.push(stepper.driver.save());
      }
      const last = moments.findLast((base) => this.isPlayable(graph, base));
      if (last && last.snapshot.cycle > best.snapshot.cycle) best = last;
      if (frame > frames && last === moments.at(-1)) break;
    }
    return best;
  }

  /** It is the same level, and not one in which the player is dying. */
  private isPlayable(graph: StateGraph, base: Base): boolean {
    const { stepper, state, actions } = this;
    stepper.driver.restore(base);
    if (!this.level.keepsItsWalls()) return false;
    return spread(graph.nodes, PLACES_TRIED).some((node) => {
      state.enter(base, node);
      return stepper.isFree(actions);
    });
  }
}
