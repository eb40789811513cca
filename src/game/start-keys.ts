import { InputError } from '../base/errors.ts';
import type { Machine } from '../machines/machine.ts';
import type { KeyEvent, StartKey } from './keys.ts';

/** All in seconds. */
const HELD_FOR = 0.05;
const HANDLER_READY = 0.5;
const LONGEST_WAIT = 30;
/** In cycles. */
const INTO_THE_WAIT = 100;

/** Runs until the game wants a key. One with its own handler never asks, and is given a while. */
export function runToAsk(machine: Machine, loop?: number, seconds = LONGEST_WAIT): boolean {
  const { cyclesPerSecond } = machine;
  const limit = machine.cycle + seconds * cyclesPerSecond;
  while (!machine.waitsForKey) {
    if (machine.ending || machine.cycle >= limit) return false;
    const { handlesKeys } = machine;
    const breakpoints = handlesKeys && loop !== undefined ? [loop] : undefined;
    const cycle = machine.cycle + Math.round(HANDLER_READY * cyclesPerSecond);
    const stop = machine.run({ cycle, key: true, breakpoints });
    if (stop !== 'ended' && (stop !== 'cycle' || handlesKeys)) break;
  }
  // A call that waits may begin by throwing away what has been typed.
  if (machine.waitsForKey) machine.run({ cycle: machine.cycle + INTO_THE_WAIT });
  return true;
}

/** Holds a key for a moment, or until the game comes to its loop. */
export function tap(machine: Machine, key: string, loop?: number): void {
  const cycle = machine.cycle + Math.round(HELD_FOR * machine.cyclesPerSecond);
  machine.keyDown(key);
  machine.run({ cycle, breakpoints: loop === undefined ? undefined : [loop] });
  machine.keyUp(key);
}

/** Types the keys on a machine that has just been loaded, and returns them as inputs of frame 0. */
export function typeStartKeys(machine: Machine, keys: StartKey[], loop?: number): KeyEvent[] {
  const start = machine.cycle;
  return keys.flatMap((key): KeyEvent[] => {
    if (typeof key !== 'string') {
      if (machine.cycle < start + key.after) machine.run({ cycle: start + key.after });
      if (key.down) machine.keyDown(key.key);
      else machine.keyUp(key.key);
      return [key];
    }
    if (!runToAsk(machine, loop)) {
      if (machine.ending) return [];
      throw new InputError(
        `the game asked for no key in ${LONGEST_WAIT} s, so ${key} was not typed`,
      );
    }
    const press = { frame: 0, after: machine.cycle - start, key, down: true };
    tap(machine, key, loop);
    return [press, { ...press, after: machine.cycle - start, down: false }];
  });
}
