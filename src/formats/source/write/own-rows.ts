import { InputError } from '../../../base/errors.ts';
import type { Grid } from '../../../level/grid.ts';
import type { ReadOptions } from '../../format.ts';
import {
  groupRows,
  isSameRow,
  paintSharers,
  rowsNamed,
  SharedRowsError,
} from '../../storage/shared-rows.ts';
import type { ScannedFile } from '../scan.ts';
import { Addresses } from '../stored/pointers.ts';
import type { Part, StoredRows } from '../stored/stored-rows.ts';
import { errorAt } from '../syntax/source-text.ts';
import type { TextEdit } from './edits.ts';
import { Spacing } from './spacing.ts';
import { Speller } from './speller.ts';
import { textOfPart } from './table-text.ts';

interface Sharing {
  /** The cells to write. */
  grid: Grid;
  /** Those that give painted rows copies of their own. */
  edits: TextEdit[];
  notes: string[];
}

/** The rows of a group that are now alike, with those that were not painted first. */
function byContent(rows: number[], old: Grid, grid: Grid): number[][] {
  const alike: number[][] = [[]];
  for (const row of rows) {
    const same = isSameRow(grid, row, old)
      ? alike[0]
      : alike.slice(1).find(([other]) => isSameRow(grid, row, grid, other));
    if (!same?.push(row)) alike.push([row]);
  }
  return alike;
}

/** Settles what becomes of each painted row that other pointers share. */
export function settleSharedRows(
  scanned: ScannedFile,
  tableRows: StoredRows,
  grid: Grid,
  choice: ReadOptions['sharedRows'],
): Sharing {
  const { pointers = [], lists, rows } = tableRows.text;
  const old = tableRows.grid();
  const groups = groupRows(rows!.map(({ start }) => start));
  const addresses = new Addresses(scanned.tables);
  const users = addresses.otherUsers(lists!);
  const { source } = scanned;
  const sharing: Sharing = { grid, edits: [], notes: [] };
  const taken = new Set<string>();
  for (const group of groups) {
    const [unpainted, ...painted] = byContent(group, old, grid);
    const { table, name } = pointers[group[0]][0];
    const user = group.map((row) => users.get(pointers[row][0].table)).find(Boolean);
    // Where nothing needs the row as it was, the first that was painted takes it over.
    const leaving = unpainted.length > 0 || user ? painted : painted.slice(1);
    if (leaving.length === 0) continue;
    const others = group.filter((row) => !leaving[0].includes(row));
    const sharers = [others.length > 0 && rowsNamed(others), user?.label]
      .filter(Boolean)
      .join(' and ');
    if (!choice)
      throw new SharedRowsError(leaving[0][0], sharers, table.at.source.placeOf(table.at.start));
    if (choice === 'all') {
      sharing.notes.push(`${table.label} is shared, so the change is also in ${sharers}`);
      continue;
    }
    for (const copied of leaving) {
      const isFree = (label: string) =>
        !taken.has(label) && !table.symbols.find(label, Infinity) && !addresses.has(label, table);
      let number = 2;
      while (!isFree(`${name.text}_${number}`)) number++;
      const label = `${name.text}_${number}`;
      taken.add(label);
      const names = copied.flatMap((row) => pointers[row].map((pointer) => pointer.name));
      const away = [table.at, ...names].find((token) => token.source !== source);
      if (away)
        throw errorAt(
          away,
          `this is not in ${source.name}, so the row cannot be given its own copy`,
        );
      sharing.edits.push(
        copyOf(tableRows, tableRows.partAt(rows![copied[0]].start), label),
        ...names.map(({ start, end }) => ({ start, end, text: label })),
      );
      sharing.notes.push(`${rowsNamed(copied)} now has ${label}, a copy of ${table.label}`);
    }
  }
  if (choice === 'all') sharing.grid = tableRows.placed(() => paintSharers(old, grid, groups));
  return sharing;
}

/** Adds a part again under a new label. */
function copyOf(tableRows: StoredRows, part: Part, label: string): TextEdit {
  const text = textOfPart(tableRows, part);
  const { table, elements } = text;
  const { source } = elements;
  const spacing = new Spacing(text);
  const lineEndOf = ({ elements: own }: Part) =>
    source.lineEnd(Math.max(own.endOf(own.count - 1), own.lines.at(-1)!.at.start));
  const before = source.text.slice(source.lineStart(table.at.start), table.at.start);
  if (!spacing.isAssembly) {
    const last = elements.lengths.subarray(0, elements.count).findLastIndex(Boolean);
    const from = last < 0 ? table.at.end : elements.endOf(last);
    const close = /[\]})"'`](?:[^\r\n]*?;)?/.exec(source.text.slice(from));
    if (!close || /[;{=]/.test(before))
      throw new InputError(`${table.label} cannot be copied, since it is not declared by itself`);
    const end = from + close.index + close[0].length;
    const at = source.lineEnd(end);
    const copy = before + label + source.text.slice(table.at.end, end);
    return { start: at, end: at, text: source.newline + copy };
  }
  // The copy goes after the last row, so that it splits no rows that follow each other in memory.
  const at = Math.max(
    ...tableRows.text.parts.filter(({ tables }) => tables[0].at.source === source).map(lineEndOf),
  );
  const speller = new Speller(text, true);
  const items = Array.from(elements.values.subarray(0, elements.count), (value, index) =>
    speller.item(value, index),
  );
  const gap = source.text.slice(table.at.end, elements.lines[0].at.start);
  const opening = /^:*[ \t]+$/.test(gap) ? gap : `${/^:*/.exec(gap)![0]}${source.newline}    `;
  const data = `${spacing.directiveFor(elements.notationAt(0))} ${items.join(spacing.comma)}`;
  return { start: at, end: at, text: source.newline + before + label + opening + data };
}
