import {
  contains,
  grown,
  placeKey,
  type Point,
  type Rect,
  samePoint,
} from '../../base/geometry.ts';
import type { Maze } from '../../level/level.ts';
import { hitBoxAt, WallTiles } from '../../maze/check/wall-tiles.ts';
import type { Way } from '../../maze/directions.ts';
import { Mover } from '../../maze/mover.ts';
import { groupsOf } from '../counting.ts';
import type { Controller, PlayedMove } from './controller.ts';
import type { MoveRequest, MoveRunner } from './move-runner.ts';
import { MoveTester, ruledMove } from './move-tester.ts';

export interface MoveLog {
  /** What the game did with each key, at each position that it let the player reach. */
  moves: PlayedMove[];
  positions: number;
  /** Moves in which the player was always caught, or the game ended or hung. */
  untried: number;
  /** Whether the player got out of the level or into a wall, and was not followed to the end there. */
  escapes: boolean;
  /** False where a limit ended it. */
  complete: boolean;
}

export const ESCAPE_NOTE =
  'The player can get out of the level or into a wall, and was not followed there. Exploring the game shows where.';

const MOST_MOVES = 400_000;
/** Rules that are far out, or a game that needs whole frames throughout, must not cost minutes. */
const MOST_WHOLE = 3000;
/** Past a fault the player may roam the whole screen. It is followed only so far. */
const VISITS_PAST_FAULT = 2000;

function headingOf({ from, to, heading, key }: PlayedMove): Way {
  const isAlong = (way: Way) => (way < 2 ? to.x !== from.x : to.y !== from.y);
  if (!isAlong(key)) return heading;
  const isBack = key >> 1 === heading >> 1 && key !== heading;
  const sign = Math.sign(key < 2 ? to.x - from.x : to.y - from.y);
  return isBack && sign !== (key % 2 ? 1 : -1) ? heading : key;
}

/** A game that takes several steps a frame tests for a tunnel after the last, whatever the key. */
function withLandings(moves: PlayedMove[], controller: Controller): PlayedMove[] {
  const jumps = moves.filter(
    ({ from, to, heading, key }) => heading !== key && controller.isJump(from, to),
  );
  const landings = new Map(jumps.map(({ from, to }) => [placeKey(from), to]));
  return moves.map((move) =>
    Object.assign(move, { to: landings.get(placeKey(move.to)) ?? move.to }),
  );
}

/** Without the moves from places to which only a move that has since been corrected led. */
function reachableFrom(start: Point, moves: PlayedMove[]): PlayedMove[] {
  const byPlace = new Map(
    groupsOf(moves, ({ from }) => placeKey(from)).map((all) => [placeKey(all[0].from), all]),
  );
  const places = new Set([placeKey(start)]);
  for (const place of places)
    for (const { to } of byPlace.get(place) ?? []) places.add(placeKey(to));
  return moves.filter(({ from }) => places.has(placeKey(from)));
}

/** Tells the moves that show a fault of the game: into a wall, or along the outside of the level. */
function faultTest(mover: Mover, level: Rect, start: Point): (move: PlayedMove) => boolean {
  const walls = new WallTiles(mover);
  const isInWall = (point: Point) => walls.firstIn(hitBoxAt(mover, point)) !== undefined;
  const trustsWalls = !isInWall(start);
  return ({ from, to }) => {
    const { x, y } = mover.middleOf(to);
    // Straight out is the way to a tunnel's far end.
    const isAlongside =
      (!contains(level, x, level.y) && to.y !== from.y) ||
      (!contains(level, level.x, y) && to.x !== from.x);
    return isAlongside || (trustsWalls && isInWall(to));
  };
}

