import type { Point } from '../../base/geometry.ts';
import type { Controls } from '../../level/game-player.ts';
import { DIRECTIONS } from '../../level/maze-rules.ts';
import { pointText } from '../../maze/wording.ts';
import { spread } from '../counting.ts';
import type { LiveLevel } from './live-level.ts';
import type { PlayerState } from './player-state.ts';
import type { PlaySample } from './samples.ts';
import { type Action, isSmooth, type Stepper } from './stepper.ts';

/** A machine with no more keys than this has a pad, all of whose buttons are tried. */
const PAD_KEYS = 12;
const SAMPLES_TRIED = 12;
const TRIAL_FRAMES = 8;

const present = (...keys: (string | undefined)[]) => keys.filter((key) => key !== undefined);

export function singleKeys(controls: Controls): Action[] {
  const keys = [...DIRECTIONS.map((direction) => controls[direction]), ...(controls.others ?? [])];
  return keys.flatMap((key) => (key === undefined ? [] : [[key]]));
}

export function headingOf(action: Action, { left, right, up, down }: Controls): Point {
  const held = (key?: string) => Number(key !== undefined && action.includes(key));
  return { x: held(right) - held(left), y: held(down) - held(up) };
}

/** Buttons that the controls do not name but that change a move, as one for running does. */
export function findButtons(
  stepper: Stepper,
  level: LiveLevel,
  controls: Controls,
  samples: PlaySample[],
): string[] {
  const { keys } = stepper.machine;
  const known = singleKeys(controls).flat();
  if (keys.length > PAD_KEYS) return [];
  const changesMove = (button: string, { from, plan: [action] }: PlaySample) => {
    const [plain, changed] = [action, [...action, button]].map((held) => {
      stepper.driver.restore(from);
      return stepper.path(Array<Action>(TRIAL_FRAMES * stepper.pace).fill(held));
    });
    if (!plain || !changed || !level.keepsItsWalls()) return false;
    // A button that pauses the game only holds the player back on its way.
    stepper.driver.restore(from);
    const usual = [pointText(stepper.position.read()), ...plain.split(' ')];
    return changed.split(' ').some((point) => !usual.includes(point));
  };
  return keys
    .map(({ name }) => name)
    .filter((name) => !known.includes(name))
    .filter((name) => spread(samples, SAMPLES_TRIED).some((sample) => changesMove(name, sample)));
}

/** No key, each single one, and all that a hand can hold at once: the fewest keys first. */
function combinations({ left, right, up, down, others = [] }: Controls): Action[] {
  const choices = [present(left, right), present(up, down), ...others.map((key) => [key])];
  return choices
    .reduce<Action[]>(
      (all, keys) => all.flatMap((held) => [held, ...keys.map((key) => [...held, key])]),
      [[]],
    )
    .sort((a, b) => a.length - b.length);
}

/** The single keys, and each combination that leaves the player as none of the others does. */
export function findActions(
  stepper: Stepper,
  state: PlayerState,
  controls: Controls,
  samples: PlaySample[],
): Action[] {
  const actions = singleKeys(controls);
  const trials = spread(samples, 2 * SAMPLES_TRIED).map(({ from }) => {
    stepper.driver.restore(from);
    const [before, play] = [state.read(), stepper.fork()];
    const after = (action: Action) => (isSmooth(play(action)) ? state.read() : undefined);
    return { after, known: new Set([undefined, before, ...actions.map(after)]) };
  });
  for (const action of combinations(controls).filter(({ length }) => length !== 1)) {
    if (trials.every(({ after, known }) => known.has(after(action)))) continue;
    actions.push(action);
    for (const { after, known } of trials) known.add(after(action));
  }
  return actions;
}
