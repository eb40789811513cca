import { type Point, samePoint } from '../../base/geometry.ts';
import type { Controls } from '../../level/game-player.ts';
import { DIRECTIONS, MAZE_LIMITS, type Offset } from '../../level/maze-rules.ts';
import type { Listener } from '../../machines/machine.ts';
import type { Symbols } from '../../machines/symbols.ts';
import { isSideways, oppositeOf, STEP_X, STEP_Y, type Way } from '../../maze/directions.ts';
import { commonest } from '../counting.ts';
import type { Driver } from '../driver.ts';
import type { Checkpoint } from '../playback.ts';
import { Position } from '../position.ts';
import type { Player } from './find-player.ts';

/** What the game did with a key. */
export interface PlayedMove {
  from: Point;
  /** The way of the move that led to `from`. */
  heading: Way;
  key: Way;
  to: Point;
}

/** The top of a frame in which the player moved the way of the key that was held. */
export interface Stride {
  state: Checkpoint;
  from: Point;
  distance: number;
  /** The same for the move before, if that went the same way. */
  earlier?: Checkpoint;
}

const LONGEST_PERIOD = 64;
const MOST_STOPS = 300;
const STRIDES_WANTED = 3;
const MOVES_IN_RUN = 3;

export function advanced({ x, y }: Point, way: Way, distance: number): Point {
  return { x: x + STEP_X[way] * distance, y: y + STEP_Y[way] * distance };
}

/** How far `to` is from `from` along a way. */
export function progress(from: Point, to: Point | undefined, way: Way): number {
  return to ? (to.x - from.x) * STEP_X[way] + (to.y - from.y) * STEP_Y[way] : 0;
}

/** Steers a game's player by its keys, and learns from a short walk how it moves. */
export class Controller {
  /** The ways that have a key. */
  readonly ways: Way[];
  /** By way, the earliest first. */
  readonly strides: Stride[][] = DIRECTIONS.map(() => []);
  start: Point;
  /** The frames from one move to the next. */
  period = LONGEST_PERIOD;
  /** The pixels of one step, across and down. */
  speeds: Offset = [1, 1];
  /** Whether a frame may hold several steps, as when a game takes one more for each key. */
  hurries = false;
  /** Whether the frame in which a key is pressed still moves the player as the last key said. */
  lags = false;
  /** While this is set, a frame of twice the usual length counts as a hang. */
  isImpatient = false;
  /** The longest frame in which the player was seen to move. */
  private frameCycles = 0;

  /** The driver is at the first frame. */
  constructor(
    readonly driver: Driver,
    public position: Position,
    private readonly controls: Controls,
  ) {
    this.start = position.read();
    this.ways = [...DIRECTIONS.keys()].filter((way) => controls[DIRECTIONS[way]]);
  }

  /** From now on, positions count from this much further right and down. */
  shiftBy(shift: Offset): void {
    if (shift.every((each) => each === 0)) return;
    const moved = ({ x, y }: Point) => ({ x: x + shift[0], y: y + shift[1] });
    this.position = this.position.shifted(shift);
    this.start = moved(this.start);
    for (const stride of this.strides.flat()) stride.from = moved(stride.from);
  }

  get goesEveryWay(): boolean {
    return this.ways.length === DIRECTIONS.length;
  }

  speedOf(way: Way): number {
    return this.speeds[isSideways(way) ? 0 : 1];
  }

  /** Whether the player has gone further than steps would take it. */
  isJump(from: Point, to: Point): boolean {
    const [across, down] = this.speeds;
    return Math.abs(to.x - from.x) > 2 * across || Math.abs(to.y - from.y) > 2 * down;
  }

  keysFor(way: Way | undefined): string[] {
    return way === undefined ? [] : [this.controls[DIRECTIONS[way]]!];
  }

  /** Plays to the end of the frame. False if the game ends or hangs. */
  finish(listener?: Listener): boolean {
    const { driver, isImpatient, frameCycles } = this;
    return driver.finish(
      listener,
      isImpatient ? driver.machine.cycle + 2 * frameCycles : undefined,
    );
  }

  /** Holds a key until the player moves, or should have. Undefined if the game ends or hangs. */
  step(way: Way | undefined, listener?: Listener, frames = this.period): Point | undefined {
    const from = this.position.read();
    for (let frame = 0; frame < frames; frame++) {
      this.driver.press(this.keysFor(way));
      if (!this.finish(listener)) return undefined;
      if (!samePoint(from, this.position.read())) break;
    }
    return this.position.read();
  }

  isPosition(at: number): boolean {
    return this.position.variables.some(
      ({ address, size }) => at >= address && at < address + size,
    );
  }

