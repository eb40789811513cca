import { attempt, InputError, withoutFlags } from '../base/errors.ts';
import { counted } from '../base/words.ts';
import type { ReadOptions } from '../formats/format.ts';
import { tableOptions } from '../formats/storage/arrangement.ts';
import { mapBytes, type StoredBytes } from '../formats/storage/bytes.ts';
import type { Grid } from '../level/grid.ts';
import { commonRules } from '../level/kinds.ts';
import type { Level } from '../level/level.ts';
import { checksumOf } from '../level/links.ts';
import { type Storage, storageIn } from '../level/storage.ts';
import type { Machine, Span } from '../machines/machine.ts';
import type { Label, Symbols } from '../machines/symbols.ts';
import { range } from './counting.ts';

interface TableLink {
  label: string;
  storage: Storage;
  /** The checksums of the cells that the source has been seen to hold since it was built. */
  synced: string[];
}

/** As much of a level as a running game needs. It is plain data. */
export interface GameLevel {
  grid: Grid;
  links: TableLink[];
  /** The screen pixel at which the level is drawn. */
  origin: readonly [number, number];
  cellSize: readonly [number, number];
}

/** Memory that holds the level's cells. */
export interface LevelMemory
  extends Span, Pick<StoredBytes, 'storage' | 'cellsAt' | 'imagesOf' | 'bytesWith'> {
  name: string;
  /** The cells that these bytes of it hold. Where several values have one byte, `like` decides. */
  gridIn(bytes: Uint8Array, like: Grid): Grid;
}

export interface PaintedLevel {
  tables: LevelMemory[];
  /** Where the game does not hold what the level shows. */
  notes: string[];
}

/** How much is read of a table whose label does not show its length. */
const LONGEST_TABLE = 1 << 16;
/** As in `13, 10, '$'`. */
const LONGEST_ENDING = 3;
const MOST_SKIPS = 32;

export function gameLevelOf(level: Level): GameLevel {
  const links = level.links.map((link) => {
    const { label = '', synced } = link;
    return {
      label,
      synced: synced ? [synced] : [],
      storage: {
        ...(link.bits ? { bits: link.bits } : level.table),
        ...storageIn(link),
      } as Storage,
    };
  });
  const { origin, cellSize } = commonRules(level);
  return { grid: level.grid, links, origin, cellSize };
}

/** The addresses in a table of words, or in one each of low and high bytes. */
export function pointersIn(machine: Machine, [low, high]: Label[], count: number): number[] {
  return range(count).map((row) => {
    const pointer = high
      ? machine.peek(low.address + row, 1) + 256 * machine.peek(high.address + row, 1)
      : machine.peek(low.address + 2 * row, 2);
    return pointer + low.address - low.value;
  });
}

/** The table at a label, as the machine holds it now. Rows behind pointers may lie anywhere. */
export function tableAt(
  machine: Machine,
  symbols: Symbols,
  label: Label,
  options: ReadOptions,
): LevelMemory {
  const lists = options.rowPointers?.map((name) => {
    const list = symbols.label(name);
    if (!list) throw new InputError(`the game has no label "${name}"`);
    return list;
  });
  const rows = lists && pointersIn(machine, lists, tableOptions(options).height!);
  const address = rows ? Math.min(...rows) : label.address;
  const declared = {
    elementSize: (rows ? symbols.ownerOf(address) : label)?.elementSize,
    rowStarts: rows?.map((row) => row - address),
  };
  const bytes = machine.read(address, Math.max(label.length, LONGEST_TABLE));
  const { byteLength, storage, cellsAt, imagesOf, bytesWith } = mapBytes(bytes, options, declared);
  return {
    name: (rows && symbols.nameOf(address)) ?? label.name,
    address,
    length: byteLength,
    storage,
    cellsAt,
    imagesOf,
    bytesWith,
    gridIn: (now) => mapBytes(now, options, declared).grid(),
  };
}

/** The cells that a region holds now. */
export const gridOf = (machine: Machine, region: LevelMemory, like: Grid) =>
  region.gridIn(machine.read(region.address, region.length), like);

