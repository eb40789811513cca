import type { InputError } from '../../../base/errors.ts';
import { Elements, SAMPLE_ALLOWANCE } from '../elements.ts';
import { argumentsOf } from '../items.ts';
import { rowsOf } from '../rows.ts';
import { NoTableError } from '../syntax/source-text.ts';
import { readInto, type Table } from '../table.ts';
import { type DataOrError, operandsOf, readData } from './data.ts';

/** The data from one label to the next. */
export interface LabelledData {
  table: Table;
  statements: DataOrError[];
  isLocal?: boolean;
  /** Set if something that is no data stands between the last label's data and this. */
  gapBefore?: () => InputError;
}

const MAX_ALIASES = 8;

const holdsData = ({ statements }: LabelledData) => statements.length > 0;

const hasString = (statement: DataOrError) =>
  typeof statement === 'object' && statement.operands.some(({ kind }) => kind === 'string');

/** Whether data that cannot be read may be rows of `first`. One or two items are a length or an address. */
function mayBeRows({ table, statements }: LabelledData, error: InputError, first: LabelledData) {
  if (table.items > 2 || statements.some((each) => typeof each === 'function')) return true;
  if (error instanceof NoTableError) return false;
  const isList = (each: DataOrError) =>
    typeof each === 'object' && argumentsOf(each.operands).length > 2;
  return (
    statements.some(isList) || (statements.some(hasString) && first.statements.some(hasString))
  );
}

/**
 * How many of `parts` make one table. A local label often marks a row, and as often a field after
 * the rows, such as their length. The table ends with the last whole row like its first ones.
 */
function partsInTable(parts: LabelledData[]): number {
  let recycled: Elements | undefined;
  const measured = parts.map((part) => {
    const { table } = part;
    const elements = (recycled = readInto(
      new Elements(table.at.source, SAMPLE_ALLOWANCE, recycled),
      table,
    ));
    const { error, notations, count } = elements;
    const isUnreadable = error !== undefined && mayBeRows(part, error, parts[0]);
    return { isUnreadable, size: notations.at(-1)?.size, rows: rowsOf(elements), count };
  });
  if (measured[0].isUnreadable) return parts.length;
  if (measured[0].count < 2) return 1;
  const [{ size, rows }] = measured;
  const plain = rows.filter(({ isRepeated }) => !isRepeated);
  const width = plain.reduce((most, { length }) => Math.max(most, length), 0) || rows[0].length;
  let [extent, pieces] = [1, 0];
  measured.forEach((each, index) => {
    let hasRow = each.isUnreadable;
    for (const { length, isRepeated } of each.size === size ? each.rows : []) {
      const isWhole =
        length === width ||
        (isRepeated && length % width === 0) ||
        (plain.length === 0 && length > 1 && width % length === 0);
      // A label may also stand between the pieces of a row.
      pieces = isWhole ? width : pieces + length;
      hasRow ||= pieces === width;
      if (pieces === width) pieces = 0;
    }
    if (hasRow) extent = index + 1;
  });
  return extent;
}

function placeOf({ label, at }: Table): string {
  return `${label} on line ${at.source.placeOf(at.start).line}`;
}

/** The table under a label, which runs on through the local labels that follow it. */
function outerTable(outer: LabelledData, parts: LabelledData[]): Table {
  const { label, at, symbols } = outer.table;
  const kept = parts.slice(0, parts.length > 1 ? partsInTable(parts) : 1);
  const [first, rest] = [kept[0].table, parts[kept.length]?.table];
  const statements = kept.flatMap(({ gapBefore, statements: own }, index) =>
    gapBefore && index > 0 ? [gapBefore, ...own] : own,
  );
  const sum = (key: 'items' | 'lines') => kept.reduce((all, { table }) => all + table[key], 0);
  const table: Table =
    kept.length === 1 && first === outer.table
      ? first
      : {
          ...first,
          label,
          at,
          items: sum('items'),
          lines: sum('lines'),
          next: kept.at(-1)!.table.next,
          whyNotResizable:
            kept.length > 1 ? 'it has a label between its rows' : first.whyNotResizable,
          operands: (onlyFirst) => operandsOf(statements, symbols, onlyFirst),
          fill: (elements) => readData(table, statements, elements),
        };
  // Blocks of one height may be a level each, or a level and its copy.
  const isBlocks =
    kept.length > 1 && kept.every(({ table: { lines } }) => lines > 2 && lines === first.lines);
  for (const part of kept) part.table.isUnlisted = part.table !== table && !isBlocks;
  if (isBlocks)
    table.note = `${label} runs on through ${placeOf(kept[1].table)}; --height ${first.lines} ends it there`;
  else if (rest && table.lines > 1)
    table.note = `${label} ends at ${placeOf(rest)}, since what follows is not like its rows`;
  return table;
}

/** A table for each of the labels that follow each other in memory. */
export function tablesOfChain(chain: LabelledData[]): Table[] {
  const filled = chain.filter(holdsData);
  filled.forEach(({ table }, index) => {
    const next = filled[index + 1];
    table.next = next?.gapBefore ? undefined : next?.table;
  });
  const firstOuter = chain.findIndex(({ isLocal }) => !isLocal);
  return chain.flatMap((labelled, index) => {
    const { table, isLocal } = labelled;
    let end = index + 1;
    while (!isLocal && chain[end]?.isLocal) end++;
    const parts = chain.slice(index, end).filter(holdsData);
    if (parts.length === 0) {
      // In `maze_end:` then `palette:`, both name the data that follows, and only the last is listed.
      const next = chain.slice(index, index + 1 + MAX_ALIASES).find(holdsData);
      const isAlias = next && next.gapBefore === labelled.gapBefore;
      return isAlias ? { ...next.table, label: table.label, at: table.at, isUnlisted: true } : [];
    }
    if (!isLocal) return outerTable(labelled, parts);
    // Among code, nothing shows which of several local labels start a table.
    const next = chain[index + 1];
    const isAmongCode = firstOuter < 0 || index < firstOuter;
    if (
      isAmongCode &&
      next?.isLocal &&
      table.next === next.table &&
      partsInTable([labelled, next]) > 1
    )
      table.note = `${table.label} ends at ${placeOf(next.table)}; --height takes in the rows that follow`;
    return table;
  });
}
