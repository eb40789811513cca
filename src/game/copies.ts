import { attempt, InputError } from '../base/errors.ts';
import { tableGrid } from '../formats/storage/arrangement.ts';
import { mapBytes } from '../formats/storage/bytes.ts';
import type { Grid } from '../level/grid.ts';
import { isRearranged, type Storage } from '../level/storage.ts';
import type { Machine, Snapshot, Span } from '../machines/machine.ts';
import type { Symbols } from '../machines/symbols.ts';
import type { LevelMemory } from './tables.ts';
import { Translations } from './translations.ts';

/** How a working copy may hold the level: as a table does, or unpacked. */
interface Form {
  mapping: Omit<LevelMemory, keyof Span | 'name'>;
  /** What the copy begins as. */
  bytes: Uint8Array;
  /** Offsets of stretches with much variety, by which it is sought. */
  needles: number[];
}

const NEEDLE_LENGTH = 12;
const NEEDLES = 8;
const MOST_CANDIDATES = 64;
const LARGEST_TRANSLATED = 1 << 16;
/** Shares of the table. */
const MOST_STRAYS = 0.04;
const FEWEST_KEPT = 0.1;

export const holds = ({ address, length }: Span, at: number) =>
  at >= address && at < address + length;

export const overlaps = (one: Span, other: Span) =>
  one.address < other.address + other.length && other.address < one.address + one.length;

function formOf(mapping: Form['mapping'], bytes: Uint8Array): Form {
  const changesFrom = (from: number) => {
    let changes = 0;
    for (let at = from + 1; at < from + NEEDLE_LENGTH; at++)
      changes += +(bytes[at] !== bytes[at - 1]);
    return changes;
  };
  const count = Math.floor(bytes.length / NEEDLE_LENGTH);
  const needles = Array.from({ length: count }, (_, index) => index * NEEDLE_LENGTH)
    .map((from) => ({ from, changes: changesFrom(from) }))
    .filter(({ changes }) => changes > 1)
    .sort((a, b) => b.changes - a.changes)
    .slice(0, NEEDLES)
    .map(({ from }) => from);
  return { mapping, bytes, needles };
}

/**
 * A byte for each cell: its value, or what `byteOf` has for that. The cells are row by row, or in a
 * table's `order`.
 */
function unpacked(grid: Grid, order: Partial<Storage> = {}, byteOf?: Map<number, number>): Form {
  const { byColumns, flip, mirror } = order;
  const options = { byColumns, flip, mirror, width: grid.width, height: grid.height };
  const byteFor = (value: number) => byteOf?.get(value) ?? value & 0xff;
  const valueOf = new Map([...(byteOf ?? [])].toReversed().map(([value, byte]) => [byte, value]));
  const bytesWith = (level: Grid) => {
    const { cells } = tableGrid(level, options);
    return byteOf ? Uint8Array.from(cells, byteFor) : new Uint8Array(cells);
  };
  const gridIn = (now: Uint8Array, like: Grid) => {
    const held = mapBytes(now, options).grid().cells;
    const valueAt = (value: number, at: number) =>
      byteFor(value) === held[at] ? value : (valueOf.get(held[at]) ?? held[at]);
    return { ...like, cells: like.cells.map(valueAt) };
  };
  const bytes = bytesWith(grid);
  const { storage, cellsAt, imagesOf } = mapBytes(bytes, options);
  return formOf({ storage, cellsAt, imagesOf, bytesWith, gridIn }, bytes);
}

/** A copy in play has lost pickups, which all leave the same value, and little else has changed. */
function resembles(copy: Uint8Array, table: Uint8Array): boolean {
  const [kept, changedTo] = [new Uint32Array(256), new Uint32Array(256)];
  for (let at = 0; at < table.length; at++) (copy[at] === table[at] ? kept : changedTo)[copy[at]]++;
  const sum = (counts: Uint32Array) => counts.reduce((total, count) => total + count);
  const most = Math.max(...changedTo);
  const left = most > 0 ? kept[changedTo.indexOf(most)] : Math.max(...kept);
  return (
    sum(changedTo) - most <= MOST_STRAYS * table.length &&
    sum(kept) - left >= FEWEST_KEPT * table.length
  );
}

function merged(spans: Span[], gap: number): Span[] {
  const joined: Span[] = [];
  for (const { address, length } of spans) {
    const last = joined.at(-1);
    if (last && address <= last.address + last.length + gap) {
      last.length = address + length - last.address;
    } else joined.push({ address, length });
  }
  return joined;
}

