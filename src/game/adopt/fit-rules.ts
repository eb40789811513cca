import { type Point, samePoint } from '../../base/geometry.ts';
import { hex, modulo } from '../../base/numbers.ts';
import type { Maze } from '../../level/level.ts';
import { type Jump, MAZE_LIMITS, type MazeRules, type Offset } from '../../level/maze-rules.ts';
import { isSideways, speedAlong } from '../../maze/directions.ts';
import { Mover } from '../../maze/mover.ts';
import { NONE } from '../../maze/surface.ts';
import { groupsOf, highest } from '../counting.ts';
import { advanced, type Controller, type PlayedMove, progress } from './controller.ts';
import type { Probing } from './find-probes.ts';
import type { MoveRequest } from './move-runner.ts';
import { ruledMove } from './move-tester.ts';
import { areaOfCell, areaOfLevel, cellUnder } from './placing.ts';
import type { Sandbox } from './sandbox.ts';

/** A move in which the game and the rules part. */
export interface Difference extends PlayedMove {
  ruled: Point;
}

export function differencesOf(maze: Maze, moves: PlayedMove[]): Difference[] {
  const mover = new Mover(maze);
  return moves.flatMap((move) => {
    const ruled = ruledMove(mover, move);
    return samePoint(ruled, move.to) ? [] : { ...move, ruled };
  });
}

/** The sprite pixel that is on a tile's edge wherever the game let the player turn on bare floor. */
export function alignmentOf({ placed, runner }: Sandbox, { turns }: Probing): Offset | false {
  const pixels = (['x', 'y'] as const).map((axis, index) => {
    const tile = placed.tileSize[index];
    const tried = turns[index === 0 ? 2 : 0];
    const made = tried.filter(({ isMade }) => isMade);
    const phases = new Set(made.map(({ from }) => modulo(placed.origin[index] - from[axis], tile)));
    return phases.size === 1 && made.length < tried.length && runner.controller.speeds[index] < tile
      ? [...phases][0]
      : undefined;
  });
  return pixels.includes(undefined) ? false : (pixels as Offset);
}

/** Whether the player, a step past a place at which it may turn, goes on despite the opposite key. */
export function waitsToReverse(sandbox: Sandbox, [aligned]: Offset): boolean {
  const { home, placed, runner } = sandbox;
  const past = modulo(home.x + aligned - placed.origin[0], placed.tileSize[0]);
  const from = advanced(home, 1, runner.controller.speeds[0] - past);
  return progress(from, sandbox.move({ from, heading: 1, key: 0 }), 1) > 0;
}

/** Walks the player off a side of a level that is all floor, and then puts walls where it may look. */
export function edgeRules(sandbox: Sandbox, { probes }: Probing, wall: number): Partial<MazeRules> {
  const { placed, home, source } = sandbox;
  const [speed] = sandbox.runner.controller.speeds;
  if (source.reads === 'pixels') return {};
  const level = areaOfLevel(placed);
  const offset = highest(probes[1], (probe) => probe.offset[0])?.offset;
  if (!offset) return {};
  // The first move in which the foremost probe is past the right edge.
  const steps = Math.ceil((level.x + level.width - offset[0] - home.x) / speed) - 1;
  const request = { from: advanced(home, 1, steps * speed), heading: 1, key: 1 };
  const floor = { area: level, value: sandbox.floor };
  const code = new Set(probes[1].map(({ at }) => at));
  const tried = (each: MoveRequest, rows: number[] = []) => {
    const walls = rows.map((row) => ({
      area: areaOfCell(placed, { column: 0, row }),
      value: wall,
    }));
    let reads = 0;
    const to = sandbox.move(each, [floor, ...walls], (_address, _size, _value, at) => {
      if (code.has(at)) reads++;
    });
    return { to, reads };
  };
  const isStopped = (rows: number[]) => samePoint(tried(request, rows).to, request.from);
  const past = tried(request);
  // A tunnel took the player before it could look.
  if (!past.to || progress(request.from, past.to, 1) < 0) return {};
  const isRead = past.reads >= tried({ ...request, from: home }).reads;
  if (samePoint(past.to, request.from)) return { outside: isRead ? 'memory' : 'wall' };
  const rows = probes[1]
    .filter((probe) => probe.offset[0] === offset[0])
    .map((probe) => cellUnder(placed, { x: 0, y: home.y + probe.offset[1] }).row);
  if (isStopped([Math.max(...rows) + 1])) return { outside: 'memory' };
  return isStopped(rows) ? { wrap: 'x' } : { outside: isRead ? 'memory' : 'open' };
}

