import { contains, type Point, type Rect } from '../../base/geometry.ts';
import type { Maze } from '../../level/level.ts';
import { LETTERS, type Way } from '../../maze/directions.ts';
import { advanceFrame } from '../../maze/frame.ts';
import { Mover } from '../../maze/mover.ts';
import { type Move, samePoint } from './controller.ts';
import { grown } from './screens.ts';
import type { MoveRequest, MoveRunner } from './move-runner.ts';

export interface MoveLog {
  /** What the game did with each key, at each position that it let the player reach. */
  moves: Move[];
  positions: number;
  /** Moves in which the player was caught, or the game ended or hung. The rules were followed. */
  untried: number;
  /** False where a limit ended it. */
  complete: boolean;
}

const MOST_MOVES = 400_000;
/** Rules that are far out, or a game that needs whole frames throughout, must not cost minutes. */
const MOST_WHOLE = 3000;
/** So many moves onto each value, and one in so many of all, are played in whole frames. */
const WHOLE_FOR_VALUE = 2;
const WHOLE_EVERY = 256;
const TAKES = 3;
const ENOUGH_BORNE_OUT = 8;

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
class MoveTester {
  /** By heading and key, the moves that rest on quick trials alone. */
  private readonly quick = new Map<number, Move[]>();
  private readonly entered = new Map<number, number>();
  /** By the same, how many differences in a row the quick trials also showed. */
  private readonly borneOut = new Int32Array(16);
  private readonly inner: Rect;
  private count = 0;
  /** The moves that needed whole frames. */
  wholes = 0;

  constructor(
    private readonly runner: MoveRunner,
    private readonly mover: Mover,
    /** Called for a move that has been made again with another result. */
    private readonly onChange: (move: Move) => void,
  ) {
    const { x, y } = mover.surface;
    const [left, top, width, height] = mover.rules.hitBox;
    const area = { x: x.origin - left, y: y.origin - top };
    const room = { ...area, width: x.span - width + 1, height: y.span - height + 1 };
    this.inner = grown(room, -mover.rules.speed);
  }

  /** Undefined if the game ends, hangs or catches the player there, wherever its ghosts are. */
  ask(request: MoveRequest): Move | undefined {
    const { runner } = this;
    const ruled = ruledMove(this.mover, request);
    const quick = runner.quickMove(request);
    const pair = request.heading * 4 + request.key;
    const isTrusted = samePoint(quick, ruled) || this.borneOut[pair] >= ENOUGH_BORNE_OUT;
    if (quick && isTrusted && !this.isSpecial(request, quick)) {
      const move = { ...request, to: quick };
      if (!this.quick.get(pair)?.push(move)) this.quick.set(pair, [move]);
      return move;
    }
    this.wholes++;
    const { to, isPlain } = this.whole(request, ruled);
    if (!to) return undefined;
    if (!samePoint(to, ruled)) {
      this.borneOut[pair] = samePoint(quick, to) ? this.borneOut[pair] + 1 : 0;
    } else if (isPlain && !quick && !samePoint(to, request.from)) runner.learn(request);
    else if (isPlain && quick && !samePoint(quick, to)) this.recalibrate(request, to, pair);
    return { ...request, to };
  }

  /** A tunnel or a special tile may act long after the move itself. */
  private isSpecial({ from }: MoveRequest, to: Point): boolean {
    const { mover, entered } = this;
    if (++this.count % WHOLE_EVERY === 0) return true;
    if (samePoint(from, to)) return false;
    const isInner = contains(this.inner, to.x, to.y);
    const cell = mover.pickupCell(to.x, to.y);
    // In an open room, the edges are long.
    const kind = isInner
      ? mover.surface.cells[cell]
      : -1 - ((to.x !== from.x ? to.x : ~to.y) & 0xffff);
    if (isInner && cell === mover.pickupCell(from.x, from.y)) return false;
    entered.set(kind, (entered.get(kind) ?? 0) + 1);
    return entered.get(kind)! <= WHOLE_FOR_VALUE;
  }