/** A link says how source is read, which may leave open where its rows lie in memory. */
function* layoutsOf(label: Label, options: ReadOptions): Generator<[Label, ReadOptions]> {
  yield [label, options];
  const { skip = 0, stride, width } = tableOptions(options);
  // What ends each string of a row is not read.
  for (const more of range(stride ? 0 : LONGEST_ENDING))
    yield [label, { ...options, stride: width! + more + 1 }];
  // The elements that are skipped may be of several sizes.
  for (const more of range(Math.min(3 * skip + 1, MOST_SKIPS)))
    yield [
      { ...label, elementSize: 1 },
      { ...options, skip: skip + more },
    ];
}

/** By its name or, as for a file that the source includes whole, by its cells. */
function linkedLayout(machine: Machine, symbols: Symbols, link: TableLink, grid: Grid) {
  const options = { ...link.storage, width: grid.width, height: grid.height };
  const known = [...link.synced, checksumOf(grid)];
  const named = symbols.label(link.label);
  const layouts = named
    ? [...layoutsOf(named, options)]
    : symbols.owners
        .filter(({ elementSize }) => elementSize)
        // A raw file's elements are of the size of its cells.
        .map((each): [Label, ReadOptions] => [
          link.label ? each : { ...each, elementSize: undefined },
          options,
        ]);
  // Only by name can a table be taken that merely resembles the level.
  let [layout, mostAlike] = [named && layouts[0], 0];
  for (const each of layouts) {
    const built = attempt(() => gridOf(machine, tableAt(machine, symbols, ...each), grid));
    if (built instanceof InputError) continue;
    if (known.includes(checksumOf(built))) return each;
    const alike = named ? built.cells.filter((cell, at) => cell === grid.cells[at]).length : 0;
    if (alike > mostAlike) [layout, mostAlike] = [each, alike];
  }
  if (!layout) throw new InputError('the game as built has no such table');
  return layout;
}

function paintTable(machine: Machine, symbols: Symbols, link: TableLink, grid: Grid): PaintedLevel {
  const layout = linkedLayout(machine, symbols, link, grid);
  const current = () => tableAt(machine, symbols, ...layout);
  const size = `${grid.width}x${grid.height}`;
  if (link.synced.length > 0 && !link.synced.some((each) => each.startsWith(`${size}:`))) {
    throw new InputError(`the level is now ${size}. Save, and the game is built with it`);
  }
  const built = current();
  const unpainted = (note: string) => ({ tables: [built], notes: [`${built.name}: ${note}.`] });
  const [asBuilt, wanted] = [gridOf(machine, built, grid), grid].map(checksumOf);
  if (asBuilt === wanted) return { tables: [built], notes: [] };
  if (link.synced.length > 0 && !link.synced.includes(asBuilt)) {
    const cause = 'the table in the built game differs from the level as it was read';
    return unpainted(`${cause}. The game runs as it was built, without what you paint`);
  }
  const bytes = attempt(() => built.bytesWith(grid));
  if (bytes instanceof InputError) return unpainted(withoutFlags(bytes.reason));
  if (bytes.length > built.length) {
    const excess = counted(bytes.length - built.length, 'byte');
    const cause = `the level now takes ${excess} more than the game has room for`;
    return unpainted(`${cause}. Save, and the game is built with it`);
  }
  machine.write(built.address, bytes);
  return { tables: [current()], notes: [] };
}

/** Writes the level's cells into each of its tables, in a game that has not begun. */
export function paintLevel(machine: Machine, symbols: Symbols, level: GameLevel): PaintedLevel {
  const results = level.links.map((link): PaintedLevel => {
    try {
      return paintTable(machine, symbols, link, level.grid);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { tables: [], notes: [`${link.label || 'The table'}: ${error.reason}.`] };
    }
  });
  return {
    tables: results.flatMap(({ tables }) => tables),
    notes: results.flatMap(({ notes }) => notes),
  };
}
