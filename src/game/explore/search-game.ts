import { InputError } from '../../base/errors.ts';
import { placeKey } from '../../base/geometry.ts';
import { STEP_X, STEP_Y } from '../../maze/directions.ts';
import { groupsOf, spread } from '../counting.ts';
import { findActions, findButtons, headingOf, singleKeys } from './actions.ts';
import { type Barrier, barriersIn } from './barriers.ts';
import { BaseSnapshots } from './base-snapshots.ts';
import { Doors } from './doors.ts';
import type { FirstMove } from './first-move.ts';
import type { StateNode } from './graph.ts';
import { StateFinder } from './learn-state.ts';
import { OffLevel } from './off-level.ts';
import type { Random } from './random.ts';
import { randomWalk, samplesAcross } from './samples.ts';
import type { SearchContext } from './search-context.ts';
import { StateSearch } from './search.ts';
import type { Action } from './stepper.ts';

const SAMPLES = 40;
/** The numbers of states at which a search is held to real play. The first come cheap to redo. */
const AUDITS = [150, 1200, Infinity];
const MOST_RESTARTS = 8;
/** With a greater share of samples that no memory explains, the player moves by the time. */
const TIMED = 1 / 4;
const RETRIES_IN_A_CELL = 3;

/** A combination of keys may bring state of its own to light, and that more combinations. */
function learnToMove({ stepper, ready, base, level, controls }: FirstMove, random: Random) {
  const walk = (actions: Action[]) =>
    randomWalk(stepper, random, actions, { start: ready, base, count: SAMPLES });
  let actions = singleKeys(controls);
  let samples = walk(actions);
  const finder = new StateFinder(stepper, level, actions);
  const others = [...(controls.others ?? []), ...findButtons(stepper, level, controls, samples)];
  for (;;) {
    finder.learn(samples);
    const found = findActions(stepper, finder.state, { ...controls, others }, samples);
    if (found.length <= actions.length) return { finder, actions };
    actions = found;
    samples = walk(actions);
  }
}

/** Some nodes in each cell from which a step onto open ground was never made. */
function stoppedShort({ graph, context }: StateSearch, tried: Set<StateNode>): StateNode[] {
  const { level, stepper } = context;
  const isShort = (node: StateNode) =>
    STEP_X.map((x, way) => stepper.ahead(node, { x, y: STEP_Y[way] })).some(
      (ahead) => !graph.byPlace.has(placeKey(ahead)) && level.isOnOpenGround(ahead),
    );
  const nodes = graph.firsts.filter((node) => !tried.has(node) && isShort(node));
  const byCell = groupsOf(nodes, (node) => level.cellAt(node));
  return byCell.flatMap((all) => spread(all, RETRIES_IN_A_CELL));
}

/** Tries again at other moments wherever a ghost may have stood in the way. False at a limit. */
function lookPastGhosts(search: StateSearch, tried: Set<StateNode>): boolean {
  const { graph, context } = search;
  for (let known = 0; search.run();) {
    if (known === graph.nodes.length) return true;
    known = graph.nodes.length;
    for (const node of stoppedShort(search, tried)) {
      if (!search.hasTime()) return false;
      tried.add(node);
      for (const base of context.bases.all(graph)) if (base !== node.base) search.retry(node, base);
    }
  }
  return false;
}

/** Goes on until no ghost or door hides a part of the level, and gives what is still shut. */
function finish(search: StateSearch, doors: Doors): Barrier[] {
  const tried = new Set<StateNode>();
  while (lookPastGhosts(search, tried)) {
    const barriers = barriersIn(search);
    if (barriers.length === 0 || !doors.open(barriers)) return barriers;
  }
  return [];
}

/** Searches from the start, and again whenever real play shows more of the player's state. */
export function searchGame(
  first: FirstMove,
  random: Random,
  hooks: Pick<SearchContext, 'isSpent' | 'onPosition'>,
) {
  const { stepper, ready, base, level, controls } = first;
  const { finder, actions } = learnToMove(first, random);
  const { state, strays } = finder;
  const isTimed = finder.unexplained > TIMED * SAMPLES;
  const register = isTimed && finder.registerOfPosition();
  if (register) {
    throw new InputError(
      `the game keeps its player's position in the register ${register} too, from one frame to the next. Only a player that is all in memory can be explored`,
    );
  }
  const context: SearchContext = {
    ...hooks,
    stepper,
    state,
    level,
    actions,
    headings: actions.map((action) => headingOf(action, controls)),
    holdFrames: isTimed ? 2 * stepper.pace : 1,
    bases: new BaseSnapshots(base, stepper, state, level, actions, random),
    offLevel: new OffLevel(stepper, state, level),
  };
  for (let restarts = 0; ; restarts++) {
    stepper.driver.restore(ready);
    const search = new StateSearch(context, state.save());
    const fails = (states: number) =>
      search.run(states) && restarts < MOST_RESTARTS && finder.learn(samplesAcross(search, random));
    if (AUDITS.some(fails)) continue;
    const doors = new Doors(search);
    return { search, strays, doors, barriers: finish(search, doors) };
  }
}
