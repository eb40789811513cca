import { placeKey, type Point } from '../../base/geometry.ts';
import { tileSetOf } from '../../level/tile-set.ts';
import { groupsOf, highest, spread } from '../counting.ts';
import {
  type Barrier,
  cellsAhead,
  isInQuestion,
  movesTowards,
  movesWorthTrying,
  pathBeyond,
} from './barriers.ts';
import type { Press } from './base-snapshots.ts';
import { Coverage } from './coverage.ts';
import type { StateNode, Transition } from './graph.ts';
import type { Base } from './player-state.ts';
import type { StateSearch } from './search.ts';
import { type Action, gapBetween, isSmooth } from './stepper.ts';
import { trapsIn } from './traps.ts';

/** So few positions are quickly tried again, even where no finding rests on it. */
const FEW_POSITIONS = 1000;
/** In seconds of the game's time. A game that waits for keys takes none, so frames count too. */
const LONGEST_WAIT = 30;
const BETWEEN_TRIES = 0.5;
const FRAMES_A_SECOND = 70;
/** The places at which every key of the machine is tried. */
const KEY_TRIALS = 4;

/** Tries to get past each barrier by real play: by pickups, by levers and by waiting. */
export class Doors {
  readonly coverage: Coverage;
  /** The values of the cells that play has been seen to change, other than pickups and floor. */
  readonly changingValues = new Set<number>();
  /** Keys that take the player to new places, and that the level's controls do not name. */
  readonly unnamedKeys = new Set<string>();
  /** The game once all that was tried has been done in it. */
  latest: Base | undefined;
  private readonly taken = new Set<number>();

  constructor(private readonly search: StateSearch) {
    this.coverage = new Coverage(search.context.stepper.machine);
  }

  /** True as soon as one has opened, and the search has more to do. */
  open(barriers: Barrier[]): boolean {
    const { graph, context } = this.search;
    const isThorough = barriers.some(isInQuestion) || graph.byPlace.size <= FEW_POSITIONS;
    this.latest ??= context.bases.first;
    this.takePickups(isThorough);
    const atBarriers = barriers.flatMap(({ likely }) =>
      this.statesAt(likely.map(({ from }) => from)),
    );
    if (this.retry(new Set(atBarriers), this.latest)) return true;
    if (!isThorough) return false;
    return this.tryLevers(barriers) || this.wait(barriers) || this.retry(graph.firsts, this.latest);
  }

  /** The rare ones are keys. Once all are taken, a door may open too. */
  private takePickups(all: boolean): void {
    const { graph, moves, context } = this.search;
    const isRare = (cell: number) => context.level.isRare(cell);
    const cells = [...moves.takings.keys()]
      .filter((cell) => !this.taken.has(cell) && (all || isRare(cell)))
      .sort((a, b) => Number(isRare(b)) - Number(isRare(a)));
    for (const cell of cells) this.taken.add(cell);
    const presses = cells.map((cell) => this.pressOf(moves.takings.get(cell)!));
    this.latest = context.bases.after(graph, presses, this.latest!);
  }

  /** Each press that does something new is tried by itself, and then all of them together. */
  private tryLevers(barriers: Barrier[]): boolean {
    const { graph, context } = this.search;
    const before = this.latest!;
    const presses: Press[] = [];
    for (const press of this.newPresses(before)) {
      const base = context.bases.after(graph, [press], before);
      if (base === before) continue;
      if (this.passes(barriers, base)) return true;
      presses.push(press);
    }
    this.latest = context.bases.after(graph, presses, before);
    return this.passes(barriers, this.latest);
  }

  /** Steps onto the middle of each cell, pushes against each kind of wall, and tries other keys. */
  private *newPresses(base: Base): Generator<Press> {
    const { search } = this;
    const { level, stepper, actions } = search.context;
    const { firsts } = search.graph;
    const cells = groupsOf(firsts, (node) => level.cellAt(node));
    const middles = cells.map((nodes) => highest(nodes, (node) => -level.offCentre(node))!);
    const blocked = movesTowards(
      search,
      firsts,
      (ahead) => !search.graph.byPlace.has(placeKey(ahead)),
    );
    const kindOf = (cell: number) =>
      level.isRare(cell) ? `at ${cell}` : level.maze.grid.cells[cell];
    const pushes = groupsOf(
      blocked,
      (move) =>
        `${move.action} ${cellsAhead(search, move)
          .filter((cell) => level.isWall(cell))
          .map(kindOf)}`,
    );
    for (const move of [
      ...middles.flatMap(({ arrival }) => arrival ?? []),
      ...pushes.map(([first]) => first),
    ]) {
      yield* this.ifNew(this.pressOf(move), base);
    }
    const { cells: values } = level.maze.grid;
    const surroundings = (node: StateNode) =>
      [...new Set(level.cellsAround(node, 1).map((cell) => values[cell]))].sort().join();
    const rarest = groupsOf(middles, surroundings).slice(-KEY_TRIALS);
    for (const { name } of stepper.machine.keys) {
      if (actions.flat().includes(name)) continue;
      const pressAt = (from: StateNode) => ({ from, keys: [name], frames: 1 });
      const found = rarest.flatMap((alike) => this.ifNew(pressAt(spread(alike, 1)[0]), base));
      yield* found;
      if (found.length > 0) for (const from of middles) yield* this.ifNew(pressAt(from), base);
    }
  }

