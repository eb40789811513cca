import type { Listener } from '../../machines/machine.ts';
import type { Base, PlayerState, SavedPlayer } from './player-state.ts';
import type { Action, Stepper } from './stepper.ts';

/**
 * Plays a base on to where its frame first looks at a key or at the player. Whatever it waits for
 * or draws before that is the same for every state, and is then played only once.
 */
export function skipFrameStart(
  { stepper, state, actions }: { stepper: Stepper; state: PlayerState; actions: Action[] },
  base: Base,
  player: SavedPlayer,
  isTrusted: boolean,
): Base {
  const { driver, machine } = stepper;
  if (machine.handlesKeys) return base;
  let first = Infinity;
  const touch = (address: number, length: number) => {
    if (machine.cycle >= first) return;
    for (const own of state.masks.keys()) {
      if (own >= address && own < address + length) first = machine.cycle;
    }
  };
  const listener: Listener = {
    read: touch,
    write: touch,
    fill: touch,
    copy: (from, to, length) => [from, to].forEach((address) => touch(address, length)),
  };
  state.enter(base, player);
  stepper.play(actions[0], listener);
  if (first === Infinity) return base;
  driver.restore(base);
  machine.run({ cycle: first, key: true });
  const skipped = driver.save();
  if (isTrusted) return skipped;
  // A game may get at its keys or its player in some way that is not heard.
  const after = (from: Base, action: Action) => {
    state.enter(from, player);
    return stepper.play(action) + state.read();
  };
  return actions.every((action) => after(base, action) === after(skipped, action)) ? skipped : base;
}
