import type { Listener } from '../../machines/machine.ts';
import type { Driver } from '../driver.ts';
import type { GameVariable } from '../names.ts';

/** What a variable did while a key was held. */
export interface VariableSteps extends GameVariable {
  /** Its change in each frame in which it had one. */
  steps: number[];
}

/** An instruction that writes to more places than this is filling a table or a picture. */
const MOST_PLACES = 40;

export const keyOf = ({ address, size }: GameVariable) => address * 8 + size;
export const netOf = (variable?: VariableSteps) =>
  variable?.steps.reduce((sum, step) => sum + step, 0) ?? 0;

/** The shorter way round from one value of a variable to another. */
export function stepBetween(from: number, to: number, size: number): number {
  return ((to - from) << (32 - 8 * size)) >> (32 - 8 * size);
}

/** Follows every variable that a game writes, frame by frame. */
export class VariableWatch {
  private readonly places = new Map<number, Set<number>>();

  constructor(private readonly driver: Driver) {}

  /** Holds the keys. Undefined if the game ends, hangs or is paused by them. */
  follow(keys: string[], frames: number): Map<number, VariableSteps> | undefined {
    const { driver, places } = this;
    const { machine } = driver;
    const watched = new Map<number, VariableSteps & { value: number; at: number }>();
    const write: Listener['write'] = (address, size, _value, at) => {
      let written = places.get(at);
      if (!written) places.set(at, (written = new Set()));
      if (written.size > MOST_PLACES) return;
      written.add(address);
      const key = keyOf({ address, size });
      if (watched.has(key)) return;
      watched.set(key, { address, size, at, value: machine.peek(address, size), steps: [] });
    };
    for (let frame = 0; frame < frames; frame++) {
      if (!driver.frame(keys, { write })) return undefined;
      if (keys.length > 0 && driver.playback.progress.stalled) return undefined;
      for (const [key, variable] of watched) {
        if (places.get(variable.at)!.size > MOST_PLACES) watched.delete(key);
        const value = machine.peek(variable.address, variable.size);
        if (value !== variable.value)
          variable.steps.push(stepBetween(variable.value, value, variable.size));
        variable.value = value;
      }
    }
    return watched;
  }
}