  /** The press, cut to the frame in which it does something new. None if it does not. */
  private ifNew(press: Press, base: Base): Press[] {
    const { search, coverage } = this;
    const { stepper, level, actions } = search.context;
    const { from, keys } = press;
    if (!search.hasTime()) return [];
    search.moves.enter(from, base);
    const unchanged = level.cellsAround(from, 2).filter((cell) => !level.hasChanged(cell));
    for (let frames = 1; frames <= press.frames; frames++) {
      const outcome = stepper.play(keys, coverage.listener);
      const isNew = coverage.hasGrown();
      if (!isSmooth(outcome)) break;
      const changed = unchanged.filter((cell) => level.hasChanged(cell));
      if (changed.length > 0 && level.keepsItsWalls()) this.noteChanges(changed);
      const isElsewhere = !search.graph.byPlace.has(placeKey(stepper.position.read()));
      const isNamed = (action: Action) => action === keys;
      if (isElsewhere && isNew && !actions.some(isNamed) && level.keepsItsWalls()) {
        this.unnamedKeys.add(keys[0]);
      }
      if (isNew) return [{ from, keys, frames }];
    }
    return [];
  }

  private noteChanges(cells: number[]): void {
    const { mover, maze } = this.search.context.level;
    for (const cell of cells) {
      const value = maze.grid.cells[cell];
      if (!mover.holdsPickup(cell) && value !== tileSetOf(maze).empty) {
        this.changingValues.add(value);
      }
    }
  }

  private wait(barriers: Barrier[]): boolean {
    const { graph, context } = this.search;
    const { stepper, bases } = context;
    const cycles = BETWEEN_TRIES * stepper.machine.cyclesPerSecond;
    const frames = Math.ceil(
      Math.min(cycles / stepper.frameLength, BETWEEN_TRIES * FRAMES_A_SECOND),
    );
    let base = this.latest!;
    for (let waited = 0; waited < LONGEST_WAIT && this.search.hasTime(); waited += BETWEEN_TRIES) {
      const later = bases.later(
        graph,
        base,
        Math.max(frames, stepper.pace),
        this.coverage.listener,
      );
      if (later === base) break;
      if (this.passes(barriers, (base = later))) return true;
    }
    return this.passes(barriers, base, true);
  }

  private passes(barriers: Barrier[], base: Base, everywhere = false): boolean {
    const { search } = this;
    const nodes = barriers.flatMap((barrier) => {
      const { isBeyond, trap } = barrier;
      search.context.stepper.driver.restore(base);
      const moves = everywhere ? barrier.moves : movesWorthTrying(search, barrier);
      const path = moves.flatMap((move) => {
        search.moves.enter(move.from, base);
        return pathBeyond(search, move, isBeyond) ?? [];
      });
      if (trap && path.length > 0) return [...trap.inside];
      return this.statesAt(path);
    });
    if (nodes.length === 0 || !this.retry(new Set(nodes), base)) return false;
    this.latest = base;
    return true;
  }

  private statesAt(positions: Point[]): StateNode[] {
    return positions.flatMap((position) => this.search.graph.byPlace.get(placeKey(position)) ?? []);
  }

  /** True if that finds new states, or a way out of a trap. */
  private retry(nodes: Iterable<StateNode>, base: Base): boolean {
    const { search } = this;
    const trapped = () => trapsIn(search).reduce((sum, { inside }) => sum + inside.size, 0);
    const before = { known: search.graph.nodes.length, trapped: trapped() };
    for (const node of nodes) if (search.hasTime()) search.retry(node, base);
    return search.graph.nodes.length > before.known || trapped() < before.trapped;
  }

  /** A key may take a frame to act, and the player may not move in every frame. */
  private pressOf({ from, action }: Transition): Press {
    const { actions, stepper, holdFrames } = this.search.context;
    const isAtOnce = from.next[action] !== undefined && gapBetween(from, from.next[action]) > 0;
    return { from, keys: actions[action], frames: isAtOnce ? holdFrames : stepper.pace + 1 };
  }
}
