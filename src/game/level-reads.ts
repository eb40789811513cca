import { hasCell } from '../level/grid.ts';
import type { Listener, Machine } from '../machines/machine.ts';
import type { Symbols } from '../machines/symbols.ts';
import { Copies, holds } from './copies.ts';
import { onlyDraws, variableSpans } from './drawing-reads.ts';
import type { Read } from './read.ts';
import type { Recorder } from './recorder.ts';
import type { GameLevel, LevelMemory } from './tables.ts';

interface Heard {
  cycle: number;
  lastCycle: number;
  at: number;
  lastAt: number;
  /** The call that it was made under. */
  from?: number;
  address: number;
  size: number;
  value: number;
  /** None for the screen. */
  region?: LevelMemory;
  writtenBack?: boolean;
}

/** No collision test reads this often in a frame, from one place. */
const BULK = 48;
/** Nor does it write back this many of the pixels that it reads, as a blend does. */
const BLENDED = 4;
/** Later reads by the same instruction are not kept. */
const MOST_KEPT = 10 * BULK;
const FRAMES_BETWEEN_SEARCHES = 64;
const TRIALS = 3;
const EARLY_FRAMES = 3;

const siteOf = ({ at, from }: Pick<Heard, 'at' | 'from'>) => `${at} ${from}`;

/** What is found out about a game's code, and holds for any level. */
export function nothingLearnt() {
  return {
    /** The region that each instruction is known to index, by the call that it ran under. */
    readers: new Map<number, Map<number | undefined, LevelMemory>>(),
    purposes: new Map<string, { draws: boolean; addresses: number[] }>(),
  };
}

/** Hears the game read its table, a copy of it or the screen, and tells what each read is for. */
export class LevelReads {
  private readonly machine: Machine;
  private readonly copies: Copies;
  private readonly values: number[];
  private searchedAt = -Infinity;
  private furthestSearch = 0;

  /** The recorder is at its start. */
  constructor(
    private readonly recorder: Recorder,
    private readonly symbols: Symbols,
    private readonly level: GameLevel,
    private readonly tables: LevelMemory[],
    private readonly learnt = nothingLearnt(),
  ) {
    const machine = (this.machine = recorder.machine);
    this.copies = new Copies(machine, symbols, recorder.origin, tables, level);
    const bytes = tables.flatMap(({ address, length }) => [...machine.read(address, length)]);
    this.values = [...new Set([...level.grid.cells, ...bytes])].filter((value) => value < 256);
  }

  /** The reads from one cycle to another, within a frame. `also` hears all that goes on. */
  between(from: number, to: number, also: Listener = {}): { reads: Read[]; end: number } {
    const { recorder } = this;
    recorder.seek(from);
    const regions = [...this.tables, ...this.findCopies()];
    let heard = this.hear(from, to, regions, also);
    const end = this.machine.cycle;
    // Only now is it known which of the earlier reads missed the table.
    if (this.learnReaders(heard)) heard = this.hear(from, end, regions, {});
    const counts = new Map<string, number>();
    for (const each of heard) {
      const weight = each.writtenBack && !each.region ? BULK / BLENDED : 1;
      counts.set(siteOf(each), (counts.get(siteOf(each)) ?? 0) + weight);
    }
    // The screen's mode may be another once the trials have moved the machine.
    const described = heard.map((each) => this.describe(each));
    const tried = new Set<string>();
    const reads = described.map((read, index) => {
      const each = heard[index];
      return { ...read, drawing: counts.get(siteOf(each))! > BULK || this.isDrawing(each, tried) };
    });
    return { reads, end };
  }

  private findCopies(): LevelMemory[] {
    const { frame } = this.recorder.moment;
    const known = this.copies.current();
    const wait = frame <= EARLY_FRAMES ? 1 : FRAMES_BETWEEN_SEARCHES;
    // A copy that is made before the furthest search has been found by it.
    const isCovered = known.length > 0 && frame > EARLY_FRAMES && frame < this.furthestSearch;
    if (isCovered || Math.abs(frame - this.searchedAt) < wait) return known;
    this.searchedAt = frame;
    this.furthestSearch = Math.max(this.furthestSearch, frame);
    this.copies.search();
    return this.copies.current();
  }