/** The moves that went much further than a step, as the jumps that would explain them. */
function jumpsIn(moves: PlayedMove[], rules: MazeRules): Jump[] {
  const leaps = moves.flatMap((move) => {
    const way = [move.key, move.heading].find((each) => {
      const isStraight = isSideways(each) ? move.to.y === move.from.y : move.to.x === move.from.x;
      return isStraight && progress(move.from, move.to, each) < -2 * speedAlong(rules, each);
    });
    return way === undefined ? [] : { ...move, way };
  });
  const alike = groupsOf(leaps, ({ way, to }) => `${way} ${isSideways(way) ? to.x : to.y}`);
  return alike.flatMap((all): Jump[] => {
    const [{ way, to }] = all;
    const axis = isSideways(way) ? 'x' : 'y';
    const aheads = all.map(({ from }) => advanced(from, way, speedAlong(rules, way))[axis]);
    const [test, limit] =
      way % 2 ? (['>=', Math.min(...aheads)] as const) : (['<=', Math.max(...aheads)] as const);
    return [test, '==' as const].map((each) => ({ axis, test: each, limit, to: to[axis] }));
  });
}

/**
 * Takes each change to the rules that leaves fewer differences from the game's moves. A bounds check
 * that was seen to be missing is never added, since that would hide the reads outside the table.
 */
export function fitted(maze: Maze, moves: PlayedMove[], isUnchecked: boolean): Maze {
  const jumps = jumpsIn(moves, maze.rules);
  const wraps = (['x', 'y', 'both'] as const).filter(
    (wrap) => !isUnchecked || jumps.some(({ axis }) => wrap === 'both' || wrap === axis),
  );
  const changes: ((rules: MazeRules) => Partial<MazeRules>)[] = [
    ...wraps.map((wrap) => () => ({ wrap })),
    ...jumps
      .slice(0, MAZE_LIMITS.jumps)
      .map((jump) => (rules: MazeRules) => ({ tunnels: [...rules.tunnels, jump] })),
    ...(isUnchecked ? [] : (['wall', 'open', 'memory'] as const)).map((outside) => () => ({
      outside,
    })),
    ...([8, 16] as const).map((wordBits) => () => ({ wordBits })),
    () => ({ turnProbes: [], bufferedTurn: false }),
    ({ probes }) => ({ turnProbes: probes }),
    () => ({ alignedTurns: false }),
    ...[undefined, true].map((alignedReversals) => () => ({
      alignedTurns: true,
      alignedReversals,
    })),
  ];
  let best = { maze, wrong: differencesOf(maze, moves) };
  for (let before = Infinity; best.wrong.length > 0 && best.wrong.length < before;) {
    const { wrong } = best;
    const { rules } = best.maze;
    before = wrong.length;
    const tried = changes
      .map((change) => ({ ...maze, rules: { ...rules, ...change(rules) } }))
      .filter((other) => differencesOf(other, wrong).length < wrong.length)
      .map((other) => ({ maze: other, wrong: differencesOf(other, moves) }));
    best = highest([best, ...tried], (each) => -each.wrong.length)!;
  }
  return best.maze;
}

/**
 * Makes a wall of each value or colour that teleports the player as soon as a probe touches it.
 * The rules would otherwise go on through it, to places where the player never is.
 */
export function withTeleportsWalled(maze: Maze, moves: PlayedMove[], controller: Controller): Maze {
  const mover = new Mover(maze);
  const { surface } = mover;
  const wrong = differencesOf(maze, moves);
  const touched = wrong
    .filter(({ from, to, ruled }) => controller.isJump(from, to) && !controller.isJump(from, ruled))
    .flatMap(({ key, ruled }) => mover.pointsOf(mover.probes[key], ruled))
    .map(({ x, y }) => surface.valueAt(surface.offsetAt(x, y)));
  const name = surface.readsPixels ? 'wallColours' : 'walls';
  return [...new Set(touched)].reduce((best, value) => {
    if (value === NONE || surface.walls[value]) return best;
    const walled = { ...best, rules: { ...best.rules, [name]: [...best.rules[name], hex(value)] } };
    return differencesOf(walled, moves).length <= wrong.length ? walled : best;
  }, maze);
}
