import { groupsOf, spread } from '../counting.ts';
import type { Checkpoint } from '../playback.ts';
import { arrivalsAt, type StateNode } from './graph.ts';
import type { Base } from './player-state.ts';
import type { Random } from './random.ts';
import type { StateSearch } from './search.ts';
import { type Action, gapBetween, type Stepper } from './stepper.ts';

/** A moment of real play, some frames to play from it, and where they took the player. */
export interface PlaySample {
  from: Checkpoint;
  plan: Action[];
  path: string;
  /** The base in which its player should do the same. */
  base: Base;
}

const SHORTEST_PLAN = 2;
/** One in so many plans changes its keys half way. */
const CHANGES = 3;
/** In strides: a walk must get so far, to show what matters in one place only. */
const FAR = 2;
const MOST_LEGS = 32;
const MOST_TRIES = 5;
const SPREAD_SAMPLES = 8;
const TELEPORT_SAMPLES = 4;
/** For each action. */
const TURN_SAMPLES = 2;
const RUN_UP = 3;

/** Plays a few frames at random from the state in hand. Undefined if the player dies in them. */
function takeSample(
  stepper: Stepper,
  random: Random,
  actions: Action[],
  base: Base,
  first = random.pick(actions),
): PlaySample | undefined {
  const from = stepper.driver.save();
  const length = SHORTEST_PLAN * stepper.pace + random.below(2 * stepper.pace + 1);
  const second = random.below(CHANGES) === 0 ? random.pick(actions) : first;
  const plan = Array.from({ length }, (_, frame) => (frame < length / 2 ? first : second));
  const path = stepper.path(plan);
  return path === undefined ? undefined : { from, plan, path, base };
}

const isFar = ({ position, home, stride }: Stepper) =>
  gapBetween(position.read(), home!) > FAR * stride;

/** Or until it is far from home. */
function runUntilBlocked(stepper: Stepper, action: Action): void {
  const { driver, position, pace, stride } = stepper;
  const before = driver.save();
  for (let moves = 0; moves < FAR * stride && !isFar(stepper); moves++) {
    const last = position.read();
    if (stepper.path(Array<Action>(pace + 1).fill(action)) === undefined)
      return driver.restore(before);
    if (gapBetween(last, position.read()) === 0) return;
  }
}

/** Walks about from a state. After a death it goes on from some earlier moment. */
export function randomWalk(
  stepper: Stepper,
  random: Random,
  actions: Action[],
  { start, base, count }: { start: Checkpoint; base: Base; count: number },
): PlaySample[] {
  const samples: PlaySample[] = [];
  stepper.driver.restore(start);
  let hasBeenFar = false;
  for (let tries = 0; tries < MOST_TRIES * count; tries++) {
    if (samples.length >= count) {
      if (hasBeenFar || tries > count + MOST_LEGS) break;
      runUntilBlocked(stepper, random.pick(actions));
    }
    const again = random.below(CHANGES) === 0 ? samples.at(-1)?.plan.at(-1) : undefined;
    const sample = takeSample(stepper, random, actions, base, again);
    if (sample) samples.push(sample);
    else stepper.driver.restore(samples.length > 0 ? random.pick(samples).from : start);
    hasBeenFar ||= isFar(stepper);
  }
  return samples;
}

/** One node on each kind of ground. */
function onEachValue({ graph, context: { level } }: StateSearch): StateNode[] {
  const { cells } = level.maze.grid;
  return groupsOf(graph.nodes, (node) => cells[level.cellAt(node)]).map(
    (nodes) => nodes[nodes.length >> 1],
  );
}

/** Real play all over the level, since ice, a ladder or a tunnel may have a state of its own. */
export function samplesAcross(search: StateSearch, random: Random): PlaySample[] {
  const { stepper, state, actions } = search.context;
  const turns = groupsOf(
    search.graph.nodes.filter(
      ({ arrival }) => arrival && arrival.action !== arrival.from.arrival?.action,
    ),
    ({ arrival }) => arrival!.action,
  );
  const nodes = [
    ...turns.flatMap((all) => spread(all, TURN_SAMPLES)),
    ...spread(search.teleports, TELEPORT_SAMPLES),
    ...onEachValue(search),
    ...spread(search.graph.nodes, SPREAD_SAMPLES),
  ];
  return nodes.flatMap((node) => {
    const moves = arrivalsAt(node, RUN_UP);
    if (moves.length > 0) search.moves.enter(moves[0].from, node.base);
    else state.enter(node.base, node);
    if (stepper.path(moves.map(({ action }) => actions[action])) === undefined) return [];
    return takeSample(stepper, random, actions, node.base) ?? [];
  });
}
