import type { Controls, PositionSetting } from '../../level/game-player.ts';
import type { Symbols } from '../../machines/symbols.ts';
import { highest } from '../counting.ts';
import type { Driver } from '../driver.ts';
import { ARROWS } from '../keys.ts';
import type { Checkpoint } from '../playback.ts';
import {
  axesOf,
  delayOf,
  falls,
  isPaired,
  keysOf,
  pushesOf,
  shiftOnScreen,
  type SteeredAxis,
  stepOf,
} from './axes.ts';
import { KeySearch, keysWithEffect, type Steered } from './key-search.ts';
import { positionOf } from './position-forms.ts';

export interface Player {
  position: PositionSetting;
  controls: Controls;
  /** The first state in which it was seen to obey a key. */
  ready: Checkpoint;
  /** States from which it moved. */
  moved: Checkpoint[];
}

/** With no more keys than this, all are tried at once. */
const FEW_KEYS = 12;
/** The frames for which a key is held, and the seconds that a game is first left to get ready. */
const ATTEMPTS = [
  { frames: 6, wait: 0 },
  { frames: 12, wait: 5 },
  { frames: 60, wait: 0 },
];
const MOST_RIVALS = 6;
/** So many make a position of one that the screen does not bear out, as when the world scrolls. */
const SURE_PUSHES = 10;
/** In frames. A variable that turns round later is taken only once so many places show no better. */
const PROMPT = 8;
const PATIENCE = 5;
/** Keys that have steered nothing back and forth in so many places are the wrong ones. */
const FRUITLESS_PLACES = 6;
const MOST_PLACES = 40;
const MOST_PRESSES = 240;

/** The likeliest first. One that changes only once for a key may just be the key's code. */
function rankedAxes(variables: Steered[]): SteeredAxis[] {
  const isLikely = (axis: SteeredAxis) =>
    isPaired(axis) || pushesOf(axis).some(({ changes }) => changes > 1);
  return variables
    .flatMap(axesOf)
    .filter(isLikely)
    .sort((a, b) => b.score - a.score);
}

function playerOf(driver: Driver, symbols: Symbols, axes: SteeredAxis[]): Omit<Player, 'ready'> {
  const shifts = new Map(axes.map((axis) => [axis, shiftOnScreen(driver, axis)]));
  const isOffset = axes[0].variable === axes[1].variable;
  // Each sign of being x counts only where those before it say nothing.
  const signsOfX = (axis: SteeredAxis) => [
    isOffset ? -stepOf(axis) : 0,
    Number(keysOf(axis).includes('Right')),
    Math.sign((shifts.get(axis)?.[0] ?? 0) - (shifts.get(axis)?.[1] ?? 0)),
    Number(isPaired(axis)),
    -axis.variable.address,
  ];
  const [one, other] = axes.map(signsOfX);
  const first = one.findIndex((sign, index) => sign !== other[index]);
  const [x, y] = one[first] > other[first] ? axes : axes.toReversed();
  const [[left, right], [up, down]] = [keysOf(x), keysOf(y)];
  const controls = isPaired(y) ? { left, right, up, down } : { left, right, others: [up ?? down!] };
  return {
    moved: [...new Set(axes.flatMap(pushesOf).map(({ from }) => from))],
    position: positionOf(driver, symbols, [x, y], [shifts.get(x), shifts.get(y)]),
    controls,
  };
}

/** It is worked out again once there are many more pushes, which may show what the first did not. */
function remembered<T>(measure: (axis: SteeredAxis) => T): (axis: SteeredAxis) => T {
  const known = new Map<string, T>();
  return (axis) => {
    const key = [axis.variable.address, keysOf(axis), Math.log2(pushesOf(axis).length) | 0].join();
    if (!known.has(key)) known.set(key, measure(axis));
    return known.get(key)!;
  };
}

/** Both axes or, of a game whose player was only seen to move along one, that. */
function search(driver: Driver, from: Checkpoint, keys: string[], frames: number): SteeredAxis[] {
  const keySearch = new KeySearch(driver, from, keys, frames);
  const places = Math.min(MOST_PLACES, Math.ceil(MOST_PRESSES / keys.length));
  const shiftOf = remembered((axis) => shiftOnScreen(driver, axis));
  const turnDelayOf = remembered((axis) => delayOf(driver, axis, 4 * frames));
  for (let place = 1; ; place++) {
    const isLast = !keySearch.advance() || place >= places;
    const all = rankedAxes(keySearch.variables);
    if (
      place >= FRUITLESS_PLACES &&
      !all.some((axis) => isPaired(axis) && turnDelayOf(axis) < Infinity)
    )
      return [];
    // Keys also drive velocities, animations and ghosts. Only a position shifts the player's picture.
    const bestOf = (axes: SteeredAxis[]) => {
      const paired = axes.filter(isPaired).slice(0, MOST_RIVALS);
      const longPushes = (axis: SteeredAxis, least: number) =>
        pushesOf(axis).filter(({ changes }) => changes >= least).length;
      const isLate = isLast || place >= PATIENCE;
      const shifting = paired.filter(
        (axis) => (isLate || longPushes(axis, 2) > 0) && shiftOf(axis),
      );
      const promptest = highest(shifting, (axis) => -Math.min(turnDelayOf(axis), 4 * frames));
      if (promptest && turnDelayOf(promptest) <= (isLate ? 4 * frames : PROMPT)) return promptest;
      const isSteady = (axis: SteeredAxis) => longPushes(axis, 3) >= (isLast ? 1 : SURE_PUSHES);
      const steady = paired.find((axis) => isSteady(axis) && turnDelayOf(axis) < Infinity);
      return steady ?? (isLast ? (promptest ?? paired.find(isSteady)) : undefined);
    };
    const first = bestOf(all);
    const others = all.filter(
      (axis) => !keysOf(axis).some((key) => key && first && keysOf(first).includes(key)),
    );
    // Where a key may be a direction's, its opposite is sought to the last.
    const mayJump = (key: string) => isLast || (keys.includes('Up') && !ARROWS.includes(key));
    const isJump = (axis: SteeredAxis) =>
      !isPaired(axis) &&
      pushesOf(axis).some(({ changes }) => changes > 2) &&
      mayJump(pushesOf(axis)[0].key) &&
      falls(driver, axis) &&
      shiftOf(axis)?.[1];
    const second = first && (bestOf(others) ?? others.slice(0, MOST_RIVALS).find(isJump));
    if (second) return [first, second];
    if (isLast) return first ? [first] : [];
  }
}

/**
 * Finds the player's position and the keys that move it, by pressing keys from the state in hand
 * and following every variable. It goes by no names, and tries every key unless it is given some.
 * The state is as it was afterwards.
 */
export function findPlayer(driver: Driver, symbols: Symbols, keys?: string[]): Player | undefined {
  const { machine, playback } = driver;
  const start = driver.save();
  const names = keys ?? machine.keys.map(({ name }) => name);
  try {
    for (const { frames, wait } of ATTEMPTS) {
      driver.restore(start);
      const until = machine.cycle + playback.cyclesIn(wait);
      while (machine.cycle < until && !machine.ending) driver.frame();
      const ready = driver.save();
      let axes = search(driver, ready, names.length <= FEW_KEYS ? names : ARROWS, frames);
      if (axes.length < 2 && names.length > FEW_KEYS) {
        axes = search(driver, ready, keysWithEffect(driver, ready, names), frames);
      }
      if (axes.length === 2) return { ...playerOf(driver, symbols, axes), ready };
      if (axes.length === 1) break;
    }
    return undefined;
  } finally {
    driver.restore(start);
  }
}
