import type { Driver } from '../driver.ts';
import { store } from '../position.ts';
import { changeBetween } from './screens.ts';
import type { Push, Steered } from './key-search.ts';
import { commonest, groupsOf, spread } from '../counting.ts';
import { stepBetween } from './variable-watch.ts';

/** A variable, and the keys that make it less and more. One of them may be missing. */
export interface Axis {
  variable: Steered;
  less?: Push[];
  more?: Push[];
  score: number;
}

/** The pixels across and down for a step of 1. One of them is 0. */
export type Shift = number[] | undefined;

/** A step this many times another's is a row's, in a variable that holds both x and y. */
const LEAST_ROW = 8;
/** In seconds. */
const LONGEST_JUMP = 1;
const LARGEST_UNIT = 64;
/** Only a variable with steps as large as this may count in fractions of a pixel. */
const FINE_STEP = 8;

export const keysOf = ({ less, more }: Axis) => [less?.[0].key, more?.[0].key];
export const isPaired = ({ less, more }: Axis) => less !== undefined && more !== undefined;
export const pushesOf = ({ less = [], more = [] }: Axis) => [...more, ...less];
const sizeOf = (pushes: Push[]) => commonest(pushes.map(({ step }) => Math.abs(step)))!;
export const stepOf = (axis: Axis) => sizeOf(pushesOf(axis));

/** One for each size of step that a variable takes. Only `y * rowLength + x` has two. */
export function axesOf(variable: Steered): Axis[] {
  const { pushes } = variable;
  const byKey = groupsOf(pushes, ({ key }) => key).map(
    (all) => groupsOf(all, ({ step }) => Math.sign(step))[0],
  );
  const least = Math.min(...byKey.map(sizeOf));
  const isLong = (all: Push[]) => sizeOf(all) >= LEAST_ROW * least;
  const kinds = [byKey.filter((all) => !isLong(all)), byKey.filter(isLong)];
  const axes = kinds.flatMap((keys) => {
    const [less, more] = [-1, 1].map((sign) => keys.find(([{ step }]) => step * sign > 0));
    const own = [...(less ?? []), ...(more ?? [])];
    // Of two variables that keep in step, the finer is the position.
    const score = own.reduce((sum, { changes }) => sum + 1 + Math.min(changes, 8) / 8, 0);
    return own.length > 0 ? { variable, less, more, score } : [];
  });
  const explained = axes.flatMap(pushesOf).length / pushes.length;
  return axes.map((axis) => ({ ...axis, score: axis.score * explained ** 2 }));
}

/** Plays on from three values. What differs from the first picture grows as the player's shifts. */
function measureShift(
  driver: Driver,
  { variable }: Axis,
  push: Push,
  apart: number,
  frames: number,
) {
  const { machine } = driver;
  const { address, size } = variable;
  const shots = [0, 1, 2].map((times) => {
    driver.restore(push.from);
    store(machine, variable, machine.peek(address, size) + times * apart);
    driver.hold([push.key], frames);
    return { value: machine.peek(address, size), screen: machine.screen() };
  });
  const [near, far] = [1, 2].map((at) => changeBetween(shots[0].screen, shots[at].screen));
  const further = stepBetween(shots[1].value, shots[2].value, size);
  const isInOrder =
    further * apart > 0 && stepBetween(shots[0].value, shots[1].value, size) * apart > 0;
  if (!near || !far || !isInOrder) return undefined;
  const shift = [far.width - near.width, far.height - near.height].map(
    (pixels) => pixels / Math.abs(further),
  );
  const unit = Math.max(...shift);
  const isLikely =
    unit <= LARGEST_UNIT && (Number.isInteger(unit) || Math.abs(push.step) >= FINE_STEP);
  return isLikely && unit > 0 && Math.min(...shift) === 0 ? shift : undefined;
}

/**
 * How the picture of the player follows a variable. A position shifts it as far after one frame as
 * after the next, which a velocity does not.
 */
export function shiftOnScreen(driver: Driver, axis: Axis): Shift {
  // The picture may be a frame behind, but a player that goes by whole cells soon meets a wall.
  for (const { steps, frames } of [
    { steps: 3, frames: 2 },
    { steps: -1, frames: 1 },
  ]) {
    for (const push of spread(pushesOf(axis), 3)) {
      const first = measureShift(driver, axis, push, steps * push.step, frames);
      const second = first && measureShift(driver, axis, push, steps * push.step, frames + 1);
      if (first && String(first) === String(second)) return first;
    }
  }
  return undefined;
}

/** A jump has no key for the way back: the player comes back by itself. */
export function falls(driver: Driver, axis: Axis): boolean {
  const { machine, playback } = driver;
  const { address, size } = axis.variable;
  return spread(pushesOf(axis), 2).some(({ from, key, step, changes }) => {
    driver.restore(from);
    driver.hold([key], changes);
    const until = machine.cycle + playback.cyclesIn(LONGEST_JUMP);
    for (let last = machine.peek(address, size); machine.cycle < until && driver.frame();) {
      const change = stepBetween(last, (last = machine.peek(address, size)), size);
      if (change * step < 0) return true;
    }
    return false;
  });
}