  private hear(from: number, to: number, regions: LevelMemory[], also: Listener): Heard[] {
    const { machine } = this;
    const { readers } = this.learnt;
    const heard: Heard[] = [];
    const kept = new Map<number, number>();
    const read: Listener['read'] = (address, size, value, at) => {
      also.read?.(address, size, value, at);
      const screen = machine.screenMemory;
      const isPixel = screen && holds(screen, address) && machine.screenArea(address);
      let region = regions.find((each) => holds(each, address));
      if (!region && !isPixel && !readers.has(at)) return;
      const count = kept.get(at) ?? 0;
      if (count >= MOST_KEPT) return;
      kept.set(at, count + 1);
      const caller = machine.calls()[0]?.from;
      if (!isPixel && !(region ??= readers.get(at)?.get(caller))) return;
      const { cycle } = machine;
      const last = heard.at(-1);
      if (last?.address === address && last.from === caller && this.follows(at, last.lastAt)) {
        Object.assign(last, { lastCycle: cycle, lastAt: at });
      } else {
        const when = { cycle, lastCycle: cycle, at, lastAt: at, from: caller };
        heard.push({ ...when, address, size, value, region });
      }
    };
    const write: Listener['write'] = (address, size, value, at) => {
      also.write?.(address, size, value, at);
      const last = heard.at(-1);
      if (last?.address === address) last.writtenBack = true;
    };
    this.recorder.listen(from, to, { ...also, read, write });
    return heard;
  }

  private follows(at: number, earlier: number): boolean {
    return at > earlier && this.symbols.ownerOf(at) === this.symbols.ownerOf(earlier);
  }

  /** True if an instruction has read the table that was not known to. */
  private learnReaders(heard: Heard[]): boolean {
    let isNew = false;
    for (const { at, lastAt, from, region } of heard) {
      if (!region) continue;
      for (const each of [at, lastAt]) {
        const known = this.learnt.readers.get(each) ?? new Map();
        isNew ||= !known.has(from);
        this.learnt.readers.set(each, known.set(from, region));
      }
    }
    return isNew;
  }

  /** One trial can mislead, as when the player stands still, so drawing is tried at a few places. */
  private isDrawing(heard: Heard, tried: Set<string>): boolean {
    const { region, address } = heard;
    if (!region) return false;
    const site = siteOf(heard);
    const known = this.learnt.purposes.get(site) ?? { draws: true, addresses: [] };
    const { addresses } = known;
    if (
      known.draws &&
      addresses.length < TRIALS &&
      !addresses.includes(address) &&
      !tried.has(site)
    ) {
      tried.add(site);
      const variables = variableSpans(this.symbols).filter((span) => !holds(region, span.address));
      const draws = onlyDraws(this.recorder, heard, this.values, variables);
      this.learnt.purposes.set(site, { draws, addresses: [...addresses, address] });
    }
    return this.learnt.purposes.get(site)!.draws;
  }

  private describe({ cycle, at, from, address, size, value, region }: Heard) {
    const { symbols } = this;
    const nameOf = (code: number) => symbols.ownerOf(code)?.name ?? `0x${code.toString(16)}`;
    const line = symbols.lineAt(at);
    const place = line && { file: line.file, line: line.line };
    const code = { cycle, at, place, routine: nameOf(at), value, size };
    const common = { ...code, caller: from === undefined ? undefined : nameOf(from) };
    if (!region) return { ...common, ...this.onScreen(address) };
    const offset = address - region.address;
    const isInside = holds(region, address);
    const of = !isInside ? 'outside' : this.tables.includes(region) ? 'table' : 'copy';
    const cells = isInside ? region.cellsAt(offset) : [];
    return { ...common, of, name: region.name, offset, cells } as const;
  }

  private onScreen(address: number) {
    const { machine } = this;
    const { origin, cellSize, grid } = this.level;
    const area = machine.screenArea(address) ?? { x: 0, y: 0, width: 1, height: 1 };
    // A character stands for a whole cell.
    const [x, y] = [area.x / area.width, area.y / area.height].map(
      (position, axis) =>
        (area.width > 1 ? (position + 0.5) * cellSize[axis] : position) - origin[axis],
    );
    const [column, row] = [Math.floor(x / cellSize[0]), Math.floor(y / cellSize[1])];
    const cells = hasCell(grid, column, row) ? [{ column, row }] : [];
    const offset = address - (machine.screenMemory?.address ?? 0);
    return {
      of: 'screen',
      name: 'screen',
      offset,
      cells,
      screen: { area, pixel: { x, y } },
    } as const;
  }
}