  /** A ghost may be in the way in one take, but hardly in all. */
  private whole(request: MoveRequest, ruled: Point): { to?: Point; isPlain?: boolean } {
    const { runner } = this;
    let result: Point | undefined;
    for (
      let take = 0;
      take < Math.min(TAKES, runner.controller.strides[request.heading].length + 1);
      take++
    ) {
      let to = runner.move(request, { take });
      if (samePoint(to, ruled)) return { to, isPlain: take === 0 };
      // A pickup may cost a frame.
      if (samePoint(to, request.from)) {
        to = runner.controller.step(request.key);
      }
      if (samePoint(to, ruled)) return { to };
      if (!this.isCaught(request, to)) result ??= to;
    }
    return { to: result };
  }

  /** A player that is caught is put back at its start, x first. */
  private isCaught({ from }: MoveRequest, to: Point | undefined): boolean {
    const { start, speed, hurries } = this.runner.controller;
    if (!to || Math.abs(to.x - from.x) + Math.abs(to.y - from.y) <= 2 * speed) return false;
    return Math.abs(to.x - start.x) <= speed && (hurries || Math.abs(to.y - start.y) <= speed);
  }

  private recalibrate(request: MoveRequest, to: Point, pair: number): void {
    const { runner } = this;
    const isRight = () => samePoint(runner.quickMove(request), to);
    if (!runner.widen(request, isRight)) return;
    const doubtful = this.quick.get(pair) ?? [];
    this.quick.delete(pair);
    for (const move of doubtful) {
      const again = this.ask(move);
      if (again && !samePoint(again.to, move.to)) this.onChange(Object.assign(move, again));
    }
  }
}

function headingOf({ from, to, heading, key }: Move): Way {
  const isAlong = (way: Way) => (way < 2 ? to.x !== from.x : to.y !== from.y);
  if (!isAlong(key)) return heading;
  const isBack = key >> 1 === heading >> 1 && key !== heading;
  const sign = Math.sign(key < 2 ? to.x - from.x : to.y - from.y);
  return isBack && sign !== (key % 2 ? 1 : -1) ? heading : key;
}

/** Tries each key at every position that the game lets the player reach, and with every heading. */
export function tryEveryMove(
  runner: MoveRunner,
  maze: Maze,
  onProgress: (positions: number) => void,
): MoveLog {
  const mover = new Mover(maze);
  const { rules, surface } = mover;
  const level = {
    x: surface.x.origin,
    y: surface.y.origin,
    width: surface.x.span,
    height: surface.y.span,
  };
  const bounds = grown(level, rules.spriteSize[0] + rules.speed, rules.spriteSize[1] + rules.speed);
  const headings = new Map<number, number>();
  const queue: Omit<MoveRequest, 'key'>[] = [];
  const reach = (from: Point, heading: Way) => {
    const place = from.y * 2 ** 22 + from.x;
    const known = headings.get(place) ?? 0;
    // Where a key just sets the velocity, how the player came there cannot matter.
    if (!contains(bounds, from.x, from.y) || (mover.checksTurns ? known & (1 << heading) : known))
      return;
    headings.set(place, known | (1 << heading));
    queue.push({ from, heading });
  };
  const follow = (move: Move) => {
    if (!samePoint(move.from, move.to)) reach(move.to, headingOf(move));
  };
  const tester = new MoveTester(runner, mover, follow);
  const start = { x: rules.start[0], y: rules.start[1] };
  // The player is yet to move, so only a way that it can go is a heading.
  const firstWay = runner.controller.ways.find(
    (way) => !samePoint(start, ruledMove(mover, { from: start, heading: way, key: way })),
  );
  reach(start, firstWay ?? 0);
  const moves: Move[] = [];
  let [done, untried] = [0, 0];
  while (done < queue.length && moves.length < MOST_MOVES && tester.wholes < MOST_WHOLE) {
    const stand = queue[done++];
    for (const key of runner.controller.ways) {
      const move = tester.ask({ ...stand, key });
      if (move) moves.push(move);
      else untried++;
      follow(move ?? { ...stand, key, to: ruledMove(mover, { ...stand, key }) });
    }
    if (done % 256 === 0) onProgress(headings.size);
  }
  const positions = new Set(queue.slice(0, done).map(({ from }) => `${from.x},${from.y}`)).size;
  return { moves, positions, untried, complete: done === queue.length };
}
