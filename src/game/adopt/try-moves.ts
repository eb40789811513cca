import { contains, type Point } from '../../base/geometry.ts';
import type { Maze } from '../../level/level.ts';
import type { Way } from '../../maze/directions.ts';
import { Mover } from '../../maze/mover.ts';
import { type Move, samePoint } from './controller.ts';
import type { MoveRequest, MoveRunner } from './move-runner.ts';
import { MoveTester, ruledMove } from './move-tester.ts';
import { grown } from './screens.ts';

export { ruledMove };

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
  const [across, down] = runner.controller.speeds;
  const bounds = grown(level, rules.spriteSize[0] + across, rules.spriteSize[1] + down);
  let escapes = false;
  const headings = new Map<number, number>();
  const queue: Omit<MoveRequest, 'key'>[] = [];
  const reach = (from: Point, heading: Way) => {
    const place = from.y * 2 ** 22 + from.x;
    const known = headings.get(place) ?? 0;
    escapes ||= !contains(bounds, from.x, from.y);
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
    const { from, heading } = queue[done++];
    for (const key of runner.controller.ways) {
      const move = tester.ask({ from, heading, key });
      if (!move) {
        untried++;
        continue;
      }
      moves.push(move);
      follow(move);
    }
    if (done % 256 === 0) onProgress(headings.size);
  }
  const positions = new Set(queue.slice(0, done).map(({ from }) => `${from.x},${from.y}`)).size;
  return { moves, positions, untried, escapes, complete: done === queue.length };
}
