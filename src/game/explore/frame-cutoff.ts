import type { Listener } from '../../machines/machine.ts';
import { range } from '../counting.ts';
import type { PlayerState } from './player-state.ts';
import type { Action, Stepper } from './stepper.ts';

/** In reads and writes: a shorter rest of a frame is not worth leaving out. */
const LONG_REST = 200;
/** So many of them are still played, in case a move sometimes ends later. */
const MARGIN = 4;

/**
 * Most of a frame may be drawing that follows the move. Where a move has led to a state that the
 * rest of a frame was seen to leave alone, that rest need not be played again.
 */
export class FrameCutoff {
  /** An instruction that every frame comes to once its move is made. */
  private mark: number | undefined;
  /** The player's bytes that the rest of a frame reads, by their place in the state. */
  private readonly inputs: number[];
  private readonly settled = new Set<string>();

  /** Each of the `trials` readies the machine, and gives the keys of a frame. */
  constructor(
    private readonly stepper: Stepper,
    private readonly state: PlayerState,
    trials: (() => Action)[],
  ) {
    let shared: number[] | undefined;
    const read = new Set(
      stepper.position.variables.flatMap(({ address, size }) =>
        range(size).map((byte) => address + byte),
      ),
    );
    for (const trial of trials) {
      const later = this.instructionsAfterMove(trial(), read);
      if (later) shared = (shared ?? [...later]).filter((at) => later.has(at));
      if (shared?.length === 0) break;
    }
    this.mark = shared?.[0];
    this.inputs = [...state.masks.keys()].flatMap((address, index) =>
      read.has(address) ? index : [],
    );
  }

  get isOfUse(): boolean {
    return this.mark !== undefined;
  }

  /** Plays as far as the mark, and gives the player's bytes there. */
  playToMark(action: Action): string | undefined {
    const { driver, machine, frameLength } = this.stepper;
    const { loop } = driver.playback;
    if (this.mark === undefined || loop === undefined) return undefined;
    driver.press(action);
    driver.finish(undefined, machine.cycle + 1);
    machine.run({ cycle: machine.cycle + frameLength, breakpoints: [this.mark, loop] });
    return machine.next === this.mark ? this.state.read() : undefined;
  }

  isSettled(bytes: string): boolean {
    return this.settled.has(this.inputsIn(bytes));
  }

  /** Takes note of a whole frame that went plainly. False if it shows that the mark is too early. */
  compare(atMark: string, atEnd: string): boolean {
    if (atMark === atEnd) this.settled.add(this.inputsIn(atEnd));
    else this.mark = undefined;
    return atMark === atEnd;
  }

  private inputsIn(bytes: string): string {
    return this.inputs.map((index) => bytes[index]).join('');
  }

  /** Those that first run well after the last write to the player's state. It adds to `inputs`. */
  private instructionsAfterMove(action: Action, inputs: Set<number>): Set<number> | undefined {
    const firsts = new Map<number, number>();
    const lastUses = new Map<number, number>();
    let [count, lastWrite] = [0, 0];
    const read: Listener['read'] = (address, size, _value, at) => {
      count++;
      for (let byte = address; byte < address + size; byte++) {
        if (this.state.masks.has(byte)) lastUses.set(byte, count);
      }
      if (!firsts.has(at)) firsts.set(at, count);
    };
    const write: Listener['write'] = (address, size, value, at) => {
      read(address, size, value, at);
      if (this.state.masks.has(address)) lastWrite = count;
    };
    if (this.stepper.play(action, { read, write }) !== 'step') return undefined;
    const rest = count - lastWrite;
    const from = rest < LONG_REST ? Infinity : lastWrite + MARGIN;
    for (const [address, use] of lastUses) if (use > from) inputs.add(address);
    return new Set([...firsts].filter(([, first]) => first > from).map(([at]) => at));
  }
}
