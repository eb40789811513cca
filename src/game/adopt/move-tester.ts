import {
  contains,
  grown,
  placeKey,
  type Point,
  type Rect,
  samePoint,
} from '../../base/geometry.ts';
import { LETTERS, oppositeOf } from '../../maze/directions.ts';
import { advanceFrame } from '../../maze/frame.ts';
import type { Mover } from '../../maze/mover.ts';
import { advanced, type PlayedMove, progress } from './controller.ts';
import type { MoveRequest, MoveRunner } from './move-runner.ts';
import { pairOf, QuickMoves } from './quick-moves.ts';

/** So many moves of each kind, and one in so many of all, are played in whole frames. */
const WHOLE_FOR_KIND = 2;
const WHOLE_EVERY = 251;
/** A ghost may be in the way at one moment, but hardly at all of these. */
const MOMENTS = [0, 1, 2, 3];
const ENOUGH_CONFIRMED = 8;
/** A hang is waited out this often. */
const PATIENT_HANGS = 3;
const MOST_FAILED_WIDENINGS = 16;

/** Where the rules take the player. */
export function ruledMove(mover: Mover, { from, heading, key }: MoveRequest): Point {
  // Spelt out, since spreading is many times slower.
  const state = {
    x: from.x,
    y: from.y,
    heading,
    moving: true,
    wanted: undefined,
    collided: false,
    eaten: undefined,
    pickups: 0,
  };
  const { x, y } = advanceFrame(mover, state, LETTERS[key]);
  return { x, y };
}

/** Asks the game as cheaply as will do: quickly while it agrees with the rules, and else in full. */
export class MoveTester {
  private readonly quick: QuickMoves;
  /** By heading and key, the moves that rest on quick ones alone. */
  private readonly unconfirmed: PlayedMove[][] = [];
  /** By the same, how many differences in a row the quick moves also showed. */
  private readonly confirmed = new Int32Array(16);
  /** The positions at which a step was seen to end in a jump. */
  private readonly mouths = new Set<number>();
  private readonly kinds = new Map<number, number>();
  private readonly outcomes = new Int32Array(16 * 3);
  private readonly inner: Rect;
  private count = 0;
  /** The moves that needed whole frames. */
  wholes = 0;
  private hangs = 0;
  private failedWidenings = 0;
  /** Whether the last move that was asked for hung. */
  hasHung = false;

  constructor(
    private readonly runner: MoveRunner,
    private readonly mover: Mover,
    /** Called for a move that has been made again with another result. */
    private readonly onChange: (move: PlayedMove) => void,
  ) {
    const { x, y } = mover.surface;
    const [left, top, width, height] = mover.rules.hitBox;
    const area = { x: x.origin - left, y: y.origin - top };
    const room = { ...area, width: x.span - width + 1, height: y.span - height + 1 };
    const [across, down] = runner.controller.speeds;
    this.inner = grown(room, -across, -down);
    this.quick = new QuickMoves(runner);
  }

  /** Undefined if the game ends, hangs or catches the player there, wherever its ghosts are. */
  ask(request: MoveRequest): PlayedMove | undefined {
    const { from, heading, key } = request;
    const pair = pairOf(request);
    const ruled = ruledMove(this.mover, request);
    const shouldMove = !samePoint(from, ruled);
    const quick = this.unwrapped(from, this.quick.move(request, shouldMove));
    const agreesAt = (moment: number) =>
      samePoint(moment ? this.quick.move(request, shouldMove, moment) : quick, ruled);
    const isKnownToDiffer =
      this.confirmed[pair] >= ENOUGH_CONFIRMED &&
      quick &&
      !this.runner.controller.isJump(from, quick);
    const likely = isKnownToDiffer ? quick : quick && MOMENTS.some(agreesAt) && ruled;
    if (likely && !this.isSpecial(request, likely)) {
      const move = { from, heading, key, to: likely };
      (this.unconfirmed[pair] ??= []).push(move);
      return move;
    }
    this.wholes++;
    const { to = likely || undefined, moment } = this.whole(request, ruled);
    if (!to) return undefined;
    if (!quick && !samePoint(to, from)) this.quick.learn(request);
    if (!samePoint(to, ruled))
      this.confirmed[pair] = samePoint(quick, to) ? this.confirmed[pair] + 1 : 0;
    // A jump may come at any time, and a quick move that is right at another moment has only met a ghost.
    const isPlain = samePoint(to, ruled) ? moment === 0 : !this.runner.controller.isJump(from, to);
    if (quick && isPlain && !samePoint(likely || quick, to))
      this.recalibrate(request, shouldMove, to);
    if (shouldMove && this.runner.controller.isJump(ruled, to)) this.noteMouth(ruled);
    return { from, heading, key, to };
  }

