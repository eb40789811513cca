import type { ReadOptions } from '../../formats/format.ts';
import { elementSize, mapBytes, type StoredBytes } from '../../formats/storage/bytes.ts';
import { suggestForms } from '../../formats/storage/suggest.ts';
import { InputError } from '../../base/errors.ts';
import { type Rect, rectBetween, union } from '../../base/geometry.ts';
import { type CellBits, PACKINGS } from '../../level/storage.ts';
import type { Label } from '../../machines/symbols.ts';
import type { StartUp } from './start-up.ts';
import {
  fitAxis,
  judgedCells,
  likeness,
  place,
  type Placed,
  type CellOnScreen,
} from './placing.ts';
import { changeBetween } from './screens.ts';
import { groupsOf, highest, range } from '../counting.ts';

export interface PlacedTable extends Placed {
  label: Label;
  stored: StoredBytes;
  /** Other tables that the game is loaded with and that hold the same bytes. */
  twins: Label[];
}

/** A byte that was changed, and the pixels that changed with it. */
interface Change {
  offset: number;
  pixels: Rect;
}

const SHORTEST = 12;
const LONGEST = 1 << 16;
const MOST_CANDIDATES = 48;
const WIDEST = 256;
const LONGEST_PACKED = 4096;
const WIDEST_PACKED = 64;
const LONGEST_HEADER = 8;
const CHANGES = 10;
/** A table that shows none of so many changes is not the level's. */
const PATIENCE = 4;
const FEWEST_EXPLAINED = 4;
const MOST_RIVALS = 12;
const LEAST_LIKENESS = 0.6;
/** What a stored form that the bytes themselves show, or a square tile, adds to a likeness. */
const BONUS = 0.03;
const GOLDEN = (Math.sqrt(5) - 1) / 2;

/** Changes one byte at a time to another of the table's, and looks at the screen. */
function changesOf(opening: StartUp, label: Label, bytes: Uint8Array, most: number): Change[] {
  const usual = groupsOf(bytes).map(([byte]) => byte);
  const changes: Change[] = [];
  for (let trial = 1; trial <= 2 * most && changes.length < most; trial++) {
    if (trial > PATIENCE * (1 + changes.length)) break;
    // Odd and even in turn, since a game may ignore half of each word.
    const offset = 2 * Math.floor(((trial * GOLDEN) % 1) * (bytes.length >> 1)) + (trial % 2);
    const others = usual.filter((byte) => byte !== bytes[offset]);
    const other = Uint8Array.of(others[trial % Math.min(others.length, 3)]);
    const pixels = changeBetween(
      opening.screen,
      opening.screenWith([label.address + offset], other),
    );
    if (!pixels) continue;
    // A picture's byte is one pixel.
    if (pixels.width * pixels.height === 1) return [];
    changes.push({ offset, pixels });
  }
  return changes;
}

/** Bare rows of every width and cell size, alone or after a header. */
function* plainForms(length: number, given: ReadOptions): Generator<ReadOptions> {
  for (const bits of given.bits ? [given.bits] : ([8, 16, 1, 2, 4] as CellBits[])) {
    const count = Math.floor(length / elementSize(bits));
    for (let stride = 1; stride <= Math.min(WIDEST, count / 3); stride++) {
      const width = stride * Math.max(1, 8 / bits);
      for (const skip of range(LONGEST_HEADER + 1)) {
        const isHeader = skip % stride !== 0 && (count - skip) % stride === 0;
        if (width < 3 || (skip > 0 && !isHeader)) continue;
        yield { bits, skip, width, height: Math.floor((count - skip) / stride) };
      }
    }
  }
}

/** Runs of every kind, in rows of every width. */
function packedForms(length: number): ReadOptions[] {
  const widths = length > LONGEST_PACKED ? [] : range(WIDEST_PACKED + 1).slice(3);
  return PACKINGS.flatMap((packed) => widths.map((width) => ({ packed, width })));
}

