import type { Point } from '../../base/geometry.ts';
import { STEP_X, STEP_Y } from '../../maze/directions.ts';
import { groupsOf, spread } from '../counting.ts';
import type { Random } from './random.ts';
import { type Transition, type StateNode, placeKey } from './graph.ts';
import type { Base } from './player-state.ts';
import { type PlaySample, takeSample } from './samples.ts';
import type { StateSearch } from './search.ts';

const SPREAD_SAMPLES = 8;
const TELEPORT_SAMPLES = 4;
/** For each action. */
const TURN_SAMPLES = 2;
const RUN_UP = 3;
const IN_A_CELL = 3;

/** One node on each kind of ground. */
function onEachValue({ graph, context: { level } }: StateSearch): StateNode[] {
  const { cells } = level.maze.grid;
  return groupsOf(graph.nodes, (node) => cells[level.cellAt(node)]).map(
    (nodes) => nodes[nodes.length >> 1],
  );
}

/** Real play all over the level, since ice, a ladder or a tunnel may have a state of its own. */
export function samplesAcross(search: StateSearch, random: Random): PlaySample[] {
  const { stepper, state, actions } = search.context;
  const turns = groupsOf(
    search.graph.nodes.filter(
      ({ arrival }) => arrival && arrival.action !== arrival.from.arrival?.action,
    ),
    ({ arrival }) => arrival!.action,
  );
  const nodes = [
    ...turns.flatMap((all) => spread(all, TURN_SAMPLES)),
    ...spread(search.teleports, TELEPORT_SAMPLES),
    ...onEachValue(search),
    ...spread(search.graph.nodes, SPREAD_SAMPLES),
  ];
  return nodes.flatMap((node) => {
    const moves: Transition[] = [];
    for (let at = node; at.arrival && moves.length < RUN_UP; at = at.arrival.from) {
      moves.unshift(at.arrival);
    }
    state.enter(node.base, moves[0]?.from ?? node);
    if (stepper.path(moves.map(({ action }) => actions[action])) === undefined) return [];
    return takeSample(stepper, random, actions, node.base) ?? [];
  });
}

/** Some nodes in each cell from which a step onto open ground was never made. */
function stoppedShort(
  { graph, context: { level, stepper } }: StateSearch,
  tried: Set<StateNode>,
): StateNode[] {
  const step = stepper.shortestStep;
  const isMissing = (ahead: Point) =>
    !graph.byPlace.has(placeKey(ahead)) &&
    level.covers(ahead) &&
    !level.walls.firstIn(level.boxAt(ahead));
  const nodes = graph.firsts.filter(
    (node) =>
      !tried.has(node) &&
      STEP_X.some((across, way) =>
        isMissing({ x: node.x + across * step, y: node.y + STEP_Y[way] * step }),
      ),
  );
  return groupsOf(nodes, (node) => level.cellAt(node)).flatMap((all) => spread(all, IN_A_CELL));
}

/** Tries again at other moments wherever a ghost may have stood in the way. */
function lookPastGhosts(search: StateSearch, tried: Set<StateNode>): boolean {
  const { graph, context } = search;
  for (let known = 0; known < graph.nodes.length;) {
    known = graph.nodes.length;
    for (const node of stoppedShort(search, tried)) {
      if (context.isSpent()) return false;
      tried.add(node);
      for (const base of context.bases.all(graph)) {
        if (base !== node.base) search.retry(node, base);
      }
    }
    if (!search.run()) return false;
  }
  return true;
}

/** The nodes before each rare wall that has open ground behind it, to which the player never came. */
function beforeDoors({ graph: { firsts }, context: { level } }: StateSearch): StateNode[] {
  const { width, cells } = level.maze.grid;
  const reached = new Set(firsts.flatMap((node) => level.cellsAround(node)));
  const isShut = (cell: number) => cell in cells && !level.isWall(cell) && !reached.has(cell);
  const isDoor = (cell: number) =>
    level.isWall(cell) &&
    level.isRare(cell) &&
    [1, -1, width, -width].some((step) => reached.has(cell - step) && isShut(cell + step));
  return firsts.filter((node) => level.cellsAround(node, 1).some(isDoor));
}

/**
 * Makes sure that no ghost or door hides a part of the level. Doors are tried again with the rare
 * pickups taken and, while `isInDoubt`, every position with all of them. False if the budget ran out.
 */
export function lookAgain(search: StateSearch, isInDoubt: () => boolean): boolean {
  const { graph, context, takings } = search;
  const { bases, level } = context;
  const tried = new Set<StateNode>();
  const taken = new Set<number>();
  let late: Base | undefined;
  for (let known = 0; lookPastGhosts(search, tried);) {
    if (known === graph.nodes.length) return true;
    known = graph.nodes.length;
    const everywhere = isInDoubt();
    const nodes = everywhere ? graph.firsts : beforeDoors(search);
    if (nodes.length === 0) return true;
    const cells = [...takings.keys()].filter(
      (cell) => !taken.has(cell) && (everywhere || level.isRare(cell)),
    );
    for (const cell of cells) taken.add(cell);
    const steps = onEachValue(search).flatMap(({ arrival }) => arrival ?? []);
    const moves = [...cells.map((cell) => takings.get(cell)!), ...steps];
    late = bases.after(graph, moves, late ?? [...bases.all(graph)].at(-1)!);
    for (const node of nodes) {
      if (context.isSpent()) return false;
      search.retry(node, late);
    }
    if (!search.run()) return false;
  }
  return false;
}
