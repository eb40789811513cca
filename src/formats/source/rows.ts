import { InputError } from '../../base/errors.ts';
import { counted } from '../../base/words.ts';
import type { ReadOptions } from '../format.ts';
import type { Elements, Line } from './elements.ts';

/** A line, with how many of the table's cells it holds. */
export interface Row extends Omit<Line, 'first'> {
  length: number;
}

export function rowsOf({ lines, count }: Elements): Row[] {
  const rows = lines.map((line, index) => ({
    at: line.at,
    isRepeated: line.isRepeated,
    continues: line.continues,
    length: (lines[index + 1]?.first ?? count) - line.first,
  }));
  return rows.filter(({ length }) => length > 0);
}

export function withoutFirst(rows: Row[], skip: number): Row[] {
  if (skip === 0) return rows;
  return rows.flatMap((row) => {
    const skipped = Math.min(skip, row.length);
    skip -= skipped;
    return skipped === row.length ? [] : { ...row, length: row.length - skipped };
  });
}

/** A table whose rows differ in length. `suggested` would leave out a header or a trailer. */
export class RaggedError extends InputError {
  suggested?: ReadOptions;
  /** What the table most likely is. */
  size = { width: 0, height: 0 };
  /** The share of its rows that have the width in `size`. */
  evenShare = 0;
}

/**
 * The first row that breaks with `width`, looking at no more than `height` rows. Lines may add up
 * to a row if one of them is a repeat or they are one statement, and with `anyLines` in any case.
 */
function firstMisfit(
  rows: Row[],
  width: number,
  height: number,
  anyLines = false,
): Row | undefined {
  let filled = 0;
  let done = 0;
  let isOneStatement = true;
  let hasRepeat = false;
  let first = rows[0];
  for (const row of rows) {
    if (done >= height) return undefined;
    if (filled === 0) first = row;
    filled += row.length;
    isOneStatement = row === first || (isOneStatement && Boolean(row.continues));
    hasRepeat = Boolean(row.isRepeated) || (hasRepeat && row !== first);
    if (filled < width) continue;
    const isWhole =
      filled === width
        ? isOneStatement || hasRepeat || anyLines
        : row.isRepeated && filled % width === 0;
    if (!isWhole) return first;
    done += filled / width;
    filled = 0;
  }
  return filled > 0 && done < height ? first : undefined;
}

function commonest(lengths: number[]): number {
  const counts = new Map<number, number>();
  for (const length of lengths) counts.set(length, (counts.get(length) ?? 0) + 1);
  // Of two lengths that are as common, the longer is the row and the shorter a header or a slip.
  return [...counts].reduce((best, each) =>
    each[1] > best[1] || (each[1] === best[1] && each[0] > best[0]) ? each : best,
  )[0];
}

/** Long rows are often broken in the same places, such as 16, 16 and 8. */
function wrappedWidth(lengths: number[]): number | undefined {
  for (let period = 2; period <= 8 && period * 3 <= lengths.length; period++) {
    if (
      lengths.length % period > 0 ||
      lengths.some((length, index) => length !== lengths[index % period])
    )
      continue;
    return lengths.slice(0, period).reduce((sum, length) => sum + length);
  }
  return undefined;
}

export function raggedError(rows: Row[], width: number, skip = 0): RaggedError {
  const odd = firstMisfit(rows, width, Infinity) ?? rows[rows.length - 1];
  const [from, to] = [
    rows.findIndex(({ length }) => length === width),
    rows.findLastIndex(({ length }) => length === width),
  ];
  const regular = rows.slice(from, to + 1);
  const header = rows.slice(0, Math.max(0, from)).reduce((sum, { length }) => sum + length, skip);
  const isFramed = regular.length > 1 && regular.every(({ length }) => length === width);
  const suggested = {
    ...(header > skip && { skip: header }),
    ...(to < rows.length - 1 && { height: regular.length }),
  };
  const flags = Object.entries(suggested).map(([name, value]) => `--${name} ${value}`);
  const advice = isFramed
    ? `If it is no row, leave it out with ${flags.join(' ')}`
    : 'If lines are not rows here, give --width';
  const reason = `this row has ${counted(odd.length, 'element')}, but a row has ${width}. ${advice}`;
  const error = new RaggedError(reason, odd.at.source.placeOf(odd.at.start));
  error.size = { width, height: (isFramed ? regular : rows).length };
  error.evenShare = rows.filter(({ length }) => length === width).length / Math.max(3, rows.length);
  if (isFramed) error.suggested = suggested;
  return error;
}

export function checkRows(rows: Row[], width: number): void {
  const isRagged = rows.some(({ length, isRepeated }) =>
    isRepeated ? length % width > 0 : length !== width,
  );
  if (isRagged) throw raggedError(rows, width);
}

/** The elements in a row, by the layout of the lines. Undefined where there is only one line. */
export function widthOfRows(
  rows: Row[],
  hints: number[],
  hasRows: boolean,
  { height = Infinity, skip }: ReadOptions,
): number | undefined {
  if (hasRows && !rows[0].isRepeated && rows.length === 1) return rows[0].length;
  const fits = (width: number) => width > 0 && !firstMisfit(rows, width, height);
  if (rows.length === 1) return rows[0].isRepeated ? hints.find(fits) : undefined;
  const plain = rows
    .slice(0, height)
    .filter(({ isRepeated }) => !isRepeated)
    .map(({ length }) => length);
  const lengths = rows.map(({ length }) => length);
  const shortest = lengths.reduce((least, length) => Math.min(least, length));
  const usual = plain.length > 0 ? commonest(plain) : shortest;
  if (plain.length === Math.min(height, rows.length) && fits(usual)) return usual;
  // A wall along the top is a whole row, even where the rest are typed in pieces.
  const [top, bottom] = [lengths[0], lengths[lengths.length - 1]];
  const candidates = [
    ...(plain.length > 0 || top >= 3 * shortest ? [top] : []),
    usual,
    shortest,
    ...hints,
    top,
  ];
  const found = candidates.find(
    (width) => width > 1 && (plain.length < rows.length || width === bottom) && fits(width),
  );
  if (found) return found;
  if (!hasRows && top > 1 && top === bottom && !firstMisfit(rows, top, height, true)) return top;
  if (plain.length === 0) return undefined;
  const wrapped = hasRows ? undefined : wrappedWidth(lengths);
  if (wrapped) return wrapped;
  // Generated tables put a round number of items on a line, whatever a row is.
  const total = lengths.reduce((sum, length) => sum + length);
  if (
    !hasRows &&
    (total === 1000 || total === 200) &&
    lengths.slice(0, -1).every((length) => length === usual)
  )
    return undefined;
  throw raggedError(rows, usual, skip);
}