function mapped(bytes: Uint8Array, form: ReadOptions): StoredBytes | undefined {
  try {
    return mapBytes(bytes, form);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

function cellsOnScreenOf(stored: StoredBytes, changes: Change[]): CellOnScreen[] {
  return changes.flatMap(({ offset, pixels }) => {
    const cells = stored.cellsAt(offset).map((cell) => rectBetween(cell, cell));
    return cells.length > 0 ? { cells: cells.reduce(union), pixels } : [];
  });
}

/** Without the last columns and rows that the game does not draw: padding, or what follows. */
function trimmed(
  table: PlacedTable,
  opening: StartUp,
  bytes: Uint8Array,
  read: Uint8Array,
): PlacedTable {
  const { stored, label } = table;
  const cells = judgedCells(table, opening.screen);
  const lastByte = stored.width + 1 - Math.max(1, 8 / stored.storage.bits);
  const sideOf = (axis: 'column' | 'row', side: number, across: number) => {
    const isUndrawn = (at: number) => {
      const line = cells.filter((cell) => cell[axis] === at);
      const isUnread = range(across).every((other) => {
        const cell = axis === 'column' ? { column: at, row: other } : { column: other, row: at };
        return !read[label.address + (stored.offsetOf(cell) ?? 0)];
      });
      const isBlank = groupsOf(line, ({ hash }) => hash).length === 1;
      const isSpareBit =
        axis === 'column' && at >= lastByte && line.every(({ value }) => value === 0);
      // Off the screen, a level that scrolls is unread too.
      return isBlank && (isUnread || isSpareBit || line.every(({ isUsual }) => !isUsual));
    };
    while (side > 3 && isUndrawn(side - 1)) side--;
    return side;
  };
  const width = sideOf('column', stored.width, stored.height);
  const height = sideOf('row', stored.height, stored.width);
  const { bits } = stored.storage;
  const [stride, kept] = [stored.width, width].map((side) =>
    Math.ceil(side / Math.max(1, 8 / bits)),
  );
  const form = { ...stored.storage, width, height, ...(kept < stride && { stride }) };
  const smaller = width * height < stored.width * stored.height && mapped(bytes, form);
  return smaller ? { ...table, stored: smaller, grid: smaller.grid() } : table;
}

function readAsLevel(opening: StartUp, label: Label, read: Uint8Array, given: ReadOptions) {
  const bytes = opening.bytesOf(label);
  if (bytes.every((byte) => byte === bytes[0])) return undefined;
  const changes = changesOf(opening, label, bytes, CHANGES);
  if (changes.length < FEWEST_EXPLAINED) return undefined;
  const shown = suggestForms({ values: bytes, elementBits: 8 }).map(({ options }) => options);
  const best = (forms: ReadOptions[], seen: Change[]) =>
    bestForm(
      opening,
      label,
      read,
      forms.map((form) => ({ form: { ...form, ...given }, isShown: shown.includes(form) })),
      seen,
    );
  if (given.width) return best([given], changesOf(opening, label, bytes, 2 * CHANGES));
  // Half the bytes of runs are counts, and a change to one of those moves all that follows.
  return (
    best([...shown, ...plainForms(bytes.length, given)], changes) ??
    best([...shown, ...packedForms(bytes.length)], changesOf(opening, label, bytes, 2 * CHANGES))
  );
}

/** The form under which the cells are where the changes showed, and look alike. */
function bestForm(
  opening: StartUp,
  label: Label,
  read: Uint8Array,
  forms: { form: ReadOptions; isShown: boolean }[],
  changes: Change[],
) {
  const bytes = opening.bytesOf(label);
  const fitted = forms.flatMap(({ form, isShown }) => {
    const stored = mapped(bytes, form);
    const seen = stored ? cellsOnScreenOf(stored, changes) : [];
    const down = fitAxis(seen, 'y');
    if (!stored || down.explained < FEWEST_EXPLAINED) return [];
    const fits = [fitAxis(seen, 'x', down.tile), down];
    const explained = Math.min(...fits.map((fit) => fit.explained));
    const bonus = BONUS * (Number(isShown) + Number(fits[0].tile === down.tile));
    return explained < FEWEST_EXPLAINED ? [] : { stored, fits, explained, bonus };
  });
  const rivals = fitted
    .sort((a, b) => b.explained + b.bonus - (a.explained + a.bonus))
    .filter(({ explained }) => explained >= fitted[0].explained - 1)
    .slice(0, MOST_RIVALS)
    .map(({ stored, fits, bonus }) => {
      const placed = place(stored.grid(), fits, opening.screen);
      const table = trimmed({ ...placed, label, stored, twins: [] }, opening, bytes, read);
      return { table, score: likeness(table, opening.screen) + bonus };
    });
  const best = highest(rivals, ({ score }) => score);
  return best && best.score >= LEAST_LIKENESS ? best.table : undefined;
}

/**
 * Finds the table that the level is drawn from: a change to one of its bytes changes one place on
 * the screen. `only` and `given` are what the user has said of it.
 */
export function findTable(opening: StartUp, only?: Label, given: ReadOptions = {}) {
  const { symbols } = opening.game;
  const labels = symbols.owners.filter(
    ({ address, length }) =>
      length >= SHORTEST && length <= LONGEST && !symbols.lineAt(address)?.code,
  );
  const read = opening.bytesRead(Math.max(0, ...labels.map((each) => each.address + each.length)));
  const countRead = ({ address, length }: Label) =>
    read.subarray(address, address + length).reduce((sum, mark) => sum + mark, 0);
  const candidates = labels
    .map((label) => ({ label, count: countRead(label) }))
    .filter(({ count }) => count >= SHORTEST)
    .sort((a, b) => b.count - a.count)
    .slice(0, MOST_CANDIDATES)
    .map(({ label }) => label);
  for (const label of only ? [only] : candidates) {
    const table = readAsLevel(opening, label, read, given);
    if (!table) continue;
    const { byteLength: length } = table.stored;
    const textOf = (each: Label) => String(opening.bytesOf({ ...each, length }));
    const isTwin = (each: Label) =>
      each.address !== label.address && each.length >= length && textOf(each) === textOf(label);
    return { ...table, twins: labels.filter(isTwin) };
  }
  return undefined;
}
