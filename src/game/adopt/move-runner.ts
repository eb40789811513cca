import { type Point, samePoint } from '../../base/geometry.ts';
import type { Listener } from '../../machines/machine.ts';
import type { Way } from '../../maze/directions.ts';
import type { GameVariable } from '../names.ts';
import type { Checkpoint } from '../playback.ts';
import { store } from '../position.ts';
import { type Controller, type PlayedMove, progress } from './controller.ts';
import { positionCopiesOf, type PositionCopy } from './position-copies.ts';

export type MoveRequest = Omit<PlayedMove, 'to'>;

export interface MoveOptions {
  /** The moment of the game to start from. Each is later than the last, so ghosts are elsewhere. */
  moment?: number;
  /** Changes the machine once the player has been placed. */
  prepare?: () => void;
  listener?: Listener;
}

/** From one moment to the next, the player could have gone so many pixels, in so many frames at most. */
const PIXELS_APART = 28;
const MOST_FRAMES_APART = 40;

/** Puts the player anywhere, as if it had just come there, and sees what the game does with a key. */
export class MoveRunner {
  private readonly moments: Checkpoint[][];
  private readonly arrivals = new Map<string, Checkpoint>();
  private readonly copies: PositionCopy[];

  constructor(readonly controller: Controller) {
    this.copies = positionCopiesOf(controller);
    this.moments = controller.strides.map((all) => all.slice(0, 1).map(({ state }) => state));
  }

  /** Where the player is next. Undefined if the game ends or hangs. */
  move(
    request: MoveRequest,
    { moment = 0, prepare, listener }: MoveOptions = {},
  ): Point | undefined {
    const { controller } = this;
    this.place(request, moment);
    prepare?.();
    return controller.firstStep((each) => {
      if (!controller.finish(each)) return undefined;
      const now = controller.position.read();
      const hasMoved = controller.hurries && !samePoint(now, request.from);
      // The rest of that frame may have changed the level where the player really came.
      if (!hasMoved) prepare?.();
      return hasMoved ? now : controller.step(request.key, each);
    }, listener);
  }

  /** The game is then in the middle of the frame in which the player came there. */
  place(request: MoveRequest, moment: number): void {
    const { controller } = this;
    controller.driver.restore(this.arrival(request, moment));
    this.put(request.from);
  }

  /** Moves the player, and with it the variables that now repeat its position. */
  put(point: Point): void {
    const { driver, position } = this.controller;
    if (this.copies.length === 0) return position.write(point);
    const valueOf = ({ address, size }: GameVariable) => driver.machine.peek(address, size);
    const before = position.variables.map(valueOf);
    position.write(point);
    for (const copy of this.copies) {
      const lead = valueOf(copy) - before[copy.of];
      if (Math.abs(lead) > copy.reach) continue;
      store(driver.machine, copy, valueOf(position.variables[copy.of]) + lead);
    }
  }

  /** The state just after the game has stored the result of a move along the heading. */
  private arrival({ heading, key }: MoveRequest, moment: number): Checkpoint {
    const { controller, arrivals } = this;
    const { driver, lags } = controller;
    const held = lags ? key : heading;
    const name = `${heading} ${held} ${moment}`;
    if (!arrivals.has(name)) {
      const state = this.stateAt(heading, moment);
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

  /** The top of a frame in which the player goes that way. Time passes while it walks on the spot. */
  private stateAt(way: Way, moment: number): Checkpoint {
    const { controller, moments } = this;
    const { driver, position, period } = controller;
    if (moments[way][moment]) return moments[way][moment];
    let latest = this.stateAt(way, moment - 1);
    driver.restore(latest);
    const from = position.read();
    const moves = Math.max(4, Math.ceil(PIXELS_APART / controller.speedOf(way)));
    for (let left = Math.min(moves * period, MOST_FRAMES_APART); left > 0; left--) {
      const state = driver.save();
      const to = driver.frame(controller.keysFor(way)) ? position.read() : undefined;
      if (!to || controller.isJump(from, to)) break;
      if (progress(from, to, way) > 0) latest = state;
      this.put(from);
    }
    return (moments[way][moment] = latest);
  }
}
