import { spread } from '../counting.ts';
import type { Dice } from './dice.ts';
import type { Graph, Move } from './graph.ts';
import type { LiveLevel } from './live-level.ts';
import { type Action, isSmooth, type Pilot } from './pilot.ts';
import type { PlayerState, World } from './player-state.ts';

/** The moves' worth of frames from each moment to the next. They share no factor, as patrols may. */
const INTERVALS = [23, 59, 131];
const HIDING_PLACES = 4;
const PLACES_TRIED = 4;

/** The moments of the game into which the player is put. */
export class Worlds {
  private readonly timed: World[];

  constructor(
    readonly first: World,
    private readonly pilot: Pilot,
    private readonly state: PlayerState,
    private readonly level: LiveLevel,
    private readonly actions: Action[],
    private readonly dice: Dice,
  ) {
    this.timed = [first];
  }

  /** The first and some later ones, each made when it is first wanted. */
  *all(graph: Graph): Generator<World> {
    yield this.first;
    for (const [index, moves] of INTERVALS.entries()) {
      this.timed[index + 1] ??= this.later(graph, this.timed[index], moves * this.pilot.pace);
      if (this.timed[index + 1] !== this.timed[index]) yield this.timed[index + 1];
    }
  }

  /** The world once all these moves have been made in it: keys taken and switches trodden on. */
  after(graph: Graph, moves: Move[], from: World): World {
    const { pilot, state } = this;
    let world = from;
    for (const move of moves) {
      state.enter(world, move.from);
      const action = this.actions[move.action];
      if (!isSmooth(pilot.play(action))) continue;
      const next = pilot.driver.save();
      if (this.isPlayable(graph, next)) world = next;
    }
    return world;
  }

  /** Lets time pass with the player out of the way. It may come to less than was asked for. */
  private later(graph: Graph, from: World, frames: number): World {
    const { pilot, state, dice } = this;
    let best = from;
    for (let tries = 0; tries < HIDING_PLACES; tries++) {
      const node = dice.pick(graph.nodes);
      const action = dice.pick(this.actions);
      const moments: World[] = [];
      state.enter(from, node);
      let frame = 1;
      for (; frame <= frames && pilot.play(action) === 'step'; frame++) {
        if (frame % (frames >> 2) === 0 || frame === frames) moments.push(pilot.driver.save());
      }
      const last = moments.findLast((world) => this.isPlayable(graph, world));
      if (last && last.snapshot.cycle > best.snapshot.cycle) best = last;
      if (frame > frames && last === moments.at(-1)) break;
    }
    return best;
  }

  /** It is the same level, and not one in which the player is dying. */
  private isPlayable(graph: Graph, world: World): boolean {
    const { pilot, state, actions } = this;
    pilot.driver.restore(world);
    if (!this.level.keepsItsWalls()) return false;
    return spread(graph.nodes, PLACES_TRIED).some((node) => {
      state.enter(world, node);
      return pilot.isFree(actions);
    });
  }
}
