// The variables that keys drive may be only a part of the position, or count from somewhere.
import type { Symbols } from '../../machines/symbols.ts';
import { commonest, spread } from '../counting.ts';
import type { Driver } from '../driver.ts';
import type { GameVariable } from '../names.ts';
import { keysOf, pushesOf, type SteeredAxis } from './axes.ts';
import { keyOf, VariableWatch } from './variable-watch.ts';

const PUSHES_TRIED = 6;
/** Enough to cross a cell. */
const FRAMES_HELD = 20;

/** The label of the table that a variable points into: the game reads where a move puts it. */
export function baseOf(driver: Driver, symbols: Symbols, axis: SteeredAxis): string | undefined {
  const { machine } = driver;
  const { address, size } = axis.variable;
  const owners = spread(pushesOf(axis), PUSHES_TRIED).map(({ from, key, changes }) => {
    const reads = new Set<number>();
    driver.restore(from);
    for (let left = changes; left > 0; left--) driver.frame([key], { read: (at) => reads.add(at) });
    const target = machine.addressOf(machine.peek(address, size));
    return reads.has(target) ? symbols.ownerOf(target)?.name : undefined;
  });
  return owners.includes(undefined) ? undefined : owners[0];
}

/** One variable that starts again in each cell, and one that counts the cells. */
export interface Split {
  fine: GameVariable;
  counter: GameVariable;
  size: number;
}

/** Holds a key from the state in hand. `step` gives its direction. */
function splitsWith(driver: Driver, key: string, step: number): Split[] {
  const seen = [...(new VariableWatch(driver).follow([key], FRAMES_HELD)?.values() ?? [])];
  return seen.flatMap((fine) => {
    const wraps = fine.steps.filter((each) => each * step < 0);
    const usual = commonest(fine.steps.filter((each) => each * step > 0));
    if (!usual || wraps.length === 0 || new Set(fine.steps).size > 2) return [];
    const size = Math.abs(usual - wraps[0]);
    const carries = String(wraps.map(() => Math.sign(step)));
    const isWithin = driver.machine.peek(fine.address, fine.size) < size;
    const counters = seen.filter(({ steps }) => isWithin && String(steps) === carries);
    return counters.map((counter) => ({ fine, counter, size }));
  });
}

/** The two parts of a position, if the axis is one of them. A count of frames goes only one way. */
export function splitOf(driver: Driver, axis: SteeredAxis): Split | undefined {
  const own = keyOf(axis.variable);
  const nameOf = ({ fine, counter, size }: Split) => `${keyOf(fine)} ${keyOf(counter)} ${size}`;
  for (const { from, key, step } of spread(pushesOf(axis), PUSHES_TRIED)) {
    driver.restore(from);
    const out = splitsWith(driver, key, step).filter(({ fine, counter }) =>
      [fine, counter].map(keyOf).includes(own),
    );
    const opposite = keysOf(axis).find((each) => each !== key);
    const back = out.length > 0 && opposite ? splitsWith(driver, opposite, -step).map(nameOf) : [];
    const split = out.find((each) => back.includes(nameOf(each)));
    if (split) return split;
  }
  return undefined;
}
