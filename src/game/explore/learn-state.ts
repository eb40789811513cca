import type { Point } from '../../base/geometry.ts';
import type { Listener, Machine, Span } from '../../machines/machine.ts';
import { holds } from '../copies.ts';
import { groupsOf, spread } from '../counting.ts';
import type { LiveLevel } from './live-level.ts';
import { type Base, PlayerState, type SavedPlayer } from './player-state.ts';
import type { PlaySample } from './samples.ts';
import { type Action, gapBetween, isPlayed, isSmooth, type Stepper } from './stepper.ts';

/** Some memory, with what it held in a sample. */
interface Held extends Span {
  bytes: Uint8Array;
}

/** A larger block that is moved is a picture or a table. */
const LARGEST_RECORD = 64;
const MOST_BLAMED = 12;
/** A variable that takes more values than this, and only matters in one place, is a ghost's. */
const FEW_VALUES = 10;
/** In frames. */
const MOST_REPLAYED = 64;
const CLOCK_TRIALS = 12;
/** A bit is left out only if so many samples show that it makes no difference. */
const PROOFS = 6;

/**
 * Finds the player's state by experiment. The player of a sample is put into another base, and
 * should go as it did. Where it does not, the least memory that makes up the difference is sought,
 * and joins the state unless it is the level's or a ghost's.
 */
export class StateFinder {
  readonly state: PlayerState;
  /** Where the player got to alive in samples that its own state does not explain. */
  readonly strays: Point[] = [];
  /** Samples that no memory explains: the game goes by registers or by the time. */
  unexplained = 0;
  private readonly machine: Machine;
  private readonly samples: PlaySample[] = [];
  /** Those that no state can explain. */
  private readonly setAside = new Set<PlaySample>();
  private readonly needed = new Set<number>();

  /** `moves` are the actions by which to tell whether the player is alive. */
  constructor(
    private readonly stepper: Stepper,
    private readonly level: LiveLevel,
    private readonly moves: Action[],
  ) {
    this.machine = stepper.machine;
    this.state = new PlayerState(stepper);
    for (const address of this.state.masks.keys()) this.needed.add(address);
  }

  /** True if the state had to grow. */
  learn(samples: PlaySample[]): boolean {
    this.samples.push(...samples);
    const grew = samples.filter((sample) => this.explain(sample)).length > 0;
    if (grew) this.dropIdleBits();
    return grew;
  }

  /** A register that holds the position in most samples. */
  registerOfPosition(): string | undefined {
    const { machine, position, driver } = this.stepper;
    const names = this.samples.flatMap(({ from }) => {
      driver.restore(from);
      const values = position.variables.map(({ address, size }) => machine.peek(address, size));
      const holders = machine
        .registers()
        .filter(({ value, bits }) => bits > 1 && values.includes(value));
      return holders.map(({ name }) => name);
    });
    return groupsOf(names).find(({ length }) => 2 * length > this.samples.length)?.[0];
  }

  private playerOf({ from }: PlaySample): SavedPlayer {
    this.stepper.driver.restore(from);
    return this.state.save();
  }

  private pathWith(sample: PlaySample, player: SavedPlayer, extra: Held[] = [], goesOn = isSmooth) {
    this.state.enter(sample.base, player);
    for (const { address, bytes } of extra) this.machine.write(address, bytes);
    return this.stepper.path(sample.plan, undefined, goesOn);
  }

  private explain(sample: PlaySample): boolean {
    const { stepper, moves } = this;
    const player = this.playerOf(sample);
    const path = this.pathWith(sample, player);
    if (path === sample.path) return false;
    this.setAside.add(sample);
    // A ghost has caught the player, in one base or in the other.
    if (path === undefined || !stepper.isFree(moves)) return false;
    stepper.driver.restore(sample.from);
    if (!stepper.isFree(moves)) return false;
    const inputs = this.inputsOf(sample);
    const end = stepper.position.read();
    if (!stepper.isFree(moves)) return false;
    const blamed = this.blame(sample, player, inputs);
    if (!blamed) this.unexplained++;
    const own = blamed ? this.playersOf(blamed, sample) : [];
    if (own.length === blamed?.length) this.setAside.delete(sample);
    else this.strays.push(end);
    for (const span of own) {
      if (this.state.masks.has(span.address)) this.needed.add(span.address);
      this.state.add(span);
    }
    return own.length > 0;
  }

  /** What the game reads in a sample, and holds otherwise in the base. It plays the sample. */
  private inputsOf({ from, plan, base }: PlaySample): Held[] {
    const { stepper, machine } = this;
    const lengths = new Map<number, number>();
    const listener: Listener = {
      read: (address, size) => lengths.set(address, Math.max(size, lengths.get(address) ?? 0)),
      copy(source, _to, length) {
        for (let at = 0; length <= LARGEST_RECORD && at < length; at++) lengths.set(source + at, 1);
      },
    };
    stepper.driver.restore(from);
    stepper.path(plan, listener);
    const end = stepper.driver.save();
    stepper.driver.restore(from);
    const changed = new Set<number>();
    for (const { address, length } of machine.changesSince(base.snapshot)) {
      for (let at = address; at < address + length; at++) {
        if (this.state.masks.get(at) !== 0xff) changed.add(at);
      }
    }
    const inputs: Held[] = [];
    for (const [address, length] of lengths) {
      let differs = false;
      for (let at = address; at < address + length; at++) differs ||= changed.has(at);
      if (differs) inputs.push({ address, length, bytes: machine.read(address, length) });
    }
    stepper.driver.restore(end);
    return inputs;
  }

