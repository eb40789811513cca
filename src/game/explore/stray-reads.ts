import type { Cell, Point } from '../../base/geometry.ts';
import type { Listener } from '../../machines/machine.ts';
import { FaultSites, siteKey } from '../../maze/check/fault-sites.ts';
import { tileOf } from '../../maze/check/wall-tiles.ts';
import { holds } from '../copies.ts';
import { groupsOf, range, spread } from '../counting.ts';
import type { Game } from '../game.ts';
import type { LevelMemory } from '../tables.ts';
import * as describe from './describe.ts';
import type { MissedRead } from './describe.ts';
import type { Transition } from './graph.ts';
import type { StateSearch } from './search.ts';
import { isSmooth } from './stepper.ts';
import type { Suspect } from './suspects.ts';

interface ReadOnMove {
  move: Transition;
  read: MissedRead;
}

const NODES_SAMPLED = 12;
/** For each cell at the level's edge. */
const MOST_NODES = 48;
const MOST_VALUES = 32;

/** Looks for reads that miss their cell, from the positions at the level's edge. */
class StrayReads {
  /** The region that an instruction indexes, by the call that it runs under. */
  private readonly readers = new Map<number, Map<number | undefined, LevelMemory>>();
  /** What is put where a read lands. A game may have other walls for each direction. */
  private readonly values: number[];

  constructor(private readonly search: StateSearch) {
    const { graph, context } = search;
    const { stepper, level, actions } = context;
    const used = groupsOf(level.maze.grid.cells).map(([value]) => value);
    this.values = [...new Set([...used.slice(0, MOST_VALUES), 0, -1])];
    const read: Listener['read'] = (address, _size, _value, at) => {
      const region = level.regions.find((each) => holds(each, address));
      if (!region) return;
      const known = this.readers.get(at) ?? new Map();
      this.readers.set(at, known.set(stepper.machine.calls()[0]?.from, region));
    };
    for (const from of spread(graph.nodes, NODES_SAMPLED)) {
      for (const action of actions) {
        search.moves.enter(from);
        stepper.path(Array(stepper.pace).fill(action), { read });
      }
    }
  }

  get any(): boolean {
    return this.readers.size > 0;
  }

  /** The first and last columns and rows of the hit box, which may be off the level. */
  spanOf(position: Point) {
    const { level } = this.search.context;
    const { x, y } = level.mover.surface;
    const box = level.boxAt(position);
    const [left, right] = [tileOf(x, box.x), tileOf(x, box.x + box.width - 1)];
    return { left, right, top: tileOf(y, box.y), bottom: tileOf(y, box.y + box.height - 1) };
  }

  /** Those of one frame that is played from the state in hand. */
  hear(play: (listener: Listener) => unknown): MissedRead[] {
    const { stepper, level } = this.search.context;
    const { width } = level.maze.grid;
    const before = this.spanOf(stepper.position.read());
    const heard: MissedRead[] = [];
    play({
      read: (address, size, _value, at) => {
        const region = this.readers.get(at)?.get(stepper.machine.calls()[0]?.from);
        if (!region) return;
        if (!level.holds(address))
          return void heard.push({ kind: 'outside-table', at, address, size, region });
        const [cell] = holds(region, address) ? region.cellsAt(address - region.address) : [];
        if (cell) heard.push({ kind: 'row-wrap', at, address, size, region, cell });
      },
    });
    const after = this.spanOf(stepper.position.read());
    const [top, bottom] = [Math.min(before.top, after.top), Math.max(before.bottom, after.bottom)];
    // Past the right edge lies the start of the next row. A tunnel reads that of the same one.
    const wraps = ({ column, row }: Cell) =>
      (before.right >= width - 1 && column < before.left - 2 && row === bottom + 1) ||
      (before.left <= 0 && column > before.right + 2 && row === top - 1);
    // One read of packed cells may take in a whole row.
    const cellsOf = ({ region, address, size }: MissedRead) =>
      range(size).flatMap((byte) => region.cellsAt(address + byte - region.address));
    const missed = heard.filter((read) => !read.cell || cellsOf(read).every(wraps));
    // A byte is often compared with one value after another.
    return groupsOf(missed, ({ address }) => address).map(([first]) => first);
  }

  /** Whether what lies there decides the move. If not, it was read for a ghost, or to draw. */
  decides({ from, action }: Transition, { address, size, region }: MissedRead): boolean {
    const { stepper, state, actions } = this.search.context;
    const cellBytes = Math.ceil(region.storage.bits / 8);
    const results = this.values.map((value) => {
      this.search.moves.enter(from);
      const byteAt = (_: unknown, at: number) => value >> (8 * (at % cellBytes));
      stepper.machine.write(address, Uint8Array.from({ length: size }, byteAt));
      return isSmooth(stepper.play(actions[action])) ? state.read() : undefined;
    });
    return new Set(results.filter((result) => result !== undefined)).size > 1;
  }
}

export function straySuspects(game: Game, search: StateSearch): Suspect[] {
  const { stepper, level, actions } = search.context;
  const { width, height } = level.maze.grid;
  const reads = new StrayReads(search);
  if (!reads.any) return [];
  const seen = {
    'row-wrap': new FaultSites<ReadOnMove>(),
    'outside-table': new FaultSites<ReadOnMove>(),
  };
  const byCell = new Map<number, Transition['from'][]>();
  for (const node of search.graph.nodes) {
    const { left, right, top, bottom } = reads.spanOf(node);
    if (left > 0 && top > 0 && right < width - 1 && bottom < height - 1) continue;
    const cell = level.cellAt(node);
    if (node.next.length > 0 && !byCell.get(cell)?.push(node)) byCell.set(cell, [node]);
  }
  for (const [cell, nodes] of byCell) {
    const { column, row } = level.mover.surface.cellOf(cell);
    const key = siteKey(column, row);
    for (const from of spread(nodes, MOST_NODES)) {
      for (const [action, keys] of actions.entries()) {
        search.moves.enter(from);
        for (const read of reads.hear((listener) => stepper.play(keys, listener))) {
          const [move, sites] = [{ from, action }, seen[read.kind]];
          if (sites.wants(key) && reads.decides(move, read)) sites.add(key, { move, read });
        }
      }
    }
  }
  return Object.entries(seen).flatMap(([kind, sites]) =>
    sites.groups().map(({ first: { move, read } }): Suspect => ({
      kind,
      move,
      observe(play) {
        const isIt = ({ at, address }: MissedRead) => at === read.at && address === read.address;
        if (!reads.hear(play).some(isIt)) return undefined;
        return describe.strayRead({ game, level }, level.cellAt(move.from), read);
      },
    })),
  );
}
