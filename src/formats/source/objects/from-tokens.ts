import { attempt, InputError } from '../../../base/errors.ts';
import { counted } from '../../../base/words.ts';
import { IGNORED } from '../../../level/object-fields.ts';
import { findTable } from '../find-table.ts';
import type { ScannedFile } from '../scan.ts';
import { splitCommaLists, tokenize } from '../syntax/lexer.ts';
import { errorAt } from '../syntax/source-text.ts';
import {
  bracketStep,
  closingIndex,
  excerpt,
  spanOf,
  splitAt,
  textOf,
  type Token,
} from '../syntax/tokens.ts';
import type { Table } from '../table.ts';
import { holds, type Item, type NumberSlot, type WrittenList } from './written-list.ts';

/** The names of a file stand as they do at its end. */
const AT_THE_END = Number.MAX_SAFE_INTEGER;

const tokensOf = ({ source, symbols }: ScannedFile, start?: number) =>
  splitCommaLists(tokenize(source, symbols.dialects[0], { start }));

export function slotOf(
  { symbols, source }: ScannedFile,
  tokens: Token[],
  time = AT_THE_END,
): NumberSlot {
  const value = symbols.value(tokens, time);
  return {
    value,
    size: 0,
    ...(tokens[0].source === source ? spanOf(tokens) : { start: 0, end: 0 }),
  };
}

/** What stands between the brackets of `{...}`, `[...]` or `Point(...)`. */
function partsOf(tokens: Token[]): Token[][] | undefined {
  const open = tokens.findIndex((token) => bracketStep(token) > 0);
  const isCall = tokens.slice(0, open).every(({ kind, text }) => kind === 'word' || text === '.');
  if (open < 0 || !isCall || closingIndex(tokens, open) !== tokens.length - 1) return undefined;
  return splitAt(tokens.slice(open + 1, -1)).filter((part) => part.length > 0);
}

/** `.x = 1`, `x: 1`, `"x": 1` or `x=1` as its key and its value. */
function keyed(part: Token[]): { key?: string; value: Token[] } {
  const sign = part.slice(0, 3).findIndex(({ text }) => text === ':' || text === '=');
  if (sign < 1 || sign === part.length - 1) return { value: part };
  return { key: textOf(part.slice(0, sign)).replace(/\W/g, ''), value: part.slice(sign + 1) };
}

/** The records of a table as they are written, each as its keys and values. A lone one is a list of one. */
export function keyedRecords(scanned: ScannedFile, table: Table) {
  if (table.symbols.dialects[0].family === 'assembly' || table.at.source !== scanned.source)
    return undefined;
  const rest = tokensOf(scanned, (table.valueAt ?? table.at).start).filter(
    ({ kind }) => kind !== 'newline',
  );
  const from = table.valueAt ? 0 : rest.findIndex(({ text }) => text === '=') + 1;
  const open = rest.findIndex((token, index) => index >= from && bracketStep(token) > 0);
  const close = open < 0 ? -1 : closingIndex(rest, open);
  if (close < 0) return undefined;
  const [whole, next] = [rest.slice(from, close + 1), rest[close + 1]];
  const parts = partsOf(whole);
  if (!parts || whole.some(({ text }) => text.startsWith('#'))) return undefined;
  const isList = parts.every((part) => partsOf(part));
  // What is passed to a call, or has something done to it, is not what the game holds.
  const endsThere =
    !next ||
    /^(?:[;,}]|as)$/.test(next.text) ||
    (next.kind === 'word' && next.line > rest[close].line);
  if (!endsThere || (isList && open > from)) return undefined;
  const records = (isList ? parts : [whole]).map((tokens) => ({
    tokens,
    fields: partsOf(tokens)!.map(keyed),
  }));
  return { isList, records };
}

