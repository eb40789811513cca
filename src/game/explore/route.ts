import { placeKey } from '../../base/geometry.ts';
import type { Checkpoint } from '../playback.ts';
import type { StateNode } from './graph.ts';
import type { Random } from './random.ts';
import type { StateSearch } from './search.ts';
import { type Action, isSmooth } from './stepper.ts';

/** A real run: the frames played since the game was ready, and where they have led. */
export interface Route {
  actions: Action[];
  end: Checkpoint;
}

export interface Goal {
  /** For each node, the fewest moves to it. */
  distances: Int32Array;
  /** A door on the way may stay shut until this cycle. */
  opensAt: number;
}

interface Waypoint {
  frames: number;
  state: Checkpoint;
}

const FRAMES_BETWEEN_WAYPOINTS = 8;
/** In moves: how long the player may get no nearer, a way round a ghost, and all tries together. */
const MOST_IDLE = 24;
const LONGEST_DETOUR = 48;
const MOST_MOVES = 12_000;
const FEWEST_MOVES = 1500;

/**
 * Steers the real game, ghosts and all, to a node. It takes the shortest way that the search knows.
 * When that ends in a death it goes back some frames, makes a detour at random, and tries again.
 */
export class Router {
  /** It falls with each goal that is missed, since the next is likely to be missed too. */
  private effort = MOST_MOVES;

  constructor(
    private readonly search: StateSearch,
    private readonly random: Random,
    private readonly isSpent: () => boolean,
  ) {}

  /** `arrives` is asked at the goal, and may play on. */
  find<T>(start: Route, goal: Goal, arrives: (actions: Action[]) => T | undefined): T | undefined {
    const { random } = this;
    const { stepper, actions } = this.search.context;
    const played = [...start.actions];
    const waypoints: Waypoint[] = [{ frames: played.length, state: start.end }];
    const play = (action: Action) => {
      played.push(action);
      if (!isSmooth(stepper.play(action))) return false;
      if (played.length - waypoints.at(-1)!.frames >= FRAMES_BETWEEN_WAYPOINTS * stepper.pace) {
        waypoints.push({ frames: played.length, state: stepper.driver.save() });
      }
      return true;
    };
    const detour = () => {
      for (let legs = 1 + random.below(3); legs > 0; legs--) {
        const action = random.pick(actions);
        const frames = 1 + random.below(LONGEST_DETOUR * stepper.pace);
        for (let frame = 0; frame < frames; frame++) if (!play(action)) return false;
      }
      return true;
    };
    stepper.driver.restore(start.end);
    const lastFrame = stepper.frames + this.effort * stepper.pace + goal.distances[0];
    for (let attempt = 0; stepper.frames < lastFrame && !this.isSpent(); attempt++) {
      if ((attempt === 0 || detour()) && this.descend(goal, played, play)) {
        const result = arrives([...played]);
        if (result !== undefined) return result;
      }
      // Mostly a little way back, and now and then a long way.
      const back = random.below(2 ** (1 + random.below(6)));
      waypoints.length = Math.max(1, waypoints.length - back);
      played.length = waypoints.at(-1)!.frames;
      stepper.driver.restore(waypoints.at(-1)!.state);
    }
    this.effort = Math.max(this.effort / 2, FEWEST_MOVES);
    return undefined;
  }

  /** The node that the real player is in, or else one at its position. */
  private nodeInHand(distances: Int32Array): StateNode | undefined {
    const { graph, context } = this.search;
    const exact = graph.byBytes.get(context.state.read());
    if (exact && distances[exact.index] >= 0) return exact;
    const alike = graph.byPlace.get(placeKey(context.stepper.position.read()));
    return alike?.find(({ index }) => distances[index] >= 0);
  }

  private descend(
    { distances, opensAt }: Goal,
    played: Action[],
    play: (action: Action) => boolean,
  ) {
    const { stepper, actions } = this.search.context;
    for (let nearest = Infinity, idle = 0; idle < MOST_IDLE * stepper.pace; idle++) {
      const node = this.nodeInHand(distances);
      const distance = node ? distances[node.index] : Infinity;
      if (distance === 0) return true;
      if (distance < nearest || stepper.machine.cycle < opensAt)
        [nearest, idle] = [Math.min(distance, nearest), 0];
      const ways = (node?.next ?? []).flatMap((to, index) =>
        to && distances[to.index] === distance - 1 ? [actions[index % actions.length]] : [],
      );
      // A key that is held reads better than two that take turns.
      const action = ways.find((each) => each === played.at(-1)) ?? ways[0];
      if (!play(action ?? this.random.pick(actions))) return false;
    }
    return false;
  }
}
