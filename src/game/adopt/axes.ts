import { commonest, groupsOf, spread } from '../counting.ts';
import type { Driver } from '../driver.ts';
import type { GameVariable } from '../names.ts';
import type { Checkpoint } from '../playback.ts';
import { store } from '../position.ts';
import type { Push, Steered } from './key-search.ts';
import { shiftOfChange } from './screens.ts';
import { stepBetween } from './variable-watch.ts';

/** A variable, and the keys that make it less and more. One of them may be missing. */
export interface SteeredAxis {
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

export const keysOf = ({ less, more }: SteeredAxis) => [less?.[0].key, more?.[0].key];
export const isPaired = ({ less, more }: SteeredAxis) => less !== undefined && more !== undefined;
export const pushesOf = ({ less = [], more = [] }: SteeredAxis) => [...more, ...less];
const sizeOf = (pushes: Push[]) => commonest(pushes.map(({ step }) => Math.abs(step)))!;
export const stepOf = (axis: SteeredAxis) => sizeOf(pushesOf(axis));

/** One for each size of step that a variable takes. Only `y * rowLength + x` has two. */
export function axesOf(variable: Steered): SteeredAxis[] {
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

/** Plays on from three values. The change from the second picture to the third is that from the first, shifted. */
function measureShift(
  driver: Driver,
  variable: GameVariable,
  from: Checkpoint,
  apart: number,
  keys: string[],
  frames: number,
): Shift {
  const { machine } = driver;
  const { address, size } = variable;
  const shots = [0, 1, 2].map((times) => {
    driver.restore(from);
    store(machine, variable, machine.peek(address, size) + times * apart);
    driver.hold(keys, frames);
    return { value: machine.peek(address, size), screen: machine.screen() };
  });
  const [near, far] = [0, 1].map((at) => stepBetween(shots[at].value, shots[at + 1].value, size));
  if (near !== far || far * apart <= 0) return undefined;
  return shiftOfChange(shots.map(({ screen }) => screen))?.map((pixels) => pixels / far || 0);
}

/**
 * How the picture of the player follows a variable. A position shifts it as far after one frame as
 * after the next, which a velocity does not.
 */
export function shiftOnScreen(driver: Driver, axis: SteeredAxis): Shift {
  const pushes = pushesOf(axis);
  const longest = pushes.toSorted((a, b) => b.changes - a.changes).slice(0, 2);
  // The picture may be a frame behind, but a player that goes by whole cells soon meets a wall.
  for (const { steps, frames, some, isHeld } of [
    { steps: 3, frames: 2, some: spread(pushes, 3), isHeld: true },
    { steps: -1, frames: 1, some: spread(pushes, 3), isHeld: true },
    { steps: 1, frames: 1, some: longest, isHeld: true },
    { steps: 1, frames: 1, some: longest, isHeld: false },
  ]) {
    for (const { from, key, step } of some) {
      const measure = (count: number) =>
        measureShift(driver, axis.variable, from, steps * step, isHeld ? [key] : [], count);
      const first = measure(frames);
      const unit = first ? Math.max(...first) : 0;
      const isLikely =
        unit > 0 && unit <= LARGEST_UNIT && (Number.isInteger(unit) || Math.abs(step) >= FINE_STEP);
      if (isLikely && String(first) === String(measure(frames + 1))) return first;
    }
  }
  return undefined;
}

/**
 * The frames that the variable takes, at worst, to turn round when its keys are held in turn. The
 * player's does so at once, while that of a ghost which chases it goes its own way.
 */
export function delayOf(driver: Driver, axis: SteeredAxis, longest: number): number {
  const { machine } = driver;
  const { address, size } = axis.variable;
  const [less, more] = keysOf(axis);
  const framesUntil = (sign: number) => {
    for (let frame = 1; frame <= longest; frame++) {
      const before = machine.peek(address, size);
      if (!driver.frame([sign > 0 ? more! : less!])) break;
      const step = stepBetween(before, machine.peek(address, size), size) * sign;
      if (step > 0 && step < LEAST_ROW * stepOf(axis)) return frame;
    }
    return Infinity;
  };
  const delays = spread(pushesOf(axis), 2).map(({ from, step }) => {
    driver.restore(from);
    let worst = 0;
    for (let turn = 0; turn < 4 && worst < Infinity; turn++) {
      worst = Math.max(worst, framesUntil(Math.sign(step) * (-1) ** turn));
    }
    return worst;
  });
  return Math.min(...delays);
}

/** A jump has no key for the way back: the player comes back by itself. */
export function falls(driver: Driver, axis: SteeredAxis): boolean {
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
