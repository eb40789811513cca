import { commonest, groupsOf } from '../counting.ts';
import type { Driver } from '../driver.ts';
import type { GameVariable } from '../names.ts';
import type { Checkpoint } from '../playback.ts';
import { store } from '../position.ts';
import { keyOf, netOf, type VariableSteps, VariableWatch } from './variable-watch.ts';

/** A time at which a key sent a variable further than it went with no key. */
export interface Push {
  key: string;
  /** The variable's usual change in a frame. */
  step: number;
  /** In how many frames it changed. */
  changes: number;
  from: Checkpoint;
}

export interface Steered extends GameVariable {
  pushes: Push[];
}

/** The frames for which a key is held to take the player somewhere new, in multiples of a try. */
const WALKS = [12, 1, 6, 2, 40, 3];
const LONGEST_WALK = 240;

const USUAL_KEYS = 'Left Right Up Down W A S D I J K L'.split(' ');

/** The keys that make a game run other code than most keys do. */
export function keysWithEffect(driver: Driver, from: Checkpoint, keys: string[]): string[] {
  const codeRunBy = (key: string) => {
    let hash = 0;
    const hear = (_address: number, _size: number, _value: number, at: number) =>
      void (hash = Math.imul(hash ^ at, 0x01000193));
    driver.restore(from);
    const isAlive = [0, 1].every(() => driver.frame([key], { read: hear, write: hear }));
    return isAlive ? hash : undefined;
  };
  const codes = new Map(keys.map((key) => [key, codeRunBy(key)]));
  const harmless = keys.filter((key) => codes.get(key) !== undefined);
  const special = groupsOf(harmless, (key) => codes.get(key))
    .slice(1)
    .flat();
  // A game that looks its keys up in a table runs the same code for all.
  // Of keys that do the same, the first is taken.
  const rank = (key: string) => USUAL_KEYS.indexOf(key) >>> 0;
  return (special.length >= 4 ? special : harmless).sort((a, b) => rank(a) - rank(b));
}

/** Walks about a game, tries each key wherever it stops, and notes which variables they drive. */
export class KeySearch {
  private readonly watch: VariableWatch;
  private readonly found = new Map<number, Steered>();
  /** Whether the game goes on from a value put there, as it does not with a copy or a velocity. */
  private readonly lasts = new Map<number, boolean>();
  private readonly queue: (() => Checkpoint | undefined)[];
  private readonly seen = new Set<string>();
  private walks = 0;

  /** Each key is held for `frames`. */
  constructor(
    private readonly driver: Driver,
    start: Checkpoint,
    private readonly keys: string[],
    private readonly frames: number,
  ) {
    this.watch = new VariableWatch(driver);
    this.queue = [() => start];
  }

  get variables(): Steered[] {
    return [...this.found.values()];
  }

  /** Tries the keys in one more place. False once there is none. */
  advance(): boolean {
    for (let next = this.queue.shift(); next; next = this.queue.shift()) {
      const state = next();
      if (!state) continue;
      for (const [key, { variable }] of this.tryKeys(state)) {
        const frames = Math.min(this.frames * WALKS[this.walks++ % WALKS.length], LONGEST_WALK);
        this.queue.push(() => this.walk(state, key, variable, frames));
        // The way back is open just after a move that is new.
        if (variable.pushes.filter((push) => push.key === key).length === 1) {
          this.queue.unshift(() => this.walk(state, key, variable, this.frames));
        }
      }
      this.walks++;
      return true;
    }
    return false;
  }

  /** For each key that drove any, the variable that it changed in most frames. */
  private tryKeys(from: Checkpoint) {
    const follow = (keys: string[]) => {
      this.driver.restore(from);
      return this.watch.follow(keys, this.frames);
    };
    const idle = follow([]);
    const driven = new Map<string, { variable: Steered; changes: number }>();
    const watched = this.keys.map((key) => follow([key]));
    const played = watched.filter((each) => each !== undefined);
    for (const [index, key] of this.keys.entries()) {
      for (const [id, seen] of watched[index] ?? []) {
        const net = netOf(seen);
        // Where time passes only with a key, every key drives the ghosts and the clocks.
        if (played.length > 1 && played.every((each) => netOf(each.get(id)) === net)) continue;
        const sign = Math.sign(net);
        if (sign * net <= Math.max(0, sign * netOf(idle?.get(id)))) continue;
        // An animation goes back and forth. A player turns once at most.
        const turns = seen.steps.filter((step, at) => step * seen.steps[at - 1] < 0);
        if (turns.length > 1) continue;
        if (!this.lasts.has(id)) this.lasts.set(id, this.goesOn(from, key, seen));
        if (!this.lasts.get(id)) continue;
        const variable = this.found.get(id) ?? { ...seen, pushes: [] };
        const step = commonest(seen.steps.filter((each) => each * sign > 0).reverse())!;
        variable.pushes.push({ key, step, changes: seen.steps.length, from });
        this.found.set(keyOf(variable), variable);
        if (seen.steps.length > (driven.get(key)?.changes ?? 0)) {
          driven.set(key, { variable, changes: seen.steps.length });
        }
      }
    }
    return driven;
  }

  private goesOn(from: Checkpoint, key: string, seen: VariableSteps): boolean {
    const { driver } = this;
    const { address, size, steps } = seen;
    const { machine } = driver;
    // For as long as it moved: a wall that stops it would bring both to the same value.
    const endFrom = (offset: number, limit?: number) => {
      driver.restore(from);
      store(machine, seen, machine.peek(address, size) + offset);
      for (let left = Math.min(steps.length, 3); left > 0; left--) {
        driver.press([key]);
        if (!driver.finish(undefined, limit)) return undefined;
      }
      return machine.peek(address, size);
    };
    const usual = endFrom(0);
    // A game that hangs on the changed value is not waited for.
    const limit = 2 * machine.cycle - from.snapshot.cycle;
    return [steps[0], -steps[0]].some((offset) => (endFrom(offset, limit) ?? usual) !== usual);
  }

  /** Holds a key until its variable stops. Undefined if that leads nowhere new. */
  private walk(from: Checkpoint, key: string, { address, size }: GameVariable, frames: number) {
    const { driver } = this;
    const { machine } = driver;
    driver.restore(from);
    for (let frame = 0, still = 0; frame < frames && still < this.frames; frame++) {
      const before = machine.peek(address, size);
      if (!driver.frame([key])) return undefined;
      still = machine.peek(address, size) === before ? still + 1 : 0;
    }
    const leading = this.variables.sort((a, b) => b.pushes.length - a.pushes.length).slice(0, 3);
    const place = [{ address, size }, ...leading]
      .map((each) => `${each.address}=${machine.peek(each.address, each.size)}`)
      .join();
    if (this.seen.has(place)) return undefined;
    this.seen.add(place);
    return driver.save();
  }
}
