import { placeKey, type Point } from '../../base/geometry.ts';
import type { Listener } from '../../machines/machine.ts';
import { groupsOf, spread } from '../counting.ts';
import type { StateNode, Transition } from './graph.ts';
import { untakenPickups } from './pickups.ts';
import type { StateSearch } from './search.ts';
import { isSmooth } from './stepper.ts';
import { type Trap, trapsIn } from './traps.ts';

/** What keeps the player out of some ground, or in a trap. Any of it may be a door. */
export interface Barrier {
  /** The ground that is shut off, and the pickups on it. */
  ground: Set<number>;
  pickups: number[];
  trap?: Trap;
  /** The cells of the barrier itself. */
  cells: Set<number>;
  /** Moves that run up against it. */
  moves: Transition[];
  /** A few of them, with those at rare walls first. */
  likely: Transition[];
  isBeyond(position: Point): boolean;
}

/** For each cell and direction. */
const TRIES = 2;
const MOST_MOVES = 200;
const LIKELY = { rare: 12, others: 4 };

/** Moves in one direction to a place that `isBeyond`, from where the player is best in line. */
export function movesTowards(
  { context: { level, stepper, headings } }: StateSearch,
  nodes: StateNode[],
  isBeyond: (position: Point) => boolean,
): Transition[] {
  const moves = nodes.flatMap((from) =>
    headings.flatMap((heading, action) => {
      const ahead = stepper.ahead(from, heading);
      const isStraight = (heading.x === 0) !== (heading.y === 0);
      if (!isStraight || !isBeyond(ahead)) return [];
      const way = `${level.cellAt(from)} ${heading.x} ${heading.y}`;
      return { from, action, way, cells: level.cellsAround(ahead).length };
    }),
  );
  return groupsOf(moves, ({ way }) => way).flatMap((alike) => {
    const fewest = Math.min(...alike.map(({ cells }) => cells));
    const inLine = alike.filter(
      ({ cells, action }) => cells === fewest && action === alike[0].action,
    );
    return spread(inLine, TRIES);
  });
}

export function cellsAhead({ context }: StateSearch, { from, action }: Transition): number[] {
  return context.level.cellsAround(context.stepper.ahead(from, context.headings[action]));
}

function likelyOf(moves: Transition[], isAtDoor: (move: Transition) => boolean): Transition[] {
  const rare = spread(moves.filter(isAtDoor), LIKELY.rare);
  return [...new Set([...rare, ...spread(moves, LIKELY.others)])];
}

/** The likely moves, and those at a wall that has changed in the state in hand. */
export function movesWorthTrying(search: StateSearch, { moves, likely }: Barrier): Transition[] {
  const { level } = search.context;
  const isOpened = (cell: number) => level.isWall(cell) && level.hasChanged(cell);
  const opened = moves.filter((move) => cellsAhead(search, move).some(isOpened));
  return [...new Set([...spread(opened, LIKELY.rare), ...likely])];
}

/** Holds a move's keys, from the state in hand. If that gets beyond, the positions on the way. */
export function pathBeyond(
  { context: { stepper, state, actions, holdFrames } }: StateSearch,
  { from, action }: Transition,
  isBeyond: (position: Point) => boolean,
  listener?: Listener,
): Point[] | undefined {
  const path: Point[] = [from];
  // A key may take a frame to act.
  while (path.length <= 2 * stepper.pace && isSmooth(stepper.play(actions[action], listener))) {
    const position = stepper.position.read();
    if (isBeyond(position)) return path;
    if (path.length >= holdFrames && state.read() === from.bytes) break;
    path.push(position);
  }
  return undefined;
}

/** The ground that the player never came to, where it has a pickup or lies behind a rare wall. */
function shutGround(search: StateSearch): Barrier[] {
  const { graph, context } = search;
  const { level } = context;
  const { firsts } = graph;
  const reached = new Set(firsts.flatMap((node) => level.cellsAround(node)));
  const isShut = (cell: number) => !level.isWall(cell) && !reached.has(cell);
  const mayBeDoor = (cell: number) => level.isWall(cell) && level.isRare(cell);
  const isReached = (cell: number) => reached.has(cell) && !level.isWall(cell);
  const behindDoors = [...level.maze.grid.cells.keys()].filter(mayBeDoor).flatMap((door) => {
    const beside = level.neighboursOf(door);
    return beside.filter((cell) => isShut(cell) && isReached(2 * door - cell));
  });
  const untaken = untakenPickups(search);
  // One that is only brushed joins the ground beside it, so that no pickup is on two.
  const isUntaken = new Set(untaken);
  const barriers: Barrier[] = [];
  for (const seed of [...untaken, ...behindDoors]) {
    if (barriers.some(({ ground }) => ground.has(seed))) continue;
    const [ground, cells] = [new Set([seed]), new Set<number>()];
    for (const cell of ground) {
      for (const next of level.neighboursOf(cell)) {
        if (!isShut(next)) cells.add(next);
        if (isShut(next) || mayBeDoor(next) || isUntaken.has(next)) ground.add(next);
      }
    }
    const isBeyond = (position: Point) =>
      !graph.byPlace.has(placeKey(position)) &&
      level.cellsAround(position).some((cell) => ground.has(cell) || cells.has(cell));
    const near = firsts.filter((node) => level.cellsAround(node, 1).some((at) => cells.has(at)));
    const moves = spread(movesTowards(search, near, isBeyond), MOST_MOVES);
    const likely = likelyOf(moves, (move) => cellsAhead(search, move).some(mayBeDoor));
    // A level that is cut from the screen has the game's legend and spare lives around it.
    const isMargin =
      level.regions.length === 0 && [...ground].some((cell) => level.neighboursOf(cell).length < 4);
    const pickups = isMargin ? [] : untaken.filter((cell) => ground.has(cell));
    barriers.push({ ground, pickups, cells, moves, likely, isBeyond });
  }
  return barriers;
}

function trapBarrier(search: StateSearch, trap: Trap): Barrier {
  const { level } = search.context;
  const byPlace = new Map([...trap.inside].map((node) => [placeKey(node), node]));
  const nodes = [...byPlace.values()];
  const isBeyond = (position: Point) => !byPlace.has(placeKey(position));
  const moves = spread(movesTowards(search, nodes, isBeyond), MOST_MOVES);
  const isByEntrance = ({ from }: Transition) =>
    level.cellsAround(from, 1).includes(level.cellAt(trap.entrance.from));
  const likely = likelyOf(moves, isByEntrance);
  const cells = new Set(nodes.flatMap((node) => level.cellsAround(node, 1)));
  return { ground: new Set(), pickups: [], trap, cells, moves, likely, isBeyond };
}

export function barriersIn(search: StateSearch): Barrier[] {
  return [...shutGround(search), ...trapsIn(search).map((trap) => trapBarrier(search, trap))];
}

/** Whether a finding would rest on it. */
export const isInQuestion = ({ pickups, trap }: Barrier) => pickups.length > 0 || !!trap;
