import type { Finding } from '../../debug/finding.ts';
import type { Listener } from '../../machines/machine.ts';
import { keyOf, FaultSites } from '../../maze/check/fault-sites.ts';
import type { Game } from '../game.ts';
import * as describe from './describe.ts';
import type { Transition, StateNode } from './graph.ts';
import { type Action, gapBetween, isSmooth, type FrameOutcome } from './stepper.ts';
import type { StateSearch } from './search.ts';

/** A fault that the search has seen, and that the real game has yet to show. */
export interface Suspect {
  kind: string;
  move: Transition;
  /** Makes the move in the real game, by `play`. Undefined if the fault does not show. */
  observe(play: (listener?: Listener) => FrameOutcome): Finding | undefined;
}

/** The frames for which the player is left to fall to where it starts. */
const SETTLING = 120;

/** The nodes that are in a wall, and the first move to each node that is reached through none. */
export class WallEntries {
  readonly cleanArrivals = new Map<StateNode, Transition | undefined>();
  /** The moves that lead into a wall from open ground. */
  readonly entries = new FaultSites<{ move: Transition; cell: number }>();
  /** The level and the game do not agree on where the player is, so walls mean nothing. */
  readonly startsInWall: boolean;
  private readonly doors: Set<number>;

  /** `traps` are the moves into traps. A rare wall there is a gate that opens one way. */
  constructor(
    private readonly search: StateSearch,
    traps: Transition[],
  ) {
    const { graph, context, opened } = search;
    const { level, actions } = context;
    const gates = traps
      .flatMap(({ from }) => level.cellsAround(from, 1))
      .filter((cell) => level.isRare(cell));
    this.doors = new Set([...opened.flatMap((node) => level.cellsAround(node)), ...gates]);
    const [start] = graph.nodes;
    this.startsInWall = this.wallAt(start) !== undefined;
    this.cleanArrivals.set(start, undefined);
    for (const from of this.cleanArrivals.keys()) {
      for (const [index, to] of from.next.entries()) {
        if (!to || this.cleanArrivals.has(to)) continue;
        const move = { from, action: index % actions.length };
        const cell = this.startsInWall ? undefined : this.wallAt(to);
        if (cell === undefined) this.cleanArrivals.set(to, move);
        else {
          const { column, row } = level.mover.surface.cellOf(cell);
          this.entries.add(keyOf(column, row), { move, cell });
        }
      }
    }
  }

  wallAt(position: { x: number; y: number }): number | undefined {
    const { level } = this.search.context;
    const { width } = level.maze.grid;
    const isShut = (column: number, row: number) => !this.doors.has(row * width + column);
    const cell = level.walls.firstIn(level.boxAt(position), isShut);
    return cell && cell.row * width + cell.column;
  }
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

export function clipSuspects(game: Game, search: StateSearch, clips: WallEntries): Suspect[] {
  const { level } = search.context;
  return clips.entries.groups().map(({ first: { move }, keys }) => ({
    kind: 'clip',
    move,
    observe(play) {
      const step = moveBy(search, play);
      const cell = clips.wallAt(step.to);
      if (!step.isPlain || cell === undefined || level.hasChanged(cell)) return undefined;
      return describe.clip({ game, level }, step, cell, keys.length);
    },
  }));
}

export function escapeSuspects(game: Game, search: StateSearch): Suspect[] {
  const { graph, context } = search;
  const { level, offLevel, stepper } = context;
  const outside = graph.nodes.filter((node) => !level.covers(node));
  const teleports = (node: StateNode) =>
    node.next.some((to) => to && level.covers(to) && gapBetween(node, to) > stepper.stride);
  graph.index();
  const toTunnel = graph.distancesTo(outside.filter(teleports), (node) => !level.covers(node));
  const unfinished = graph.distancesTo(
    outside.filter((node) => node.next.length === 0 && !offLevel.isLost(node)),
    (node) => !level.covers(node),
  );
  const escapes = outside.filter(
    (node) =>
      offLevel.isLost(node) ||
      (toTunnel[node.index] < 0 && unfinished[node.index] < 0 && offLevel.staysOut(node)),
  );
  const gaps = new FaultSites<{ move: Transition; last: StateNode }>(2);
  for (const node of escapes) {
    let last = node;
    while (last.arrival && !level.covers(last)) last = last.arrival.from;
    const { column, row } = level.mover.cellOf(last);
    if (node.arrival) gaps.add(keyOf(column, row), { move: node.arrival, last });
  }
  return gaps.groups().map(({ first: { move, last } }) => ({
    kind: 'escape',
    move,
    observe(play) {
      const step = moveBy(search, play);
      const isOut = step.isPlain && !level.covers(step.to);
      return isOut ? describe.escape({ game, level }, step, level.cellAt(last)) : undefined;
    },
  }));
}

export function crashSuspects(game: Game, search: StateSearch): Suspect[] {
  const { level, stepper } = search.context;
  const { cells } = level.maze.grid;
  const pickups = [...cells.keys()].filter((cell) => level.mover.holdsPickup(cell));
  const isWon = () => pickups.length > 0 && pickups.every((cell) => level.hasChanged(cell));
  return [...search.crashes.values()]
    .filter(({ ending }) => ending?.kind !== 'unsupported')
    .map(({ ending, ...move }) => ({
      kind: 'crash',
      move,
      observe(play) {
        const from = stepper.position.read();
        const outcome = play();
        const isSame = ending ? stepper.machine.ending?.at === ending.at : outcome === 'hung';
        if (!isSame || (ending?.kind !== 'fault' && isWon())) return undefined;
        const to = stepper.position.read();
        const place = gapBetween(from, to) <= stepper.stride ? to : from;
        return describe.crash({ game, level }, place);
      },
    }));
}

/** The moves into places from which there is no way back to the start, and no way out. */
export function trapEntrances(search: StateSearch): Transition[] {
  const { graph, context, exits, lost } = search;
  const { stepper, level, actions } = context;
  const [start] = graph.nodes;
  // A player that starts in the air is at home where it lands.
  const idle = actions.findIndex(({ length }: Action) => length === 0);
  let rest = start;
  for (let frame = 0; frame < SETTLING * stepper.pace; frame++) rest = rest.next[idle] ?? rest;
  const tile = Math.min(...level.maze.rules.tileSize);
  const isHome = (node: StateNode) =>
    gapBetween(node, start) < tile || gapBetween(node, rest) < tile;
  graph.index();
  const home = graph.nodes.filter((node) => node !== start && isHome(node));
  const returns = graph.distancesTo([start, ...home, ...exits, ...lost]);
  const entrances: Transition[] = [];
  const seen = new Set<StateNode>();
  for (const node of graph.nodes) {
    if (returns[node.index] >= 0 || seen.has(node)) continue;
    const inside = new Set([node]);
    let isKnown = false;
    for (const { next } of inside) {
      for (const to of next) {
        if (to && seen.has(to)) isKnown = true;
        else if (to) inside.add(to);
      }
    }
    for (const each of inside) seen.add(each);
    if (!isKnown) entrances.push(node.arrival!);
  }
  return entrances;
}

export function trapSuspects(game: Game, search: StateSearch, entrances: Transition[]): Suspect[] {
  const { level } = search.context;
  const places = new FaultSites<Transition>();
  for (const move of entrances) {
    const { column, row } = level.mover.cellOf(move.from.next[move.action] ?? move.from);
    places.add(keyOf(column, row), move);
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
