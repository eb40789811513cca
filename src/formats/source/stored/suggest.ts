import { attempt, InputError } from '../../../base/errors.ts';
import { PACKINGS } from '../../../level/storage.ts';
import type { ReadOptions } from '../../format.ts';
import { judge, suggestForms, type Suggestion } from '../../storage/suggest.ts';
import type { Elements } from '../elements.ts';
import { RaggedError } from '../rows.ts';
import { type SourceText } from '../syntax/source-text.ts';
import type { TableRows } from '../table-rows.ts';
import { elementsOf, type Table } from '../table.ts';
import { openPointed, openRagged } from './open-stored.ts';
import { Addresses } from './pointers.ts';
import { valuesOf } from './stored-rows.ts';

const SPACE = 0x20;
const MOST_TILE_CHARACTERS = 12;

/** Text that uses a few characters over and over. */
export function isDrawn({ values, count }: Elements): boolean {
  return new Set(values.subarray(0, count)).size <= Math.min(MOST_TILE_CHARACTERS, count / 3);
}

/** The forms that a table may be stored in, given what reading it as bare rows came to. */
export function suggestFor(
  table: Table,
  elements: Elements,
  bare: TableRows | InputError,
  withRuns = true,
): Suggestion[] {
  if (elements.error) return [];
  if (elements.notations.some(({ inString }) => inString)) {
    const isShort =
      bare instanceof RaggedError &&
      bare.evenShare < 0.8 &&
      isDrawn(elements) &&
      elements.values.subarray(0, elements.count).includes(SPACE);
    const options = { empty: SPACE };
    const grid = isShort && attempt(() => openRagged(table, elements.source, options).grid());
    return grid && !(grid instanceof InputError) ? [{ options, grid, score: 1 }] : [];
  }
  const hasRows = !(bare instanceof InputError) && bare.shape.height > 1;
  if (elements.hasRows || elements.count > 1 << 16 || (elements.groups.length > 0 && hasRows))
    return [];
  const values = valuesOf([{ elements, base: 0 }]);
  const elementBits = values.some((value) => value > 0xff) ? 16 : 8;
  const width = hasRows
    ? bare.shape.width
    : bare instanceof RaggedError && bare.evenShare > 0.5
      ? bare.size.width
      : undefined;
  return suggestForms({ values, elementBits }, width, withRuns);
}

/** With the tables that are nothing but its pointers or its rows. */
type PointedSuggestion = Suggestion & { parts: Table[] };

/** The form of the rows that these lists point to, if they are rows and not whole levels. */
function suggestRows(
  lists: Table[],
  addresses: Addresses,
  source: SourceText,
): PointedSuggestion[] {
  const rows = addresses.pointersIn(lists[0]);
  const areWhole = rows.every(({ offset }) => offset === 0);
  if (rows.length < 3 || (areWhole && rows.some(({ table }) => table.lines > 2))) return [];
  const first = elementsOf(rows[0].table, source);
  if (first.error || first.count === 0) return [];
  const marks = [{}, { rowEnd: valuesOf([{ elements: first, base: 0 }]).at(-1) }];
  const forms = [undefined, ...PACKINGS.filter((packed) => packed !== 'tag')].flatMap((packed) =>
    marks.map((mark): ReadOptions => ({ packed, ...mark })),
  );
  const found = forms.flatMap((form) => {
    const options = { rowPointers: lists.map(({ label }) => label), ...form };
    const suggestion = attempt(() => {
      const { mapping } = openPointed(lists, addresses, source, options);
      const isWhole = mapping.strips.every(
        ({ next }, row) => next === mapping.stored.rows![row].end,
      );
      // Unpacked rows of one length may all end in a wall, which is no mark.
      const isWall =
        !form.packed && form.rowEnd !== undefined && !mapping.isRagged && form.rowEnd < 0x80;
      return isWhole && !isWall ? judge(mapping, options) : undefined;
    });
    return suggestion instanceof InputError || !suggestion
      ? []
      : { ...suggestion, parts: [...lists, ...(areWhole ? rows.map(({ table }) => table) : [])] };
  });
  return found.sort((one, other) => other.score - one.score);
}

/** For each list of row pointers among the tables that are `unread`, by its first table, the forms of its rows. */
export function suggestPointed(
  unread: Table[],
  { tables, source }: { tables: Table[]; source: SourceText },
): Map<Table, PointedSuggestion[]> {
  const found = new Map<Table, PointedSuggestion[]>();
  if (unread.length === 0) return found;
  const addresses = new Addresses(tables);
  const lists = unread.filter((table) => addresses.startsWithAddress(table));
  const keys = lists.map((list) => {
    const pointers = attempt(() => addresses.pointersIn(list));
    return pointers instanceof InputError
      ? undefined
      : pointers.map(({ name, offset }) => `${name.text}+${offset}`).join();
  });
  lists.forEach((list, index) => {
    if (!keys[index] || keys.indexOf(keys[index]) !== index) return;
    const twin = keys.indexOf(keys[index], index + 1);
    const isBytes = (each: Table) =>
      addresses.pointersIn(each)[0].part ?? (/lo|hi/i.test(each.label) || undefined);
    const pair = twin >= 0 && isBytes(list) ? [list, lists[twin]] : [list];
    if (
      pair.length > 1 &&
      (addresses.pointersIn(list)[0].part === 'high' || /hi/i.test(list.label))
    )
      pair.reverse();
    const suggestions = suggestRows(pair, addresses, source);
    if (suggestions.length > 0) found.set(pair[0], suggestions);
  });
  return found;
}
