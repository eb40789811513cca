import { attempt, InputError } from '../../../base/errors.ts';
import { type Elements, SAMPLE_ALLOWANCE } from '../elements.ts';
import { operandsIn } from '../items.ts';
import { errorAt, NoTableError, readable } from '../syntax/source-text.ts';
import type { SourceSymbols } from '../syntax/symbols.ts';
import { checkBrackets, closingIndex, excerpt, type Token } from '../syntax/tokens.ts';
import { elementsOf, type Table } from '../table.ts';
import type { Code } from './code.ts';
import { readList } from './data.ts';
import { parseValue } from './parse-value.ts';
import { isSequence, rankOf, spansLines, type Value } from './values.ts';

/** What a value is given to. */
export interface Assignee extends Pick<Table, 'label' | 'sizes' | 'type' | 'isInput'> {
  name: Token;
  isStdArray?: boolean;
  /** It is as long as its items make it, as a vector is. */
  isGrowable?: boolean;
}

/** Enough for a table to be listed even if it cannot be read. */
const MANY_ITEMS = 16;
/** A map is drawn with a few characters over and over, and a message is not. */
const MAX_TILE_CHARACTERS = 16;

function itemsIn(value: Value): number {
  if (value.kind === 'list') return value.items.reduce((sum, item) => sum + itemsIn(item), 0);
  if (value.kind === 'joined') return value.parts.reduce((sum, part) => sum + itemsIn(part), 0);
  if (value.kind === 'repeated') return MANY_ITEMS;
  if (value.kind === 'computed') return itemsIn(value.part);
  if (value.kind === 'commaList') return Math.max(3, value.tokens[0].text.length >> 2);
  if (value.kind === 'string') return spansLines(value) ? 4 : 2;
  return Number(value.kind === 'scalar' && value.tokens.length <= 2);
}

/** Whether a list that is not regular is a table with an error in it, or a record that may hold one. */
function isBrokenTable(value: Value, isC: boolean): boolean {
  if (value.kind !== 'list') return false;
  const rows = value.items.filter((item) => item.kind === 'list');
  const holdsTable = (item: Value): boolean =>
    (item.kind === 'other' && item.tokens.length > 24) ||
    (rankOf(item, isC) ?? 0) > 1 ||
    (item.kind === 'list' &&
      item.items.some(
        (inner) => inner.kind === 'list' || inner.kind === 'string' || holdsTable(inner),
      ));
  return rows.length > 1 && rows.length * 2 > value.items.length && !value.items.some(holdsTable);
}

