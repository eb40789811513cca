import type { Machine, Screen, Snapshot } from '../../machines/machine.ts';
import type { Label } from '../../machines/symbols.ts';
import { Driver } from '../driver.ts';
import type { Game } from '../game.ts';
import type { KeyEvent } from '../keys.ts';
import { Playback } from '../playback.ts';
import { commonestIn } from '../counting.ts';

/** In seconds: how long a level may take to fade in. */
const LONGEST_FADE = 0.6;
const MOST_FRAMES = 40;
/** The share of the picture that may still change once it is up, as sprites move. */
const RESTLESS = 0.25;

function isLike(early: Screen, late: Screen): boolean {
  const background = commonestIn(late.pixels);
  let [drawn, changed] = [0, 0];
  for (let at = 0; at < late.pixels.length; at++) {
    if (late.pixels[at] !== background) drawn++;
    if (late.pixels[at] !== early.pixels[at]) changed++;
  }
  return changed <= RESTLESS * drawn && String(early.palette) === String(late.palette);
}

/** A game from its loading until its level is on the screen, to be played again with changes. */
export class StartUp {
  readonly machine: Machine;
  /** Before the first instruction. */
  readonly origin: Snapshot;
  readonly screen: Screen;
  private readonly inputs: KeyEvent[];
  private readonly frames: number;

  /** The game takes keys from the frame `ready` on. */
  constructor(
    readonly game: Game,
    startKeys: string,
    ready: number,
  ) {
    const { playback } = game.launch([], undefined, startKeys);
    const machine = (this.machine = game.machine);
    this.origin = machine.snapshot();
    this.inputs = [...playback.inputs];
    const driver = this.start();
    driver.hold([], ready - 1);
    const until = machine.cycle + playback.cyclesIn(LONGEST_FADE);
    const screens: Screen[] = [];
    do {
      driver.frame();
      screens.push(machine.screen());
    } while (machine.cycle < until && screens.length < MOST_FRAMES && !machine.ending);
    const first = screens.findIndex((screen) => isLike(screen, screens.at(-1)!));
    this.screen = screens[first];
    this.frames = ready + first;
  }

  /** At the top of the first frame. `prepare` has the machine before its first instruction. */
  start(prepare?: () => void): Driver {
    const { machine, game } = this;
    machine.restore(this.origin);
    prepare?.();
    const driver = new Driver(new Playback(machine, game.loop, [...this.inputs]));
    driver.start();
    return driver;
  }

  /** The bytes that the game was loaded with. */
  bytesOf({ address, length }: Label): Uint8Array {
    this.machine.restore(this.origin);
    return this.machine.read(address, length);
  }

  /** What the screen shows, had the game been loaded with these bytes at each address. */
  screenWith(addresses: number[], bytes: Uint8Array): Screen {
    const load = () => addresses.forEach((address) => this.machine.write(address, bytes));
    this.start(load).hold([], this.frames);
    return this.machine.screen();
  }

  /** 1 for each address below `end` that the game reads on the way. */
  bytesRead(end: number): Uint8Array {
    const marks = new Uint8Array(end);
    const read = (address: number, size: number) => {
      for (let at = Math.min(end, address + size) - 1; at >= address; at--) marks[at] = 1;
    };
    const copy = (from: number, _to: number, length: number) => marks.fill(1, from, from + length);
    this.start(() => this.machine.listen({ read, copy })).hold([], this.frames);
    this.machine.listen(undefined);
    return marks;
  }
}
