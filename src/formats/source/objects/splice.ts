import { attempt, InputError } from '../../../base/errors.ts';
import { Elements } from '../elements.ts';
import { factorsOf } from '../syntax/products.ts';
import { errorAt, type SourceText, type TextSpan } from '../syntax/source-text.ts';
import { growSize } from '../write/declared-size.ts';
import type { TextEdit } from '../write/edits.ts';
import type { Item, WrittenList } from './written-list.ts';

/** What may follow an item on a line of its own: a comma, and a comment that ends on that line. */
const AFTER = /^[ \t]*(,?)[ \t]*(?:(?:;|\/\/|#).*|\/\*(?:(?!\*\/).)*\*\/[ \t]*)?$/;

/** The lines that hold the item and nothing else, with their last line break. */
function linesOf({ source }: WrittenList, item: Item): TextSpan | undefined {
  const [start, end] = [source.lineStart(item.start), source.lineEnd(item.end)];
  const before = source.text.slice(start, item.start).trim();
  const after = AFTER.exec(source.text.slice(item.end, end));
  if (!after || (before !== '' && before !== item.directive)) return undefined;
  const lineBreak = /^(?:\r\n?|\n)?/.exec(source.text.slice(end, end + 2))![0];
  return { start, end: end + lineBreak.length };
}

function indentAt(source: SourceText, offset: number): string {
  return source.text.slice(source.lineStart(offset), offset).replace(/[^\t]/g, ' ');
}

function checkResizable(written: WrittenList, items: (Item | undefined)[]): void {
  const { label, table, source, whyNotResizable: fixedBecause } = written;
  const isUnwritten = items.some((item) => item?.end === 0);
  const because = fixedBecause ?? (isUnwritten && 'a repeat or a string stands for some of it');
  if (!because) return;
  const at = table?.at ?? { source, start: written.items[0].start };
  throw errorAt(at, `no object can be added to ${label} or deleted from it: ${because}`);
}

/** What stands between two items, so that new ones are set as the old are. */
function separatorAfter(written: WrittenList, item: Item): string {
  const { source, items, table } = written;
  const isAssembly = table!.symbols.dialects[0].family === 'assembly';
  const others = [...items, written.last].filter((other) => other && other !== item);
  const line = source.lineStart(item.start);
  const isAlone = !others.some((other) => source.lineStart(other!.start) === line);
  if (!isAssembly) {
    return isAlone && others.length > 0
      ? `,${source.newline}${indentAt(source, item.start)}`
      : ', ';
  }
  if (!isAlone && item.directive) return ', ';
  const { directive = '' } = item;
  const own = line + source.text.slice(line, item.start).lastIndexOf(directive);
  return source.newline + (indentAt(source, own) || '    ') + source.text.slice(own, item.start);
}

/** Puts `count` new items before the one at `index`. They are copies, to be given their values next. */
export function insertItems(
  written: WrittenList,
  index: number,
  count: number,
  length: number,
): TextEdit[] {
  const { source, items, last, table, label } = written;
  const previous = items[index - 1];
  const beside = previous ?? items[index] ?? last;
  checkResizable(written, [beside]);
  if (!beside) throw errorAt(table!.at, `${label} is empty: write its first object in the source`);
  const isMark = beside === last;
  const isBracketed = beside.start < beside.slots[0].start;
  let text = source.text.slice(beside.start, beside.end);
  // A copy of the end mark would end the list, so a blank record is written in its style.
  if (isMark) {
    const blank = Array(length)
      .fill(beside.slots[0].value === 0 ? 1 : 0)
      .join(', ');
    text = isBracketed
      ? `${source.text.slice(beside.start, beside.slots[0].start)}${blank}${source.text.slice(beside.slots.at(-1)!.end, beside.end)}`
      : blank;
  }
  const insert = (at: number, added: string): TextEdit => ({ start: at, end: at, text: added });
  const separator = separatorAfter(written, beside);
  if (!previous) return [insert(beside.start, (text + separator).repeat(count))];
  const lineEnd = source.lineEnd(beside.end);
  const after = AFTER.exec(source.text.slice(beside.end, lineEnd));
  const isAssembly = !separator.startsWith(',');
  if (!after || separator === ', ') return [insert(beside.end, (separator + text).repeat(count))];
  // A comment at the end of a line stays with the item on that line.
  if (isAssembly) return [insert(lineEnd, (separator + text).repeat(count))];
  const copies = Array<string>(count)
    .fill(separator.slice(1) + text)
    .join(',');
  if (after[1]) return [insert(lineEnd, `${copies},`)];
  return lineEnd === beside.end
    ? [insert(lineEnd, `,${copies}`)]
    : [insert(beside.end, ','), insert(lineEnd, copies)];
}

/** Takes out the items from `first` to `end`, each with its comment. */
export function deleteItems(written: WrittenList, first: number, end: number): TextEdit[] {
  const { items, last, table, label, header } = written;
  const gone = items.slice(first, end);
  const [previous, next] = [items[first - 1] ?? header.at(-1), items[end] ?? last];
  checkResizable(written, gone);
  if (!previous && !next)
    throw errorAt(table!.at, `${label} has no end mark, so it must keep one object`);
  const lines = gone.map((item) => linesOf(written, item));
  if (lines.every((own) => own !== undefined)) return lines.map((own) => ({ ...own, text: '' }));
  const span = next
    ? { start: gone[0].start, end: next.start }
    : { start: previous.end, end: gone.at(-1)!.end };
  checkResizable(written, [next]);
  return [{ ...span, text: '' }];
}

/** Keeps a declared size true for `more` items. One that has room to spare grows only when that is used up. */
export function declaredEdits({ table, source, declared }: WrittenList, more: number) {
  if (!table || !declared) return [];
  const { symbols, time } = table;
  const { each, used } = declared;
  return [table.sizes?.[0], table.externSizes?.[0]].flatMap((size) => {
    const room = size?.length ? attempt(() => symbols.value(size, time)) : undefined;
    if (room === undefined || room instanceof InputError) return [];
    const lacking = room === used ? more * each : Math.max(0, used + more * each - room);
    const factors = each > 1 ? factorsOf(symbols, size!, time) : [];
    const perItem =
      factors.length === 2
        ? factors.findLastIndex((factor) => symbols.value(factor, time) === each)
        : -1;
    const sized = { table, elements: new Elements(source) };
    return perItem < 0
      ? growSize(sized, size!, lacking)
      : growSize(sized, factors[1 - perItem], Math.ceil(lacking / each));
  });
}
