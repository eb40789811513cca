import type { Listener, Machine } from '../../machines/machine.ts';
import { holds } from '../copies.ts';

/** An instruction that uses more places than this is walking a table or a picture. */
export const MOST_PLACES = 8;

/** Notices a frame that does what none did before: it runs new code, or writes a new variable. */
export class Coverage {
  readonly listener: Listener;
  /** The places that each instruction has written, as far as they are few. */
  private readonly byInstruction = new Map<number, number[]>();
  private isNew = false;

  constructor({ screenMemory }: Machine) {
    const placesOf = (at: number) => {
      let places = this.byInstruction.get(at);
      if (!places) [places, this.isNew] = [[], true];
      if (places.length === 0) this.byInstruction.set(at, places);
      return places;
    };
    this.listener = {
      read: (_address, _size, _value, at) => placesOf(at),
      copy: (_from, _to, _length, at) => placesOf(at),
      fill: (_to, _length, at) => placesOf(at),
      write: (address, _size, _value, at) => {
        const places = placesOf(at);
        if (places.length > MOST_PLACES || places.includes(address)) return;
        places.push(address);
        this.isNew ||= !screenMemory || !holds(screenMemory, address);
      },
    };
  }

  /** Whether anything was new since this was last asked. */
  hasGrown(): boolean {
    const { isNew } = this;
    this.isNew = false;
    return isNew;
  }

  /** The first bytes of the variables that have been written. */
  written(): Set<number> {
    const lists = [...this.byInstruction.values()];
    return new Set(lists.filter(({ length }) => length <= MOST_PLACES).flat());
  }
}