  /** Where `play` takes the player or, in a game that hurries, where its first step does. */
  firstStep(play: (listener?: Listener) => Point | undefined, also?: Listener): Point | undefined {
    if (!this.hurries) return play(also);
    const from = this.position.read();
    let first: Point | undefined;
    const write: Listener['write'] = (address, size, value, at) => {
      also?.write?.(address, size, value, at);
      const now = !first && this.isPosition(address) ? this.position.read() : from;
      if (!samePoint(now, from)) first = now;
    };
    const last = play({ ...also, write });
    return first ?? last;
  }

  /** Goes to new places until the player has been seen to stride every way. */
  walk(starts: Checkpoint[]): void {
    const { driver, position, strides } = this;
    const stops = [...starts];
    const seen = new Set<string>();
    const gaps: number[] = [];
    const isKnown = (way: Way) => strides[way].length >= STRIDES_WANTED;
    for (let count = 0; count < MOST_STOPS && !this.ways.every(isKnown); count++) {
      const stop = stops.shift();
      if (!stop) break;
      for (const way of this.ways) {
        // A way that is known is only gone to get to the others.
        if (isKnown(way) && stops.length > 1) continue;
        driver.restore(stop);
        const run = this.run(way);
        const last = run.at(-1);
        const place = `${position.read().x},${position.read().y},${way}`;
        if (!last || seen.has(place)) continue;
        seen.add(place);
        if (run.length > 1) this.period = commonest([...gaps, last.frames])!;
        if (run.length > 1) gaps.push(last.frames);
        if (isKnown(way)) stops.push(driver.save());
        else stops.unshift(driver.save());
        strides[way].push(last);
      }
    }
    if (gaps.length === 0) this.period = 1;
    const [across, down] = [true, false].map((sideways) =>
      this.measureSpeed(this.ways.filter((way) => isSideways(way) === sideways)),
    );
    this.speeds = [across.speed, this.goesEveryWay ? down.speed : across.speed];
    this.hurries = across.held > across.speed;
    this.lags = this.period === 1 && this.ways.every((way) => this.goesOnDespite(way));
  }

  /** Holds a key for a few moves, and returns those that went its way. */
  private run(way: Way): (Stride & { frames: number })[] {
    const { driver, position } = this;
    const run: (Stride & { frames: number })[] = [];
    for (let frames = 1, moves = 0; moves < MOVES_IN_RUN && frames <= this.period + 1; frames++) {
      const [state, from] = [driver.save(), position.read()];
      if (!driver.frame(this.keysFor(way))) return [];
      const to = position.read();
      if (samePoint(from, to)) continue;
      const distance = progress(from, to, way);
      if (distance > 0)
        this.frameCycles = Math.max(this.frameCycles, driver.machine.cycle - state.snapshot.cycle);
      if (distance > 0) run.push({ state, from, distance, frames, earlier: run.at(-1)?.state });
      [frames, moves] = [0, moves + 1];
    }
    return run;
  }

  /** The step with a key held, and the least of which that is made up. */
  private measureSpeed(ways: Way[]) {
    const held = commonest(
      ways.flatMap((way) => this.strides[way]).map(({ distance }) => distance),
    );
    const coasted = ways.flatMap((way) =>
      this.strides[way].slice(0, 2).flatMap(({ state }) => {
        this.driver.restore(state);
        const [, second, third] = [way, undefined, undefined].map((key) => this.step(key));
        return (second && Math.max(0, progress(second, third, way))) || [];
      }),
    );
    const [least, most] = [commonest(coasted) ?? held ?? 1, held ?? 1];
    return { held: most, speed: Math.min(MAZE_LIMITS.speed, most % least === 0 ? least : most) };
  }

  /** Two moves in a row are tried, since a game may also wait for a tile's edge to turn. */
  private goesOnDespite(way: Way): boolean {
    const { driver, position } = this;
    const states = this.strides[way]
      .slice(0, 2)
      .flatMap(({ state, earlier = state }) => [state, earlier]);
    return states.every((state) => {
      driver.restore(state);
      const from = position.read();
      const first = this.firstStep((listener) => this.step(oppositeOf(way), listener));
      const now = position.read();
      return progress(from, first, way) > 0 && progress(now, this.step(oppositeOf(way)), way) <= 0;
    });
  }
}

/** The driver is at the first frame. Undefined unless the player goes every way that has a key. */
export function controllerOf(
  driver: Driver,
  symbols: Symbols,
  player: Player,
): Controller | undefined {
  const position = new Position(player.position, symbols, driver.machine);
  const controller = new Controller(driver, position, player.controls);
  controller.walk([player.ready, ...player.moved.toReversed()]);
  return controller.ways.every((way) => controller.strides[way].length > 0)
    ? controller
    : undefined;
}