/** The tables that the value from `start` to `end` is, with one for each layer of a 3D array. */
export function tablesIn(
  code: Code,
  start: number,
  end: number,
  target: Assignee,
  symbols: SourceSymbols,
  tokens = code.slice(start, end),
): Table[] {
  const { firstTime } = code;
  const time = firstTime + start;
  const isC = code.family === 'c';
  const directives = code.directivesIn(start, end);
  const base = {
    sizes: target.sizes,
    type: target.type,
    isInput: target.isInput,
    label: readable(target.label),
    at: target.name,
    valueAt: tokens[0],
    symbols,
    time,
    lines: tokens.at(-1)!.line - tokens[0].line + 1,
    fixedBecause: directives.length > 0 ? 'it has a directive in it' : undefined,
  };
  const unreadable = (error: Error): Table[] => [
    {
      ...base,
      items: '[{'.includes(tokens[0].text) ? tokens.length : 0,
      fill: () => {
        throw error;
      },
    },
  ];
  const missing = directives.length > 0 && tokens.find(({ text }) => text === '#include');
  if (missing) return unreadable(errorAt(missing, 'this file is not found; -I says where it is'));
  const doubt = directives.find((each) => each.doubt !== code.doubtAt(start));
  if (doubt) return unreadable((doubt.doubt ?? code.doubtAt(start))!.error);
  if (
    symbols.changedBetween(time, firstTime + end - 1) &&
    directives.some(({ at }) => /^#\s*undef/.test(at.source.text.slice(at.start, at.start + 20)))
  ) {
    return unreadable(errorAt(directives[0].at, 'a macro is redefined within this table'));
  }
  // Macros may be defined within the table, so it is read as they stand at its end.
  if (directives.length > 0) base.time = firstTime + end - 1;
  if ('[{'.includes(tokens[0].text) && closingIndex(tokens, 0) < 0)
    return unreadable(errorAt(tokens[0], 'this bracket is never closed'));
  let value = attempt(() => {
    checkBrackets(tokens);
    return parseValue(tokens, symbols, base.time);
  });
  if (value instanceof InputError) return unreadable(value);
  if (value.kind === 'scalar' || value.isReference) return [];
  if (value.kind === 'computed' && mayBeRows(value.part, isC)) {
    const { part, by } = value;
    const label = `${target.label}.literal`;
    const written = tablesIn(
      code,
      start,
      end,
      { name: target.name, label, isInput: true },
      symbols,
      part.tokens,
    );
    const reason = `${base.label} is computed by the program, with ${excerpt(by.text)}; --label ${readable(label)} takes what is written, as it stands`;
    const [refused] = unreadable(errorAt(by, reason));
    // The two are listed together or not at all, so that neither is taken for the only table.
    const isListed = written.some((table) => !table.isUnlisted && looksLikeLevel(table));
    for (const table of written) table.isUnlisted ||= !isListed;
    return [{ ...refused, items: MANY_ITEMS, isUnlisted: !isListed, isInput: false }, ...written];
  }
  if (target.isStdArray) value = withoutDoubleBraces(value);

  const tableOf = (part: Value, more: Partial<Table> = {}): Table => {
    const fill = (elements: Elements) => readList(table, part, elements);
    const operands = (onlyFirst?: boolean) => {
      if (part.kind !== 'list') throw errorAt(part.tokens[0], 'this is not a plain list of values');
      return operandsIn(part.tokens.slice(1, -1), symbols, base.time, onlyFirst);
    };
    const table: Table = { items: itemsIn(part), fill, operands, ...base, ...more };
    if (isC && part.kind === 'list' && !table.sizes?.length && !target.isGrowable)
      table.whyNotResizable ??= 'its size is declared in a struct or a typedef';
    if (part.shape?.effects.some(({ kind }) => kind === 'reshape'))
      table.whyNotResizable ??= 'its size is given to reshape';
    return table;
  };
  const rank = rankOf(value, isC);
  if (rank === undefined) {
    const isTable =
      isBrokenTable(value, isC) || (value.kind === 'list' && (target.sizes?.length ?? 0) > 1);
    return isTable
      ? [tableOf(value)]
      : start > 0 && code.tokens[start - 1].text === '='
        ? [tableOf(value, { isUnlisted: true, isRecord: true })]
        : [];
  }
  const layers = (part: Value, partRank: number, label: string, sizes?: Token[][]): Table[] => {
    if (part.kind !== 'list' || (partRank < 3 && !(partRank === 2 && part.items.some(spansLines))))
      return [];
    return part.items.flatMap((written, index) => {
      const effects = [written, part].flatMap(({ shape }) => shape?.effects ?? []);
      const item = part.shape ? { ...written, shape: { ...part.shape, effects } } : written;
      const more = { label: `${label}[${index}]`, at: item.tokens[0], sizes: sizes?.slice(1) };
      const inner = layers(item, partRank - 1, more.label, more.sizes);
      const fixedBecause = more.sizes?.some((size) => size.length > 0)
        ? `its size is that of every layer of ${base.label}`
        : undefined;
      return inner.length > 0
        ? inner
        : tableOf(item, { ...more, whyNotResizable: fixedBecause, isUnlisted: item.isReference });
    });
  };
  const parts = layers(value, rank, base.label, target.sizes);
  if (parts.length === 0) return [tableOf(value)];
  if (parts.every(({ isUnlisted }) => isUnlisted))
    return unreadable(
      new NoTableError(
        `${base.label} lists other tables`,
        target.name.source.placeOf(target.name.start),
      ),
    ).map((table) => ({ ...table, operands: tableOf(value).operands }));
  return [tableOf(value, { isUnlisted: true, whyNotResizable: 'it has layers' }), ...parts];
}

/** A std::array is a struct around an array, so each level of it may have two pairs of braces. */
function withoutDoubleBraces(value: Value): Value {
  if (value.kind !== 'list') return value;
  const [only] = value.items;
  const list = value.items.length === 1 && only.kind === 'list' ? only : value;
  return { ...list, items: list.items.map(withoutDoubleBraces) };
}

/** Whether what the program starts from could be a table at all. */
function mayBeRows(value: Value, isC: boolean): boolean {
  if (value.isReference || !isSequence(value)) return false;
  return value.tokens[0].kind === 'string' && value.kind !== 'repeated'
    ? spansLines(value)
    : value.kind === 'list' || rankOf(value, isC) !== undefined;
}

/** Most calls are given a message or a few options, which are not worth listing. */
function looksLikeLevel(table: Table): boolean {
  const { error, count, values, notations, lines } = elementsOf(
    table,
    table.at.source,
    SAMPLE_ALLOWANCE,
  );
  if (error || count < 4) return false;
  if (!notations.some(({ inString }) => inString)) return lines.length > 1 || count >= 16;
  const cells = values.subarray(0, count);
  const ends = lines.length > 1 ? lines.map(({ first }) => first) : [];
  if (lines.length === 1) cells.forEach((value, index) => value === 10 && ends.push(index + 1));
  const lengths = new Set(ends.slice(1).map((end, index) => end - ends[index]));
  const isDrawn = new Set(cells).size <= Math.min(MAX_TILE_CHARACTERS, count / 2);
  return isDrawn || (ends.length > 3 && lengths.size === 1);
}