  /** Makes a move again in whole frames. True if it then ends elsewhere, and has been corrected. */
  corrects(move: PlayedMove): boolean {
    const { to } = this.whole(move, move.to);
    if (!to || samePoint(to, move.to)) return false;
    this.onChange(Object.assign(move, { to }));
    return true;
  }

  /** Quick moves may end before a jump, so every move to its place is made in whole frames. */
  private noteMouth(mouth: Point): void {
    if (this.mouths.has(placeKey(mouth))) return;
    this.mouths.add(placeKey(mouth));
    for (const move of this.unconfirmed.flat()) if (samePoint(move.to, mouth)) this.corrects(move);
  }

  /** A tunnel or a special tile may act long after the move itself. */
  private isSpecial(request: MoveRequest, to: Point): boolean {
    const { mover, kinds } = this;
    const { from, key } = request;
    if (this.mouths.has(placeKey(to))) return true;
    // A stop or a refused turn runs other code than the model's move did.
    const outcome = samePoint(from, to) ? 0 : progress(from, to, key) > 0 ? 1 : 2;
    if (outcome !== 1 && this.outcomes[pairOf(request) * 3 + outcome]++ < WHOLE_FOR_KIND)
      return true;
    if (++this.count % WHOLE_EVERY === 0) return true;
    if (samePoint(from, to)) return false;
    const isInner = contains(this.inner, to.x, to.y);
    const cell = mover.pickupCell(to.x, to.y);
    // In an open room, the edges are long.
    const kind = isInner
      ? mover.surface.cells[cell]
      : -1 - ((to.x !== from.x ? to.x : ~to.y) & 0xffff);
    if (isInner && cell === mover.pickupCell(from.x, from.y)) return false;
    kinds.set(kind, (kinds.get(kind) ?? 0) + 1);
    return kinds.get(kind)! <= WHOLE_FOR_KIND;
  }

  /** `moment` is the first at which the game agreed with the rules, if it did so at once. */
  private whole(request: MoveRequest, ruled: Point): { to?: Point; moment?: number } {
    const { runner } = this;
    const { from, key } = request;
    let result: Point | undefined;
    this.hasHung = false;
    for (const moment of MOMENTS) {
      let to = this.unwrapped(from, runner.move(request, { moment }));
      if (samePoint(to, ruled)) return { to, moment };
      // A pickup or a change of key may cost a frame.
      if (samePoint(to, from)) to = this.unwrapped(from, runner.controller.step(key));
      if (samePoint(to, ruled)) return { to };
      if (!to && !runner.controller.driver.machine.ending) {
        runner.controller.isImpatient = ++this.hangs >= PATIENT_HANGS;
        // A death may look like a hang, but hardly twice.
        if (this.hasHung) break;
        this.hasHung = true;
      }
      if (!to || this.isCaught(request, to)) continue;
      // What happens twice is no ghost's doing, unless the ghost stands in the way.
      if (samePoint(to, result) && !samePoint(to, from)) break;
      if (!result || samePoint(result, from)) result = to;
    }
    return { to: result };
  }

  /** A player that is caught is put back at its start, x first, or is frozen. */
  private isCaught({ from, heading }: MoveRequest, to: Point): boolean {
    const { controller } = this.runner;
    if (samePoint(to, from)) {
      return samePoint(
        from,
        controller.step(oppositeOf(heading), undefined, controller.period + 1),
      );
    }
    const { start, speeds, hurries } = controller;
    const isHome =
      Math.abs(to.x - start.x) <= speeds[0] && (hurries || Math.abs(to.y - start.y) <= speeds[1]);
    return isHome && controller.isJump(from, to);
  }

  /** A step left from x = 0 is x = -1 to the rules, and the end of the row above to `y * 320 + x`. */
  private unwrapped(from: Point, to: Point | undefined): Point | undefined {
    const { controller } = this.runner;
    const { position, ways } = controller;
    const isBytes = position.variables.every(({ size }) => size === 1);
    if (!to || isBytes || !controller.isJump(from, to)) return to;
    const isStoredAlike = (step: Point) => {
      position.write(step);
      return samePoint(position.read(), to);
    };
    const steps = ways.map((way) => advanced(from, way, controller.speedOf(way)));
    return [from, ...steps].find(isStoredAlike) ?? to;
  }

  private recalibrate(request: MoveRequest, shouldMove: boolean, to: Point): void {
    if (this.failedWidenings >= MOST_FAILED_WIDENINGS) return;
    if (!this.quick.widen(request, shouldMove, to)) return void this.failedWidenings++;
    const doubtful = this.unconfirmed[pairOf(request)]?.splice(0) ?? [];
    for (const move of doubtful) {
      const again = this.ask(move);
      if (again && !samePoint(again.to, move.to)) this.onChange(Object.assign(move, again));
    }
  }
}