/** The offsets in `memory` at which a needle says that a copy would begin. */
function placesIn(memory: Uint8Array, { bytes, needles }: Form): Set<number> {
  const places = new Set<number>();
  for (const needle of needles) {
    const first = bytes[needle];
    for (let at = memory.indexOf(first); at >= 0; at = memory.indexOf(first, at + 1)) {
      let same = 1;
      while (same < NEEDLE_LENGTH && memory[at + same] === bytes[needle + same]) same++;
      if (same === NEEDLE_LENGTH && places.size < MOST_CANDIDATES) places.add(at - needle);
    }
  }
  return places;
}

/** Finds the working copies of a level by their contents, however the game came to make them. */
export class Copies {
  private readonly grid: Grid;
  private readonly forms: Form[];
  private readonly translations: Translations;
  private readonly candidates: { address: number; form: Form }[] = [];

  /** The machine is at `origin`, with the level painted. */
  constructor(
    private readonly machine: Machine,
    private readonly symbols: Symbols,
    private readonly origin: Snapshot,
    private readonly tables: LevelMemory[],
    { grid }: { grid: Grid },
  ) {
    this.grid = grid;
    this.translations = new Translations(grid);
    const inOwnOrder = tables
      .filter(({ storage }) => isRearranged(storage))
      .map(({ storage }) => attempt(() => unpacked(grid, storage)))
      .filter((form): form is Form => !(form instanceof InputError));
    const asStored = tables.map((table) =>
      formOf(table, machine.read(table.address, table.length)),
    );
    // Words that differ only in their high bytes cannot be held as bytes.
    const values = [...new Set(grid.cells)];
    const fitsBytes = new Set(values.map((value) => value & 0xff)).size === values.length;
    this.forms = [...asStored, ...(fitsBytes ? [...inOwnOrder, unpacked(grid)] : [])];
    for (const form of this.forms) {
      for (const { address, length, elementSize } of symbols.owners) {
        if (elementSize && length >= form.bytes.length) this.candidates.push({ address, form });
      }
    }
  }

  /** Looks through all that the game has written, for copies that have no label of their own. */
  search(): void {
    const { machine, candidates } = this;
    const longest = Math.max(...this.forms.map(({ bytes }) => bytes.length));
    const { screenMemory } = machine;
    const written = machine
      .changesSince(this.origin)
      .filter(({ address }) => !screenMemory || !holds(screenMemory, address));
    for (const span of merged(written, longest)) {
      const from = Math.max(span.address - NEEDLE_LENGTH, 0);
      const memory = machine.read(from, span.length + 2 * NEEDLE_LENGTH);
      for (const form of this.forms) {
        for (const offset of placesIn(memory, form)) {
          const address = from + offset;
          const isNew = !candidates.some((each) => each.address === address && each.form === form);
          if (address >= 0 && isNew && this.isAt(address, form)) candidates.push({ address, form });
        }
      }
      this.searchTranslated(span);
    }
  }

  /** The copies that the game holds now. */
  current(): LevelMemory[] {
    const found: LevelMemory[] = [];
    for (const { address, form } of this.candidates) {
      const isTaken = [...this.tables, ...found].some((region) => holds(region, address));
      if (isTaken || !this.isAt(address, form)) continue;
      const name = this.symbols.nameOf(address) ?? 'copy';
      found.push({ ...form.mapping, name, address, length: form.bytes.length });
    }
    return found;
  }

  /** A copy may begin or end with bytes that were zero already, and so are not in `written`. */
  private searchTranslated(written: Span): void {
    const { machine, grid, candidates } = this;
    const { length } = grid.cells;
    if (length > LARGEST_TRANSLATED || written.length < FEWEST_KEPT * length) return;
    const from = Math.max(written.address - length, 0);
    const known = [...this.tables, ...this.current()];
    const memory = machine.read(from, written.length + 2 * length);
    const isFree = (offset: number) =>
      !known.some((region) => overlaps(region, { address: from + offset, length }));
    for (const { offset, byteOf } of this.translations.within(memory, isFree))
      candidates.push({ address: from + offset, form: unpacked(grid, {}, byteOf) });
  }

  private isAt(address: number, { bytes }: Form): boolean {
    return resembles(this.machine.read(address, bytes.length), bytes);
  }
}
