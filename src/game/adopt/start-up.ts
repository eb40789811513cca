import type { Machine, Screen, Snapshot, Span } from '../../machines/machine.ts';
import { commonestIn } from '../counting.ts';
import { Driver } from '../driver.ts';
import type { Game } from '../game.ts';
import type { KeyEvent } from '../keys.ts';
import { type Checkpoint, Playback } from '../playback.ts';

/** In seconds: how long a level may take to fade in. */
const LONGEST_FADE = 0.6;
const MOST_FRAMES = 40;
/** The share of the picture that may still change once it is up, as sprites move. */
const RESTLESS = 0.25;

/** In cycles: a run may go a little past the one that it is to stop at. */
const EARLY = 1000;

/** What the game does on the way with the memory that it has labels for, by address. */
interface MemoryUse {
  read: Uint8Array;
  /** A cycle before its first read or write. */
  since: Float64Array;
  /** The cycle at which each frame begins, and last that at which the screen is taken. */
  tops: number[];
}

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
  /** Of the unchanged game, in order. */
  private readonly checkpoints: Checkpoint[];
  #use?: MemoryUse;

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
    this.checkpoints = [playback.save()];
    const driver = new Driver(playback);
    driver.start();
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

  /** The bytes that the game was loaded with. */
  bytesOf({ address, length }: Span): Uint8Array {
    this.machine.restore(this.origin);
    return this.machine.read(address, length);
  }

  /** Whether the game reads a byte of its own on the way. */
  hasRead(address: number): boolean {
    return this.use.read[address] === 1;
  }

  /** What the screen shows, had the game been loaded with these bytes at each address. */
  screenWith(addresses: number[], bytes: Uint8Array): Screen {
    const { machine, use } = this;
    const changed = addresses.flatMap((address) => {
      const old = this.bytesOf({ address, length: bytes.length });
      const offsets: number[] = [];
      for (let at = 0; at < bytes.length; at++) if (bytes[at] !== old[at]) offsets.push(at);
      return offsets.map((at) => ({ address: address + at, byte: bytes.subarray(at, at + 1) }));
    });
    const driver = this.before(
      changed.reduce((first, { address }) => Math.min(first, use.since[address] ?? 0), Infinity),
    );
    for (const { address, byte } of changed) machine.write(address, byte);
    // A changed game may hang.
    const limit = 2 * use.tops.at(-1)! - this.origin.cycle + driver.playback.cyclesIn(LONGEST_FADE);
    while (driver.playback.progress.frame <= this.frames && this.playFrame(driver, limit));
    return machine.screen();
  }

  private resume(checkpoint: Checkpoint): Driver {
    const playback = new Playback(this.machine, this.game, [...this.inputs]);
    playback.restore(checkpoint);
    return new Driver(playback);
  }

  /** The start keys are typed in frame 0, and no key is down after it. */
  private playFrame(driver: Driver, limit: number): boolean {
    if (driver.playback.progress.frame > 0) driver.press([]);
    return driver.finish(undefined, limit);
  }

  /** The unchanged game, no later than `cycle`. Until a byte is used, its value cannot matter. */
  private before(cycle: number): Driver {
    const { checkpoints, use } = this;
    const at = checkpoints.findLastIndex(({ snapshot }) => snapshot.cycle <= cycle);
    const driver = this.resume(checkpoints[Math.max(0, at)]);
    const { playback } = driver;
    if (playback.progress.frame === 0) playback.advance(Math.min(cycle, use.tops[1] ?? 0));
    while (playback.progress.frame > 0 && use.tops[playback.progress.frame + 1] <= cycle)
      if (!this.playFrame(driver, Infinity)) break;
    checkpoints.splice(at + 1, 0, driver.save());
    return driver;
  }

  private get use(): MemoryUse {
    return (this.#use ??= this.listenThrough());
  }

  private listenThrough(): MemoryUse {
    const { machine, game } = this;
    const end = game.symbols.owners.reduce(
      (most, each) => Math.max(most, each.address + each.length),
      0,
    );
    const [read, since] = [new Uint8Array(end), new Float64Array(end).fill(Infinity)];
    const touch = (address: number, length: number, isRead = false) => {
      for (let at = Math.min(end, address + length) - 1; at >= address; at--) {
        if (since[at] === Infinity) since[at] = machine.cycle - EARLY;
        if (isRead) read[at] = 1;
      }
    };
    const driver = this.resume(this.checkpoints[0]);
    machine.listen({
      read: (address, size) => touch(address, size, true),
      write: (address, size) => touch(address, size),
      fill: (to, length) => touch(to, length),
      copy(from, to, length) {
        touch(from, length, true);
        touch(to, length);
      },
    });
    driver.start();
    const tops = [this.origin.cycle, machine.cycle];
    while (tops.length <= this.frames + 1 && driver.frame()) tops.push(machine.cycle);
    machine.listen(undefined);
    return { read, since, tops };
  }
}