/** Records that are no plain table: with keys, made by a call, or with text among their numbers. */
export function writtenAsRecords(
  scanned: ScannedFile,
  table: Table,
  names: string[],
  end?: number,
): WrittenList | undefined {
  const { records, isList } = keyedRecords(scanned, table) ?? {};
  if (!records) return undefined;
  const { label, time, whyNotResizable: fixedBecause } = table;
  const items = records.map(({ tokens, fields }): Item => {
    // The first record gives the order, whichever order the others have their keys in.
    const own = records[0].fields.map(({ key }, index) =>
      key ? fields.find((each) => each.key === key) : fields[index],
    );
    if (fields.length !== names.length || own.length !== names.length || own.includes(undefined)) {
      throw errorAt(
        tokens[0],
        `${label} is not records of the same ${counted(names.length, 'field')}: this one has ${fields.length}`,
      );
    }
    const slots = own.map((field, index) =>
      names[index] === IGNORED
        ? { value: 0, size: 0, ...spanOf(field!.value) }
        : slotOf(scanned, field!.value, time),
    );
    return { slots, ...spanOf(tokens) };
  });
  const ending = end === undefined ? -1 : items.findIndex(({ slots }) => holds(slots[0], end));
  return {
    label,
    source: scanned.source,
    header: [],
    items: ending < 0 ? items : items.slice(0, ending),
    last: items[ending],
    table,
    declared: { each: 1, used: items.length },
    whyNotResizable: isList ? fixedBecause : 'it is one record, and no list',
  };
}

/** `hero = Point(4, 8)` is no table, but it is a record. */
function madeByCall({ symbols }: ScannedFile, label: string): Table | undefined {
  const { name, body, time } = symbols.find(label, AT_THE_END) ?? {};
  if (!name || !body || !partsOf(splitCommaLists(body))) return undefined;
  const fill = () => {
    throw errorAt(name, `${label} is not a list of records`);
  };
  return { label, at: name, valueAt: body[0], symbols, time: time!, items: 0, lines: 1, fill };
}

export function tableCalled(scanned: ScannedFile, label: string): Table {
  const isTable = scanned.tables.some((table) => table.label === label);
  return (!isTable && madeByCall(scanned, label)) || findTable(scanned, label);
}

/** Each `name = number` in the file, and whether it stands outside all brackets. */
function assignmentsTo(scanned: ScannedFile, name: string) {
  const tokens = tokensOf(scanned);
  const found: { slot: NumberSlot; isOuter: boolean }[] = [];
  let depth = 0;
  tokens.forEach((token, index) => {
    depth += bracketStep(token);
    if (token.text !== '=') return;
    let [from, target] = [index, ''];
    while (from > 0 && target.length < name.length) target = tokens[--from].text + target;
    if (target !== name || ['.', '>'].includes(tokens[from - 1]?.text)) return;
    const near = tokens.slice(index + 1, index + 64);
    const length = near.findIndex(({ kind, text }) => kind === 'newline' || ';,'.includes(text));
    const value = length < 0 ? near : near.slice(0, length);
    const slot = value.length > 0 && attempt(() => slotOf(scanned, value));
    if (slot && !(slot instanceof InputError)) found.push({ slot, isOuter: depth === 0 });
  });
  return found;
}

/** The number that a constant is defined as, or that a variable is first given. */
export function slotNamed(scanned: ScannedFile, name: string): NumberSlot | undefined {
  const { symbols, source } = scanned;
  const definition = symbols.find(name, AT_THE_END);
  if (
    definition &&
    definition.kind !== 'address' &&
    definition.body.length > 0 &&
    !definition.plus
  ) {
    const { name: at, body, time, kind } = symbols.definitionOf(definition.name, AT_THE_END);
    if (at.source !== source)
      throw errorAt(at, `${name} is set here, not in ${source.name}: link this file`);
    return slotOf(scanned, splitCommaLists(body), kind === 'text' ? AT_THE_END : time);
  }
  if (symbols.dialects[0].family === 'assembly') return undefined;
  const [variable, nth] = name.split('#');
  const all = assignmentsTo(scanned, variable);
  if (nth !== undefined) return all[Number(nth) - 1]?.slot;
  const found = all.some(({ isOuter }) => isOuter) ? all.filter(({ isOuter }) => isOuter) : all;
  if (found.length < 2) return found[0]?.slot;
  const lines = all.slice(0, 6).map(({ slot }) => source.placeOf(slot.start).line);
  throw errorAt(
    { source, start: found[0].slot.start },
    `${excerpt(name)} is set in more than one place (lines ${lines.join(', ')}): ${name}#1 is the first`,
  );
}
