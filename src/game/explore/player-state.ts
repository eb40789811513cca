import type { Machine, Span } from '../../machines/machine.ts';
import type { Checkpoint } from '../playback.ts';
import type { Action, Stepper } from './stepper.ts';

/** A snapshot into which the player is put. It gives the rest: the ghosts, clocks and pickups. */
export type Base = Checkpoint;

/** What the player's bytes hold, one character each, and the keys that were down. */
export interface SavedPlayer {
  bytes: string;
  held: Action;
}

/** The bits of memory that are the player's own. With them it can be put into any base. */
export class PlayerState {
  /** By address. */
  readonly masks = new Map<number, number>();
  private readonly machine: Machine;
  private readonly byte = new Uint8Array(1);

  constructor(private readonly stepper: Stepper) {
    this.machine = stepper.machine;
    stepper.position.variables.forEach(({ address, size }) => this.add({ address, length: size }));
  }

  add({ address, length }: Span): void {
    for (let at = address; at < address + length; at++) this.masks.set(at, 0xff);
  }

  read(): string {
    const codes: number[] = [];
    for (const [address, mask] of this.masks) codes.push(this.machine.peek(address, 1) & mask);
    return String.fromCharCode(...codes);
  }

  save(): SavedPlayer {
    return { bytes: this.read(), held: this.stepper.driver.playback.progress.held };
  }

  /** Restores a base, and puts the player into it. */
  enter({ snapshot, progress }: Base, { bytes, held }: SavedPlayer): void {
    const { machine, byte } = this;
    // Whatever either has down is let go by the next frame.
    const down = [...held, ...progress.held.filter((key) => !held.includes(key))];
    this.stepper.driver.restore({ snapshot, progress: { ...progress, held: down } });
    let index = 0;
    for (const [address, mask] of this.masks) {
      const before = machine.peek(address, 1);
      byte[0] = (before & ~mask) | bytes.charCodeAt(index++);
      if (byte[0] !== before) machine.write(address, byte);
    }
  }
}