  /** Few of the inputs that bring back the sample's trail. Each is found by halving. */
  private blame(sample: PlaySample, player: SavedPlayer, inputs: Held[]): Held[] | undefined {
    const blamed: Held[] = [];
    // The sample's note of the time may make for one long frame.
    const suffices = (count: number) =>
      this.pathWith(sample, player, [...inputs.slice(0, count), ...blamed], isPlayed) ===
      sample.path;
    if (!suffices(inputs.length)) return undefined;
    for (let enough = inputs.length; !suffices(0); enough--) {
      if (blamed.length === MOST_BLAMED) return undefined;
      for (let tooFew = 0; enough - tooFew > 1;) {
        const middle = (tooFew + enough) >> 1;
        if (suffices(middle)) enough = middle;
        else tooFew = middle;
      }
      blamed.push(inputs[enough - 1]);
    }
    return blamed;
  }

  /**
   * What is the player's matters wherever the player is. A flag or a small count that matters in
   * one place is taken too, unless it is blamed along with a ghost, whose heading it may be.
   */
  private playersOf(blamed: Held[], sample: PlaySample): Held[] {
    const isFlag = (held: Held) => this.hasFewValues(held) && !this.changesByItself(held, sample);
    if (blamed.every(isFlag)) return blamed;
    const variables = blamed.filter(({ address }) => !this.level.holds(address));
    const own = variables.filter((held) => this.mattersEverywhere(held, blamed, sample));
    return variables.every((held) => own.includes(held) || isFlag(held)) ? variables : own;
  }

  /** It comes from the base's value to the sample's whichever key is held, as a ghost's heading does. */
  private changesByItself({ address, bytes }: Held, { from, base }: PlaySample): boolean {
    const { stepper, machine } = this;
    const frames = from.progress.frame - base.progress.frame;
    if (frames <= 0 || frames > MOST_REPLAYED) return false;
    return this.moves.every((action) => {
      stepper.driver.restore(base);
      stepper.path(Array<Action>(frames).fill(action));
      return machine.read(address, bytes.length).join() === bytes.join();
    });
  }

  private hasFewValues({ address, length }: Span): boolean {
    const { machine, stepper } = this;
    const isPixel = machine.screenMemory && holds(machine.screenMemory, address);
    if (isPixel || this.level.holds(address)) return false;
    const values = this.samples.map(({ from }) => {
      stepper.driver.restore(from);
      return machine.read(address, length).join();
    });
    return new Set(values).size <= FEW_VALUES;
  }

  /** A ghost matters in two places: where it is in the sample, and where it is in the base. */
  private mattersEverywhere(held: Held, blamed: Held[], sample: PlaySample): boolean {
    const { stepper, samples } = this;
    const placeOf = ({ from }: PlaySample) => {
      stepper.driver.restore(from);
      return stepper.position.read();
    };
    const places = [placeOf(sample)];
    const extent = Math.max(...samples.map((other) => gapBetween(placeOf(other), places[0])));
    const far = Math.min(stepper.stride, extent / 3);
    const rest = blamed.filter((each) => each !== held);
    return samples.some((other) => {
      const place = placeOf(other);
      if (places.some((known) => gapBetween(known, place) <= far)) return false;
      const player = this.playerOf(other);
      const matters = [other, { ...other, plan: sample.plan }].some((trial) => {
        const [without, within] = [rest, blamed].map((all) => this.pathWith(trial, player, all));
        return without !== within && without !== undefined && within !== undefined;
      });
      return matters && places.push(place) > 2;
    });
  }

  private byteIn(moment: Base, address: number): number {
    this.stepper.driver.restore(moment);
    return this.machine.peek(address, 1);
  }

  /** It goes up or down by one in every frame. */
  private isClock(address: number): boolean {
    return spread(this.samples, CLOCK_TRIALS).every(({ from, plan }) => {
      const before = this.byteIn(from, address);
      this.stepper.play(plan[0]);
      return [1, 0xff].includes((this.machine.peek(address, 1) - before) & 0xff);
    });
  }

  private mirrorsKeys(address: number): boolean {
    return groupsOf(this.samples, ({ from }) => from.progress.held.join()).every(
      (alike) => new Set(alike.map(({ from }) => this.byteIn(from, address))).size === 1,
    );
  }

  /** Every bit of a key's code counts, though two keys may both be refused wherever they were tried. */
  private heedsBit(sample: PlaySample, address: number, bit: number): boolean {
    const bytes = Uint8Array.of(this.byteIn(sample.from, address) ^ bit);
    const flipped = [{ address, length: 1, bytes }];
    return this.pathWith(sample, this.playerOf(sample), flipped) !== sample.path;
  }

  /** Of a count of frames only the low bits may matter, and of the last buttons only one. */
  private dropIdleBits(): void {
    const { masks } = this.state;
    const samples = this.samples.filter((sample) => !this.setAside.has(sample));
    for (const address of masks.keys()) {
      if (this.needed.has(address)) continue;
      const isClock = this.isClock(address);
      if (!isClock && !this.mirrorsKeys(address)) continue;
      const changes = samples.map(
        ({ from, base }) => this.byteIn(from, address) ^ this.byteIn(base, address),
      );
      for (let bit = 0x80; bit > 0; bit >>= 1) {
        const mask = masks.get(address)!;
        const proofs = samples.filter((_, index) => changes[index] & bit & mask);
        if (proofs.length < PROOFS) continue;
        if (!isClock && samples.some((each) => this.heedsBit(each, address, bit))) continue;
        masks.set(address, mask & ~bit);
        const goesAlike = (each: PlaySample) =>
          this.pathWith(each, this.playerOf(each)) === each.path;
        if (!proofs.every(goesAlike)) masks.set(address, mask);
      }
    }
  }
}
