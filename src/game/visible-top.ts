import { countBytes } from '../level/grid.ts';
import type { Machine } from '../machines/machine.ts';
import { highest } from './counting.ts';
import type { Drive } from './loop-body.ts';

/** In seconds. */
const LONGEST_PASS = 2;

/**
 * A game may rub out its sprites after its wait, and draw them only in the next pass. Frames then
 * have to end at the wait, or none would show the player. Otherwise this is `top`.
 */
export function visibleTop(machine: Machine, drive: Drive, top: number, body: number[]): number {
  const runTo = (breakpoints: number[]) => {
    drive(machine.cycle + LONGEST_PASS * machine.cyclesPerSecond, breakpoints);
    return machine.next;
  };
  if (runTo([top]) !== top) return top;
  const stretches = body.map(() => {
    const { next: from, cycle } = machine;
    return { from, to: runTo(body), length: machine.cycle - cycle };
  });
  const wait = highest(stretches, ({ length }) => length)!;
  if (wait.from === top || wait.to === top || !body.includes(wait.to)) return top;
  const [before, waited, atTop, after] = [wait.from, wait.to, top, wait.from].map((at) => {
    runTo([at]);
    return countBytes({ cells: machine.screen().pixels });
  });
  const isRubbedOut = atTop.some(
    (count, colour) => count < Math.min(before[colour], after[colour]),
  );
  return isRubbedOut && String(before) === String(waited) ? wait.from : top;
}
