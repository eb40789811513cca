import { mapBytes } from '../formats/storage/bytes.ts';
import { InputError } from '../base/errors.ts';
import type { Cell } from '../base/geometry.ts';
import type { Grid } from '../level/grid.ts';
import { cellSize, type Level } from '../level/level.ts';
import { checksumOf } from '../level/links.ts';
import { counted } from '../base/numbers.ts';
import { isPlain, type Storage, storageIn } from '../level/storage.ts';
import type { Machine, Span } from '../machines/machine.ts';
import type { Label, Symbols } from '../machines/symbols.ts';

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
export interface Region extends Span {
  name: string;
  /** None for a header, a mark or padding. */
  cellsAt(offset: number): Cell[];
}

export interface PaintedLevel {
  tables: Region[];
  /** Where the game does not hold what the level shows. */
  notes: string[];
}

/** How much is read of a table whose label does not show its length. */
const LONGEST_TABLE = 1 << 16;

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
  const origin = level.kind === 'maze' ? level.rules.origin : ([0, 0] as const);
  return { grid: level.grid, links, origin, cellSize: cellSize(level) };
}

/** The offsets of the rows, from a table of words or from one each of low and high bytes. */
function rowStarts(
  machine: Machine,
  symbols: Symbols,
  table: Label,
  names: string[],
  rows: number,
) {
  const [low, high] = names.map((name) => symbols.label(name));
  if (!low) throw new InputError(`the game has no label "${names[0]}"`);
  return Array.from({ length: rows }, (_, row) => {
    const pointer = high
      ? machine.peek(low.address + row, 1) + 256 * machine.peek(high.address + row, 1)
      : machine.peek(low.address + 2 * row, 2);
    return pointer - table.value;
  });
}

/** Cells fill a word from its high bits, and memory holds its low byte first. */
function mapBitsOfWords(bytes: Uint8Array, storage: Storage, grid: Grid, size: number) {
  const { width, height } = grid;
  const { bits, skip = 0, stride = Math.ceil((width * bits) / (8 * size)) } = storage;
  const swapped = (from: Uint8Array) => from.map((_, offset) => from[offset ^ (size - 1)]);
  const table = mapBytes(swapped(bytes), {
    bits,
    skip: skip * size,
    stride: stride * size,
    width,
    height,
  });
  return {
    ...table,
    cellsAt: (offset: number) =>
      Array.from({ length: size }, (_, byte) =>
        table.cellsAt(offset - (offset % size) + byte),
      ).flat(),
    bytesWith: (painted: Grid) => swapped(table.bytesWith(painted)),
  };
}

function mapTable(machine: Machine, symbols: Symbols, label: Label, storage: Storage, grid: Grid) {
  const { width, height } = grid;
  const starts = storage.rowPointers
    ? rowStarts(machine, symbols, label, storage.rowPointers, height)
    : undefined;
  const bytes = machine.read(label.address, Math.max(label.length, LONGEST_TABLE));
  const { elementSize = 1 } = label;
  const sharesWords = storage.bits < 8 && elementSize > 1 && isPlain(storage);
  return sharesWords
    ? mapBitsOfWords(bytes, storage, grid, elementSize)
    : mapBytes(bytes, { ...storage, width, height }, { rowStarts: starts });
}

/** By its name or, as for a file that the source includes whole, by its cells. */
function labelOf(machine: Machine, symbols: Symbols, link: TableLink, grid: Grid) {
  const holdsIt = (label: Label) => {
    try {
      const built = mapTable(machine, symbols, label, link.storage, grid);
      return link.synced.includes(checksumOf(built.grid()));
    } catch (error) {
      if (error instanceof InputError) return false;
      throw error;
    }
  };
  const named = symbols.label(link.label);
  return named ?? symbols.owners.find((label) => label.elementSize && holdsIt(label));
}

function paintTable(machine: Machine, symbols: Symbols, link: TableLink, grid: Grid): PaintedLevel {
  const label = labelOf(machine, symbols, link, grid);
  if (!label) throw new InputError('the game as built has no such table');
  const { name, address } = label;
  const notes: string[] = [];
  const size = `${grid.width}x${grid.height}`;
  if (link.synced.length > 0 && !link.synced.some((each) => each.startsWith(`${size}:`))) {
    throw new InputError(`the level is now ${size}. Save, and the game is built with it`);
  }
  const built = mapTable(machine, symbols, label, link.storage, grid);
  const asBuilt = checksumOf(built.grid());
  if (link.synced.length > 0 && ![...link.synced, checksumOf(grid)].includes(asBuilt)) {
    const cause = 'the table in the built game differs from the level as it was read';
    notes.push(`${name}: ${cause}. The game runs as it was built, without what you paint.`);
  } else if (asBuilt !== checksumOf(grid)) {
    const bytes = built.bytesWith(grid);
    const excess = bytes.length - built.byteLength;
    if (excess <= 0) machine.write(address, bytes);
    else {
      const cause = `the level now takes ${counted(excess, 'byte')} more than the game has room for`;
      notes.push(`${name}: ${cause}. Save, and the game is built with it.`);
    }
  }
  const { byteLength: length, cellsAt } = mapTable(machine, symbols, label, link.storage, grid);
  return { tables: [{ name, address, length, cellsAt }], notes };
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
