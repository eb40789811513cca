import type { Finding } from '../../debug/finding.ts';
import type { Listener } from '../../machines/machine.ts';
import { FaultSites, siteKey } from '../../maze/check/fault-sites.ts';
import type { Game } from '../game.ts';
import * as describe from './describe.ts';
import type { StateNode, Transition } from './graph.ts';
import type { StateSearch } from './search.ts';
import { type FrameOutcome, gapBetween, isSmooth } from './stepper.ts';
import type { Trap } from './traps.ts';
import type { WallEntries } from './wall-entries.ts';

/** A fault that the search has seen, and that the real game has yet to show. */
export interface Suspect {
  kind: string;
  move: Transition;
  /** Where the fault begins, if that is before the move. */
  origin?: StateNode;
  /** Makes the move in the real game, by `play`. Undefined if the fault does not show. */
  observe(play: (listener?: Listener) => FrameOutcome): Finding | undefined;
}

/** Plays a move, and tells which instruction last changed the position. */
function moveBy({ context: { stepper } }: StateSearch, play: (listener: Listener) => FrameOutcome) {
  const { machine, position } = stepper;
  const from = position.read();
  let at: number | undefined;
  const outcome = play({
    write(address, size, value, instruction) {
      const isPosition = position.variables.some((each) => each.address === address);
      if (isPosition && machine.peek(address, size) !== value) at = instruction;
    },
  });
  return { from, to: position.read(), at, isPlain: isSmooth(outcome) };
}

export function clipSuspects(game: Game, search: StateSearch, walls: WallEntries): Suspect[] {
  const { level } = search.context;
  return walls.entries.groups().map(({ first: move, keys }) => ({
    kind: 'clip',
    move,
    observe(play) {
      const step = moveBy(search, play);
      const cell = walls.wallAt(step.to);
      if (!step.isPlain || cell === undefined || level.hasChanged(cell)) return undefined;
      return describe.clip({ game, level }, step, cell, keys.length);
    },
  }));
}

export function escapeSuspects(game: Game, search: StateSearch): Suspect[] {
  const { graph, context } = search;
  const { level, offLevel, stepper } = context;
  const isOutside = (node: StateNode) => !level.covers(node);
  const outside = graph.nodes.filter(isOutside);
  const teleports = (node: StateNode) =>
    node.next.some((to) => to && level.covers(to) && gapBetween(node, to) > stepper.stride);
  const isUntried = (node: StateNode) => node.next.length === 0 && !offLevel.isLost(node);
  graph.index();
  const leadsBack = graph.distancesTo(
    outside.filter((node) => teleports(node) || isUntried(node)),
    isOutside,
  );
  const escapes = outside.filter(
    (node) => offLevel.isLost(node) || (leadsBack[node.index] < 0 && offLevel.staysOut(node)),
  );
  const gaps = new FaultSites<{ move: Transition; origin: StateNode }>(2);
  for (const node of escapes) {
    let origin = node;
    while (origin.arrival && level.isPastEdge(origin)) origin = origin.arrival.from;
    const { column, row } = level.mover.cellOf(origin);
    if (node.arrival) gaps.add(siteKey(column, row), { move: node.arrival, origin });
  }
  return gaps.groups().map(({ first: { move, origin } }) => ({
    kind: 'escape',
    move,
    origin,
    observe(play) {
      const step = moveBy(search, play);
      const isOut = step.isPlain && !level.covers(step.to);
      return isOut ? describe.escape({ game, level }, step, level.cellAt(origin)) : undefined;
    },
  }));
}

export function trapSuspects(game: Game, search: StateSearch, traps: Trap[]): Suspect[] {
  const { level } = search.context;
  const places = new FaultSites<Transition>();
  for (const { entrance: move } of traps) {
    const { column, row } = level.mover.cellOf(move.from.next[move.action] ?? move.from);
    places.add(siteKey(column, row), move);
  }
  return places.groups().map(({ first: move }) => ({
    kind: 'trap',
    move,
    observe(play) {
      const step = moveBy(search, play);
      const isIn = move.from.next.some((to) => to && gapBetween(to, step.to) === 0);
      return isIn && step.isPlain ? describe.trap({ game, level }, step) : undefined;
    },
  }));
}
