// The ways in which bytes may hold rows of cells. Which way the rows lie on the screen comes later.
import { attempt, InputError } from '../../base/errors.ts';
import type { ReadOptions } from '../../formats/format.ts';
import { elementSize, mapBytes, type StoredBytes } from '../../formats/storage/bytes.ts';
import { suggestForms } from '../../formats/storage/suggest.ts';
import { type CellBits, PACKINGS, storageIn } from '../../level/storage.ts';
import { range } from '../counting.ts';
import type { Candidate } from './table-candidates.ts';

const CELL_SIZES: CellBits[] = [8, 16, 1, 2, 4];
const NARROWEST = 3;
const WIDEST = 256;
const LONGEST_PACKED = 4096;
const WIDEST_PACKED = 64;
const LONGEST_HEADER = 8;

export function mapped({ bytes, declared }: Candidate, form: ReadOptions): StoredBytes | undefined {
  const stored = attempt(() => mapBytes(bytes, form, declared));
  return stored instanceof InputError ? undefined : stored;
}

/** How many bytes and cells one unit of a row is: a cell, or an element that several share. */
export function unitOfRow({ declared }: Candidate, bits: CellBits) {
  const size = bits < 8 ? Math.min(4, declared.elementSize ?? 1) : elementSize(bits);
  return { size, cells: (8 * size) / bits };
}

/** Those of the forms that have the cell size that the user gave, with all else that they said. */
export function asGiven(forms: Iterable<ReadOptions>, given: ReadOptions): ReadOptions[] {
  const stated = { ...storageIn(given), ...(given.height && { height: given.height }) };
  return [...forms]
    .filter(({ bits }) => !bits || bits === (given.bits ?? bits))
    .map((form) => ({ ...form, ...stated }));
}

/** The forms that the bytes themselves suggest, such as a header that gives their size. */
export function evidentForms({ bytes, read, declared, rowPointers }: Candidate): ReadOptions[] {
  if (rowPointers || (declared.elementSize ?? 1) > 1) return [];
  const parts = new Map([0, read[0]].map((skip) => [skip, bytes.subarray(skip, read.at(-1)! + 1)]));
  return [[0, bytes] as const, ...parts].flatMap(([skip, values]) =>
    suggestForms({ values, elementBits: 8 }).map(({ options }) => ({ ...options, skip })),
  );
}

/** Where the first row may begin, in bytes: after a header, or after levels that are not read. */
function startsOf({ bytes, read }: Candidate, rowBytes: number): number[] {
  const [first, end] = [read[0], read.at(-1)! + 1];
  const isLater = first >= NARROWEST * rowBytes;
  const fills = (start: number) => [end, bytes.length].some((to) => (to - start) % rowBytes === 0);
  const afterHeader = new Set(
    [isLater ? first : 0, first].flatMap((from) =>
      range(LONGEST_HEADER + 1).map((more) => from + more),
    ),
  );
  const isHeader = (start: number) => fills(start) && start % rowBytes !== 0;
  return [isLater ? first - (first % rowBytes) : 0, ...[...afterHeader].filter(isHeader)];
}

/** Bare rows of every width and cell size. */
export function* plainForms(candidate: Candidate): Generator<ReadOptions> {
  const { bytes, declared, rowPointers } = candidate;
  const { rowStarts, elementSize: skipped = 1 } = declared;
  const starts = [...new Set(rowStarts), bytes.length].sort((a, b) => a - b);
  const gaps = starts.slice(1).map((start, at) => start - starts[at]);
  const longest = rowStarts ? Math.min(...gaps) : bytes.length / NARROWEST;
  for (const bits of CELL_SIZES) {
    const { size, cells } = unitOfRow(candidate, bits);
    // The widest first: what the game does not draw of a row is cut off later.
    const most = Math.min(WIDEST, Math.floor(longest / size));
    for (const units of rowStarts ? [most] : range(most + 1)) {
      const width = units * cells;
      if (width < NARROWEST) continue;
      const sizes = rowStarts
        ? [{ rowPointers, height: rowStarts.length }]
        : startsOf(candidate, units * size).map((start) => ({
            skip: start / skipped,
            height: Math.floor((bytes.length - start) / (units * size)),
          }));
      for (const rest of sizes as ReadOptions[]) {
        if (!Number.isInteger(rest.skip ?? 0) || rest.height! < NARROWEST) continue;
        yield { bits, width, ...rest };
        if (bits < 8) yield { bits, width, ...rest, lowBitsFirst: true };
      }
    }
  }
}

/** Runs of every kind in rows of every width, and rows behind pointers that end in a mark. */
export function* packedForms({
  bytes,
  read,
  declared,
  rowPointers,
}: Candidate): Generator<ReadOptions> {
  if (read.length > LONGEST_PACKED || (declared.elementSize ?? 1) > 1) return;
  const widths = range(WIDEST_PACKED + 1).slice(NARROWEST);
  const last = bytes[read.at(-1)!];
  if (rowPointers) {
    for (const packed of [undefined, ...PACKINGS]) {
      yield { rowPointers, packed, rowEnd: last };
      for (const width of packed ? widths : []) yield { rowPointers, packed, width };
    }
    return;
  }
  const used = bytes.subarray(0, read.at(-1)! + 1);
  for (const packed of PACKINGS) {
    for (const end of packed === 'tag' ? [undefined] : [undefined, last]) {
      const form = { skip: read[0], packed, end };
      const count = attempt(() => mapBytes(used, { ...form, width: 1 }).height);
      if (count instanceof InputError) continue;
      for (const width of widths.filter((each) => count >= NARROWEST * each))
        yield { ...form, width, height: Math.floor(count / width) };
    }
  }
}
