import { findActions, findButtons } from './actions.ts';
import { type FirstMove, singleKeys } from './first-move.ts';
import type { Random } from './random.ts';
import { OffLevel } from './off-level.ts';
import { StateFinder } from './learn-state.ts';
import { untakenPickups } from './pickups.ts';
import type { Action } from './stepper.ts';
import { randomWalk } from './samples.ts';
import { StateSearch, type SearchContext } from './search.ts';
import { lookAgain, samplesAcross } from './retries.ts';
import { trapEntrances } from './suspects.ts';
import { BaseSnapshots } from './base-snapshots.ts';

const SAMPLES = 40;
/** The numbers of states at which a search is held to real play. The first come cheap to redo. */
const AUDITS = [150, 1200, Infinity];
const MOST_RESTARTS = 8;
/** With a greater share of samples that no memory explains, the player moves by the time. */
const TIMED = 1 / 4;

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

/** Searches from the start, and again whenever real play shows more of the player's state. */
export function searchGame(
  first: FirstMove,
  random: Random,
  hooks: Pick<SearchContext, 'isSpent' | 'onPosition'>,
) {
  const { stepper, ready, base, level } = first;
  const { finder, actions } = learnToMove(first, random);
  const { state } = finder;
  const holdFrames = finder.unexplained > TIMED * SAMPLES ? 2 * stepper.pace : 1;
  const bases = new BaseSnapshots(base, stepper, state, level, actions, random);
  const offLevel = new OffLevel(stepper, state, level);
  const context = { ...hooks, stepper, state, level, offLevel, bases, actions, holdFrames };
  for (let restarts = 0; ; restarts++) {
    stepper.driver.restore(ready);
    const search = new StateSearch(context, state.save());
    const fails = (states: number) =>
      search.run(states) && restarts < MOST_RESTARTS && finder.learn(samplesAcross(search, random));
    if (AUDITS.some(fails)) continue;
    const isInDoubt = () => untakenPickups(search).length > 0 || trapEntrances(search).length > 0;
    return { search, finder, ended: search.run() && lookAgain(search, isInDoubt) };
  }
}
