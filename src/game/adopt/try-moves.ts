import { contains, grown, type Point, samePoint } from '../../base/geometry.ts';
import type { Maze } from '../../level/level.ts';
import type { Way } from '../../maze/directions.ts';
import { Mover } from '../../maze/mover.ts';
import { groupsOf } from '../counting.ts';
import type { Controller, Move } from './controller.ts';
import type { MoveRequest, MoveRunner } from './move-runner.ts';
import { MoveTester, ruledMove } from './move-tester.ts';

export interface MoveLog {
  /** What the game did with each key, at each position that it let the player reach. */
  moves: Move[];
  positions: number;
  /** Moves in which the player was always caught, or the game ended or hung. */
  untried: number;
  /** Whether the player walked out of the level, where it was not followed. */
  escapes: boolean;
  /** False where a limit ended it. */
  complete: boolean;
}

const MOST_MOVES = 400_000;
/** Rules that are far out, or a game that needs whole frames throughout, must not cost minutes. */
const MOST_WHOLE = 3000;

function headingOf({ from, to, heading, key }: Move): Way {
  const isAlong = (way: Way) => (way < 2 ? to.x !== from.x : to.y !== from.y);
  if (!isAlong(key)) return heading;
  const isBack = key >> 1 === heading >> 1 && key !== heading;
  const sign = Math.sign(key < 2 ? to.x - from.x : to.y - from.y);
  return isBack && sign !== (key % 2 ? 1 : -1) ? heading : key;
}

const placeOf = ({ x, y }: Point) => y * 2 ** 22 + x;

/** A game that takes several steps a frame tests for a tunnel after the last, whatever the key. */
function withLandings(moves: Move[], controller: Controller): Move[] {
  const jumps = moves.filter(
    ({ from, to, heading, key }) => heading !== key && controller.isJump(from, to),
  );
  const landings = new Map(jumps.map(({ from, to }) => [placeOf(from), to]));
  return moves.map((move) =>
    Object.assign(move, { to: landings.get(placeOf(move.to)) ?? move.to }),
  );
}

/** Without the moves from places to which only a move that has since been corrected led. */
function reachableFrom(start: Point, moves: Move[]): Move[] {
  const byPlace = new Map(
    groupsOf(moves, ({ from }) => placeOf(from)).map((all) => [placeOf(all[0].from), all]),
  );
  const places = new Set([placeOf(start)]);
  for (const place of places)
    for (const { to } of byPlace.get(place) ?? []) places.add(placeOf(to));
  return moves.filter(({ from }) => places.has(placeOf(from)));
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
  const headings = new Map<number, number>();
  const cameBy = new Map<number, Move>();
  const queue: Omit<MoveRequest, 'key'>[] = [];
  const reach = (from: Point, heading: Way) => {
    const known = headings.get(placeOf(from)) ?? 0;
    // Where a key just sets the velocity, how the player came there cannot matter.
    if (!isInBounds(from) || (mover.checksTurns ? known & (1 << heading) : known)) return;
    headings.set(placeOf(from), known | (1 << heading));
    queue.push({ from, heading });
  };
  const follow = (move: Move) => {
    if (samePoint(move.from, move.to)) return;
    if (!headings.has(placeOf(move.to))) cameBy.set(placeOf(move.to), move);
    reach(move.to, headingOf(move));
  };
  const tester = new MoveTester(runner, mover, follow);
  // A jump may belong to the move before, whose quick form ended too soon to show it.
  const checkWayTo = (point: Point) => {
    const move = cameBy.get(placeOf(point));
    cameBy.delete(placeOf(point));
    if (move && tester.corrects(move)) checkWayTo(move.from);
  };
  const start = { x: rules.start[0], y: rules.start[1] };
  // The player is yet to move, so only a way that it can go is a heading.
  const firstWay = controller.ways.find(
    (way) => !samePoint(start, ruledMove(mover, { from: start, heading: way, key: way })),
  );
  reach(start, firstWay ?? 0);
  const tried: Move[] = [];
  const hung = new Set<Move>();
  let done = 0;
  while (done < queue.length && tried.length < MOST_MOVES && tester.wholes < MOST_WHOLE) {
    const { from, heading } = queue[done++];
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
    if (done % 256 === 0) onProgress(headings.size);
  }
  const moves = reachableFrom(start, controller.hurries ? withLandings(tried, controller) : tried);
  controller.isImpatient = false;
  const complete = done === queue.length;
  const ends = moves.map(({ from, to }) => (complete && isInBounds(to) ? to : from));
  return {
    moves: moves.filter((move) => !hung.has(move)),
    positions: new Set([start, ...ends].map(placeOf)).size,
    untried: done * controller.ways.length - tried.length + hung.size,
    escapes: moves.some(({ to }) => !isInBounds(to)),
    complete,
  };
}
