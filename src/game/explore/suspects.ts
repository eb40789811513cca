import type { Finding } from '../../debug/finding.ts';
import type { Listener } from '../../machines/machine.ts';
import { keyOf, FaultSites } from '../../maze/check/fault-sites.ts';
import type { Game } from '../game.ts';
import * as describe from './describe.ts';
import type { Move, Node } from './graph.ts';
import { type Action, gapBetween, isSmooth, type Outcome } from './pilot.ts';
import type { Search } from './search.ts';

/** A fault that the search has seen, and that the real game has yet to show. */
export interface Suspect {
  kind: string;
  move: Move;
  /** Makes the move in the real game, by `play`. Undefined if the fault does not show. */
  observe(play: (listener?: Listener) => Outcome): Finding | undefined;
}

/** The frames for which the player is left to fall to where it starts. */
const SETTLING = 120;

/** The nodes that are in a wall, and the first move to each node that is reached through none. */
export class Clips {
  readonly cleanArrivals = new Map<Node, Move | undefined>();
  /** The moves that lead into a wall from open ground. */
  readonly entries = new FaultSites<{ move: Move; cell: number }>();
  /** The level and the game do not agree on where the player is, so walls mean nothing. */
  readonly startsInWall: boolean;
  private readonly doors: Set<number>;

  /** `traps` are the moves into traps. A rare wall there is a gate that opens one way. */
  constructor(
    private readonly search: Search,
    traps: Move[],
  ) {
    const { graph, setting, opened } = search;
    const { level, actions } = setting;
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
    const { level } = this.search.setting;
    const { width } = level.maze.grid;
    const isShut = (column: number, row: number) => !this.doors.has(row * width + column);
    const cell = level.walls.firstIn(level.boxAt(position), isShut);
    return cell && cell.row * width + cell.column;
  }
}

/** Plays a move, and tells which instruction last changed the position. */
function moveBy({ setting: { pilot } }: Search, play: (listener: Listener) => Outcome) {
  const { machine, position } = pilot;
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

export function clipSuspects(game: Game, search: Search, clips: Clips): Suspect[] {
  const { level } = search.setting;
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

export function escapeSuspects(game: Game, search: Search): Suspect[] {
  const { graph, setting } = search;
  const { level, edges, pilot } = setting;
  const outside = graph.nodes.filter((node) => !level.covers(node));
  const leaps = (node: Node) =>
    node.next.some((to) => to && level.covers(to) && gapBetween(node, to) > pilot.stride);
  graph.index();
  const toTunnel = graph.distancesTo(outside.filter(leaps), (node) => !level.covers(node));
  const unfinished = graph.distancesTo(
    outside.filter((node) => node.next.length === 0 && !edges.isLost(node)),
    (node) => !level.covers(node),
  );
  const escapes = outside.filter(
    (node) =>
      edges.isLost(node) ||
      (toTunnel[node.index] < 0 && unfinished[node.index] < 0 && edges.staysOut(node)),
  );
  const gaps = new FaultSites<{ move: Move; last: Node }>(2);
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

export function crashSuspects(game: Game, search: Search): Suspect[] {
  const { level, pilot } = search.setting;
  const { cells } = level.maze.grid;
  const pickups = [...cells.keys()].filter((cell) => level.mover.holdsPickup(cell));
  const isWon = () => pickups.length > 0 && pickups.every((cell) => level.hasChanged(cell));
  return [...search.crashes.values()]
    .filter(({ ending }) => ending?.kind !== 'unsupported')
    .map(({ ending, ...move }) => ({
      kind: 'crash',
      move,
      observe(play) {
        const from = pilot.position.read();
        const outcome = play();
        const isSame = ending ? pilot.machine.ending?.at === ending.at : outcome === 'hung';
        if (!isSame || (ending?.kind !== 'fault' && isWon())) return undefined;
        const to = pilot.position.read();
        const place = gapBetween(from, to) <= pilot.stride ? to : from;
        return describe.crash({ game, level }, place);
      },
    }));
}

/** The moves into places from which there is no way back to the start, and no way out. */
export function trapEntrances(search: Search): Move[] {
  const { graph, setting, exits, lost } = search;
  const { pilot, level, actions } = setting;
  const [start] = graph.nodes;
  // A player that starts in the air is at home where it lands.
  const idle = actions.findIndex(({ length }: Action) => length === 0);
  let rest = start;
  for (let frame = 0; frame < SETTLING * pilot.pace; frame++) rest = rest.next[idle] ?? rest;
  const tile = Math.min(...level.maze.rules.tileSize);
  const isHome = (node: Node) => gapBetween(node, start) < tile || gapBetween(node, rest) < tile;
  graph.index();
  const home = graph.nodes.filter((node) => node !== start && isHome(node));
  const returns = graph.distancesTo([start, ...home, ...exits, ...lost]);
  const entrances: Move[] = [];
  const seen = new Set<Node>();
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

export function trapSuspects(game: Game, search: Search, entrances: Move[]): Suspect[] {
  const { level } = search.setting;
  const places = new FaultSites<Move>();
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
