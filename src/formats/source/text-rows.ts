import type { Elements } from './elements.ts';
import { type Row, rowsOf } from './rows.ts';

interface TextRow extends Row {
  first: number;
  /** With what ends it. */
  fullLength: number;
}

const [NEWLINE, RETURN, DOLLAR] = [10, 13, 0x24];

/**
 * In a table of strings or characters, the newline after a row and the 0 at the end are not cells.
 * Gives the rows without them and the index of each cell's element, or undefined if there are none.
 */
export function textRows(
  elements: Elements,
  width?: number,
): { rows: TextRow[]; indexes: Int32Array } | undefined {
  const { values, notations, notationIds, count } = elements;
  if (!notations.some(({ quoting }) => quoting)) return undefined;
  const isEnding = (index: number) =>
    (values[index] === 0 || values[index] === NEWLINE || values[index] === RETURN) &&
    !notations[notationIds[index]].encode;
  let [characters, numbers, newlines] = [0, 0, 0];
  for (let index = 0; index < count; index++) {
    if (isEnding(index)) newlines += Number(values[index] === NEWLINE);
    else if (notations[notationIds[index]].quoting) characters++;
    else numbers++;
  }
  if (
    characters <= numbers ||
    (characters + numbers === count && !values.subarray(0, count).includes(DOLLAR))
  )
    return undefined;

  const trimmed = (row: Row, first: number, end: number): TextRow => {
    let last = end;
    // DOS prints up to a $, which follows the newline.
    const isDosEnd = () =>
      values[last - 1] === DOLLAR &&
      last === end &&
      (last - 1 === first ? end === count : isEnding(last - 2));
    while (last > first && (isEnding(last - 1) || isDosEnd())) last--;
    const { at, isRepeated, continues } = row;
    return { at, isRepeated, continues, first, length: last - first, fullLength: end - first };
  };
  let next = 0;
  const lines = rowsOf(elements).map((row) => trimmed(row, next, (next += row.length)));
  const choices =
    newlines > 0 && !elements.hasRows ? [atNewlines(elements, lines, trimmed), lines] : [lines];
  const settled = choices.map((rows) => settle(rows, elements, width));
  const rows =
    settled.find(
      (choice) => choice.length > 1 && choice.every(({ length }) => length === choice[0].length),
    ) ?? settled[0];
  const cells = rows.reduce((sum, { length }) => sum + length, 0);
  if (cells === count || cells === 0) return undefined;
  const indexes = new Int32Array(cells);
  let cell = 0;
  for (const { first, length } of rows)
    for (let index = first; index < first + length; index++) indexes[cell++] = index;
  return { rows, indexes };
}

function atNewlines(
  { values, starts, source }: Elements,
  lines: TextRow[],
  trimmed: (row: Row, first: number, end: number) => TextRow,
): TextRow[] {
  const rows: TextRow[] = [];
  let [start, at] = [0, lines[0].at];
  for (const line of lines) {
    const end = line.first + line.fullLength;
    if (start === line.first) at = line.at;
    for (let index = line.first; index < end; index++) {
      const endsTable = index === end - 1 && line === lines.at(-1);
      if (values[index] !== NEWLINE && !endsTable) continue;
      // What else ends the line goes with its newline.
      if (index >= line.first + line.length) index = end - 1;
      else if (values[index + 1] === RETURN) index++;
      rows.push(trimmed({ at, length: 0 }, start, index + 1));
      start = index + 1;
      at = starts[start] > 0 ? { source, start: starts[start] } : line.at;
    }
  }
  return rows;
}

/** Drops blank rows at either end, and decides how much of each row's ending is cells after all. */
function settle(
  all: TextRow[],
  { values, notationIds, notations, count }: Elements,
  width?: number,
): TextRow[] {
  const isBlank = ({ first, length }: TextRow) =>
    length === 0 ||
    (length < all[1]?.length &&
      values.subarray(first, first + length).every((value) => value === 0x20 || value === 9));
  const isFilled = (row: TextRow) =>
    row.fullLength > 2 && row.length === 0 && values[row.first] === 0;
  const isRow = (row: TextRow) => !isBlank(row) || isFilled(row);
  const rows = all.slice(Math.max(0, all.findIndex(isRow)), all.findLastIndex(isRow) + 1);
  if (rows.length === 0) return all;
  const longest = rows.reduce((most, { length }) => Math.max(most, length), 0);
  const room = rows.reduce((least, { fullLength }) => Math.min(least, fullLength), Infinity);
  const isEven = rows.every(
    ({ fullLength }, index) =>
      fullLength === room || (index === rows.length - 1 && fullLength === room + 1),
  );
  const kept = width !== undefined && width >= longest && width <= room ? width : longest;
  // A "$" that makes the last row one too long ends a DOS string too.
  const last = rows[rows.length - 1];
  const end = last.first + last.length - 1;
  const endsDos =
    rows.length > 1 &&
    rows.every((row) => row === last || row.length === last.length - 1) &&
    values[end] === DOLLAR &&
    (!notations[notationIds[end]].inString ||
      (end === count - 1 && /^(?:db|byte)$/i.test(notations[notationIds[end]].directive ?? '')));
  if (endsDos) return rows.with(-1, { ...last, length: last.length - 1 });
  if (kept <= room && isEven) return rows.map((row) => ({ ...row, length: kept }));
  return rows;
}
