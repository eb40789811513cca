import type { Point } from '../../base/geometry.ts';
import type { Listener } from '../../machines/machine.ts';
import type { Way } from '../../maze/directions.ts';
import type { KeyEvent } from '../keys.ts';
import type { Variable } from '../names.ts';
import type { Checkpoint } from '../playback.ts';
import { store } from '../position.ts';
import { type Move, type Controller, samePoint } from './controller.ts';
import { type PositionCopy, positionCopiesOf } from './position-copies.ts';

export type MoveRequest = Omit<Move, 'to'>;

export interface MoveOptions {
  /** Which of the heading's strides to start from. Ghosts are elsewhere in each. */
  take?: number;
  /** Changes the machine once the player has been placed. */
  prepare?: () => void;
  listener?: Listener;
}

/** The part of a frame that decides a move. */
interface Window {
  /** A trial in which the player did move, and the cycles at which it read and wrote its position. */
  model: MoveRequest;
  reads: number[];
  write: number;
  /** In cycles, either side of the write. */
  reach: number;
  /** The cycles of that trial and one more move, past which a reach gains nothing. */
  span: number;
  start?: Checkpoint;
  /** The keys of the frame in hand, which it may not have had yet. */
  inputs?: KeyEvent[];
}

const FIRST_REACH = 256;

/** Puts the player anywhere, as if it had just come there, and sees what the game does with a key. */
export class MoveRunner {
  private readonly arrivals = new Map<string, Checkpoint>();
  private readonly windows = new Map<string, Window>();

  private readonly copies: PositionCopy[];

  constructor(readonly controller: Controller) {
    this.copies = positionCopiesOf(controller);
  }

  /** Where the player is next. Undefined if the game ends or hangs. */
  move(request: MoveRequest, { take = 0, prepare, listener }: MoveOptions = {}): Point | undefined {
    const { controller } = this;
    this.place(request, take);
    prepare?.();
    return controller.firstStep((hearer) => {
      if (!controller.driver.finish(hearer)) return undefined;
      const now = controller.position.read();
      return controller.hurries && !samePoint(now, request.from)
        ? now
        : controller.step(request.key, hearer);
    }, listener);
  }

  /**
   * The same in a small part of the time, or undefined until `learn` has had this heading and key.
   * It leaves out whatever the game does long before or after the move, so it may be wrong.
   */
  quickMove(request: MoveRequest): Point | undefined {
    const { driver, position } = this.controller;
    const window = this.windows.get(pairOf(request));
    if (!window) return undefined;
    const { model, reads, write, reach } = window;
    if (!window.start) {
      this.place(model, 0);
      this.playTo(reads.find((cycle) => cycle >= write - reach) ?? reads.at(-1) ?? 0, request.key);
      window.start = driver.save();
      window.inputs = [...driver.playback.inputs];
    }
    driver.restore(window.start);
    driver.playback.inputs.push(...window.inputs!);
    this.put(request.from);
    return this.controller.firstStep((listener) => {
      this.playTo(write + reach, request.key, request.from, listener);
      return position.read();
    });
  }

  /** Takes a trial in which the player moves as the model for quick ones. */
  learn(model: MoveRequest): void {
    const { machine } = this.controller.driver;
    if (this.windows.has(pairOf(model))) return;
    const [reads, writes]: number[][] = [[], []];
    const note = (cycles: number[]) => (address: number) => {
      if (this.controller.isPosition(address)) cycles.push(machine.cycle);
    };
    this.move(model, { listener: { read: note(reads), write: note(writes) } });
    const write = writes.at(this.controller.hurries ? 0 : -1);
    if (write === undefined) return;
    this.controller.step(model.key);
    const span = machine.cycle - this.arrival(model, 0).snapshot.cycle;
    const earlier = reads.filter((cycle) => cycle <= write);
    this.windows.set(pairOf(model), { model, reads: earlier, write, span, reach: FIRST_REACH });
  }

  /** After a quick move was wrong, makes them take in more until it is right. False if none does. */
  widen(request: MoveRequest, isRight: () => boolean): boolean {
    const narrow = this.windows.get(pairOf(request))!;
    const { reads, write } = narrow;
    for (let { reach } = narrow; reach <= narrow.span;) {
      // To the next earlier read at least, since a wait may lie between.
      const next = reads.findLast((cycle) => cycle < write - reach) ?? write;
      reach = reach < 8 * FIRST_REACH ? 2 * reach : Math.max(2 * reach, write - next);
      this.windows.set(pairOf(request), { ...narrow, reach, start: undefined });
      if (isRight()) return true;
    }
    this.windows.set(pairOf(request), narrow);
    return false;
  }

  private place(request: MoveRequest, take: number): void {
    this.controller.driver.restore(this.arrival(request, take));
    this.put(request.from);
  }

  /** Moves the player, and with it the variables that now repeat its position. */
  private put(point: Point): void {
    const { driver, position } = this.controller;
    const valueOf = ({ address, size }: Variable) => driver.machine.peek(address, size);
    const before = position.variables.map(valueOf);
    position.write(point);
    for (const { of, reach, ...copy } of this.copies) {
      const lead = valueOf(copy) - before[of];
      if (Math.abs(lead) <= reach)
        store(driver.machine, copy, valueOf(position.variables[of]) + lead);
    }
  }

  /** The state just after the game has stored the result of a move along the heading. */
  private arrival({ heading, key }: MoveRequest, take: number): Checkpoint {
    const { controller, arrivals } = this;
    const { driver, strides, lags } = controller;
    const held = lags ? key : heading;
    const name = `${heading} ${held} ${take}`;
    if (!arrivals.has(name)) {
      const { state } = take === 0 ? strides[heading][0] : strides[heading].at(-take)!;
      let written = 0;
      const write = (address: number) => {
        const isWanted = !(lags && controller.hurries && written > 0);
        if (isWanted && controller.isPosition(address)) written = driver.machine.cycle;
      };
      driver.restore(state);
      driver.frame(controller.keysFor(held), { write });
      driver.restore(state);
      driver.press(controller.keysFor(held));
      driver.finish(undefined, written + 1);
      arrivals.set(name, driver.save());
    }
    return arrivals.get(name)!;
  }

  /** It stops at the end of a frame in which the player has left `from`, before it can move again. */
  private playTo(cycle: number, key: Way, from?: Point, listener?: Listener): void {
    const { driver, position } = this.controller;
    while (driver.finish(listener, cycle)) {
      if (from && !samePoint(from, position.read())) return;
      driver.press(this.controller.keysFor(key));
    }
  }
}

const pairOf = ({ heading, key }: MoveRequest) => `${heading} ${key}`;