/** Tries each key at every position that the game lets the player reach, and with every heading. */
export function tryEveryMove(
  runner: MoveRunner,
  maze: Maze,
  onProgress: (positions: number) => void,
): MoveLog {
  const mover = new Mover(maze);
  const { controller } = runner;
  const { rules, surface } = mover;
  const { x, y } = surface;
  const level = { x: x.origin, y: y.origin, width: x.span, height: y.span };
  const [across, down] = controller.speeds;
  const bounds = grown(level, rules.spriteSize[0] + across, rules.spriteSize[1] + down);
  const isInBounds = (point: Point) => contains(bounds, point.x, point.y);
  const start = { x: rules.start[0], y: rules.start[1] };
  const isFault = faultTest(mover, level, start);
  /** Followed last. Undefined once they are. */
  let faults: PlayedMove[] | undefined = [];
  const headings = new Map<number, number>();
  const cameBy = new Map<number, PlayedMove>();
  const queue: Omit<MoveRequest, 'key'>[] = [];
  const reach = (from: Point, heading: Way) => {
    const known = headings.get(placeKey(from)) ?? 0;
    // Where a key just sets the velocity, how the player came there cannot matter.
    if (!isInBounds(from) || (mover.checksTurns ? known & (1 << heading) : known)) return;
    headings.set(placeKey(from), known | (1 << heading));
    queue.push({ from, heading });
  };
  const follow = (move: PlayedMove) => {
    if (samePoint(move.from, move.to)) return;
    if (faults && isFault(move)) return void faults.push(move);
    if (!headings.has(placeKey(move.to))) cameBy.set(placeKey(move.to), move);
    reach(move.to, headingOf(move));
  };
  const tester = new MoveTester(runner, mover, follow);
  // A jump may belong to the move before, whose quick form ended too soon to show it.
  const checkWayTo = (point: Point) => {
    const move = cameBy.get(placeKey(point));
    cameBy.delete(placeKey(point));
    if (move && tester.corrects(move)) checkWayTo(move.from);
  };
  // The player is yet to move, so only a way that it can go is a heading.
  const firstWay = controller.ways.find(
    (way) => !samePoint(start, ruledMove(mover, { from: start, heading: way, key: way })),
  );
  reach(start, firstWay ?? 0);
  const tried: PlayedMove[] = [];
  const hung = new Set<PlayedMove>();
  let done = 0;
  const visit = ({ from, heading }: Omit<MoveRequest, 'key'>) => {
    for (const key of controller.ways) {
      const request = { from, heading, key };
      const move = tester.ask(request);
      // A player that is put halfway onto a pickup may hang a game that real play does not.
      const assumed = !move && tester.hasHung && { ...request, to: ruledMove(mover, request) };
      if (assumed) hung.add(assumed);
      const taken = move ?? assumed;
      if (!taken) continue;
      tried.push(taken);
      follow(taken);
      if (controller.isJump(from, taken.to)) checkWayTo(from);
    }
  };
  /** True if it came to the end of the queue. */
  const visitUntil = (last: number) => {
    while (done < queue.length) {
      if (done >= last || tried.length >= MOST_MOVES || tester.wholes >= MOST_WHOLE) return false;
      visit(queue[done++]);
      if (done % 256 === 0) onProgress(headings.size);
    }
    return true;
  };
  const complete = visitUntil(Infinity);
  const untried = () => done * controller.ways.length - tried.length + hung.size;
  const clean = { moves: tried.length, untried: untried() };
  const waiting = faults;
  faults = undefined;
  if (complete) waiting.forEach(follow);
  const roams = complete && !visitUntil(done + VISITS_PAST_FAULT);
  // Part of what lies past a fault would only mislead the fitting of the rules.
  const kept = roams ? tried.slice(0, clean.moves) : tried;
  const moves = reachableFrom(start, controller.hurries ? withLandings(kept, controller) : kept);
  controller.isImpatient = false;
  const ends = moves.map(({ from, to }) => (complete && isInBounds(to) ? to : from));
  return {
    moves: moves.filter((move) => !hung.has(move)),
    positions: new Set([start, ...ends].map(placeKey)).size,
    untried: roams ? clean.untried : untried(),
    escapes: roams || moves.some(({ to }) => !isInBounds(to)),
    complete,
  };
}
