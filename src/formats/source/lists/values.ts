import { withoutRuns } from '../syntax/lexer.ts';
import { attempt } from '../syntax/source-text.ts';
import type { Symbols } from '../syntax/symbols.ts';
import {
  bracketStep,
  checkDepth,
  closingIndex,
  isName,
  splitAt,
  textOf,
  type Token,
} from '../syntax/tokens.ts';

interface Written {
  /** As it stands in the table. */
  tokens: Token[];
  /** It is a name or a macro for something that is written elsewhere. */
  isBorrowed?: boolean;
}

export interface List extends Written {
  kind: 'list';
  open: Token;
  close: Token;
  items: Value[];
}

export type Value =
  | List
  | (Written & { kind: 'scalar'; expanded: Token[] })
  | (Written & { kind: 'run' | 'string' | 'other' })
  /** `[1] + [0] * 8`, or strings side by side. */
  | (Written & { kind: 'joined'; parts: Value[] })
  | (Written & { kind: 'repeated'; part: Value; count: Token[] });

/** Calls that only give a list or a string another type. */
export const WRAPPER =
  /^(?:bytes|bytearray|list|tuple|(?:np|numpy)\.array|Object\.freeze|U?[iI]nt(?:8|16|32)Array(?:\.from)?|F|PSTR|(?:std::)?string)$/;

/** Reads the structure of a list, without working out any value. */
export function parseValue(tokens: Token[], symbols: Symbols, time: number, depth = 0): Value {
  const first = tokens[0];
  const { family } = symbols.dialects[0];
  if (first.kind === 'run') return { kind: 'run', tokens };
  if (tokens.length === 1 && first.kind === 'word' && symbols.literal(first.text) !== undefined)
    return { kind: 'scalar', tokens, expanded: tokens };
  if (tokens.length === 1 && first.kind === 'string' && (family !== 'c' || first.text[0] !== "'"))
    return { kind: 'string', tokens };
  if (isPlainRow(tokens, symbols)) {
    const items: Value[] = [
      parseValue([tokens[1]], symbols, time),
      { kind: 'run', tokens: [tokens[2]] },
    ];
    return { kind: 'list', tokens, open: first, close: tokens[3], items };
  }
  return parseCompound(tokens, symbols, time, depth);
}

/** Numbers in brackets, as nearly every row is. */
function isPlainRow(tokens: Token[], symbols: Symbols): boolean {
  return (
    tokens.length === 4 &&
    tokens[0].text === (symbols.dialects[0].family === 'c' ? '{' : '[') &&
    symbols.literal(tokens[1].text) !== undefined &&
    tokens[2].kind === 'run' &&
    /^,[ \t]*\d/.test(tokens[2].text) &&
    bracketStep(tokens[3]) < 0
  );
}

const isSequence = (value: Value) => value.kind !== 'scalar' && value.kind !== 'other';

function parseCompound(tokens: Token[], symbols: Symbols, time: number, depth: number): Value {
  const [first] = tokens;
  checkDepth(depth, first);
  const { family } = symbols.dialects[0];
  const inner = (part: Token[]): Value =>
    part.length > 0 ? parseValue(part, symbols, time, depth + 1) : { kind: 'other', tokens };

  const closesAtEnd = (open: number) =>
    tokens.length > open + 1 && closingIndex(tokens, open) === tokens.length - 1;
  if ('[{('.includes(first.text) && closesAtEnd(0)) {
    const body = tokens.slice(1, -1);
    const items = splitAt(body);
    if (first.text === '{' && family !== 'c') return { kind: 'other', tokens };
    const loop = family === 'python' ? splitAt(body, 'for') : [];
    if (loop.length > 1) return comprehension(tokens, loop, inner);
    if (first.text !== '(' || (family === 'python' && items.length > 1)) {
      if (items.at(-1)!.length === 0) items.pop();
      if (family === 'c' && endsInNull(items)) items.pop();
      // A run is many items, so no index is known after one.
      const run = items.findIndex(([token]) => token?.kind === 'run');
      const parsed = items.map((written, index) => {
        const isCounted = family === 'c' && (run < 0 || index < run);
        const item = isCounted ? withoutDesignator(written, index, symbols, time) : written;
        return inner(item);
      });
      const isRows = (value: Value) => namesRows(value, inner);
      const values = parsed.some(isRows)
        ? parsed.flatMap((value) => (isRows(value) ? wordsOf(value.tokens[0]).map(inner) : value))
        : parsed;
      return { kind: 'list', tokens, open: first, close: tokens.at(-1)!, items: values };
    }
    const bracketed = inner(body);
    if (isSequence(bracketed)) return bracketed;
  }

  const call = first.text === 'new' ? 1 : 0;
  if (tokens[call + 1]?.text === '(' && WRAPPER.test(tokens[call].text) && closesAtEnd(call + 1)) {
    const wrapped = inner(splitAt(tokens.slice(call + 2, -1))[0]);
    if (isSequence(wrapped)) return wrapped;
  }

  const expanded = symbols.expand(tokens, time);
  if (expanded !== tokens && expanded.some(({ text }) => text === '{' || text[0] === '"')) {
    const list = expanded[0].text === '{' || expanded[0].text[0] === '"' ? splitAt(expanded) : [];
    const isWhole =
      list.length === 1 &&
      !expanded.some((token) => symbols.find(token.text, time)?.kind === 'text');
    return isWhole ? { ...inner(expanded), tokens, isBorrowed: true } : { kind: 'other', tokens };
  }
  const named =
    family !== 'c' && tokens.length === 1 && isName(first)
      ? symbols.find(first.text, time)
      : undefined;
  if (named && (named.body[0]?.text === '[' || named.body[0]?.kind === 'string')) {
    // A run counts for its items, which take two characters or more each.
    const size = named.body.reduce(
      (sum, { kind, text }) => sum + (kind === 'run' ? text.length >> 1 : 1),
      0,
    );
    symbols.budget.spendTokens(size, first);
    const value = parseValue(
      symbols.definitionOf(first, time).body,
      symbols,
      named.time,
      depth + 1,
    );
    return isOneCharacter(value)
      ? { kind: 'scalar', tokens, expanded: value.tokens }
      : { kind: 'joined', tokens, parts: [value], isBorrowed: true };
  }

  const hasSequence = tokens.some(
    ({ kind, text }) =>
      text === '[' || text === '{' || (kind === 'string' && (family !== 'c' || text[0] !== "'")),
  );
  if (!hasSequence || first.text === 'ord') return { kind: 'scalar', tokens, expanded };
  return sequence(tokens, inner);
}

/** A list of C strings may end in a null pointer, which is no row. */
function endsInNull(items: Token[][]): boolean {
  const isString = ([first]: Token[]) => first?.text[0] === '"';
  return (
    items.length > 2 &&
    isString(items[0]) &&
    /^(?:NULL|nullptr|0)$/.test(textOf(items.at(-1)!)) &&
    items.slice(0, -1).every(isString)
  );
}

/** `[2] = item` is `item` where it is the third anyway. Elsewhere it is left, and refused. */
function withoutDesignator(item: Token[], index: number, symbols: Symbols, time: number): Token[] {
  const close = item[0]?.text === '[' ? closingIndex(item, 0) : -1;
  if (close < 2 || item[close + 1]?.text !== '=') return item;
  const isInPlace = attempt(() => symbols.value(item.slice(1, close), time)) === index;
  return isInPlace ? item.slice(close + 2) : item;
}

function sequence(tokens: Token[], inner: (part: Token[]) => Value): Value {
  const other: Value = { kind: 'other', tokens };
  const sideBySide = tokens.every(({ kind }) => kind === 'string');
  const terms = sideBySide ? tokens.map((token) => [token]) : splitAt(tokens, '+');
  if (terms.length > 1) {
    const parts = terms.map(inner);
    return parts.every(isSequence) ? { kind: 'joined', tokens, parts } : other;
  }
  const [left, right, extra] = splitAt(tokens, '*');
  if (right?.length > 0 && left.length > 0) {
    const first = inner(left);
    const [part, count] = isSequence(first)
      ? [first, tokens.slice(left.length + 1)]
      : [inner(extra ? [] : right), left];
    return isSequence(part) ? { kind: 'repeated', tokens, part, count } : other;
  }
  const [string, dot, method] = tokens;
  if (
    string.kind !== 'string' ||
    dot?.text !== '.' ||
    closingIndex(tokens, 3) !== tokens.length - 1
  )
    return other;
  if (method.text === 'repeat' && tokens.length > 5)
    return { kind: 'repeated', tokens, part: inner([string]), count: tokens.slice(4, -1) };
  return method.text === 'split' && tokens[4]?.text.length === 2 ? inner([string]) : other;
}

/** `[row for _ in range(count)]`, where the row does not use the counter. */
function comprehension(
  tokens: Token[],
  [item, loop, extra]: Token[][],
  inner: (part: Token[]) => Value,
): Value {
  const [counter, , range] = loop;
  const count = withoutRuns(loop.slice(4, -1));
  const isPlain =
    !extra &&
    range?.text === 'range' &&
    closingIndex(loop, 3) === loop.length - 1 &&
    count.length > 0;
  if (!isPlain || withoutRuns(item).some(({ text }) => text === counter.text))
    return { kind: 'other', tokens };
  const part: Value = {
    kind: 'list',
    tokens,
    open: tokens[0],
    close: tokens.at(-1)!,
    items: [inner(item)],
  };
  return { kind: 'repeated', tokens, part, count };
}

function wordsOf(run: Token): Token[][] {
  return splitAt(withoutRuns([run])).slice(1);
}

/** A run may hold the names of rows, which are then items of their own. */
function namesRows({ kind, tokens }: Value, inner: (part: Token[]) => Value): boolean {
  const name = kind === 'run' && /^,[ \t]*[A-Za-z_]\w*/.exec(tokens[0].text);
  return name ? inner(wordsOf({ ...tokens[0], text: name[0] })[0]).kind !== 'scalar' : false;
}

export function isOneCharacter({ kind, tokens: [{ text }] }: Value): boolean {
  return (
    kind === 'string' &&
    /^(["'`])(?:\\(?:x\w\w|u\w{4}|\d{1,3}|.)|[\xc2-\xf4][\x80-\xbf]+|.)\1$/.test(text)
  );
}

/** 0 for one element, 1 for a row, 2 for rows, and so on. Undefined for anything irregular. */
export function rankOf(value: Value, isC: boolean, isOperand = false): number | undefined {
  if (value.kind === 'scalar' || value.kind === 'run') return 0;
  if (value.kind === 'string') return 1;
  if (value.kind === 'repeated') return rankOf(value.part, isC, true);
  if (value.kind !== 'list' && value.kind !== 'joined') return undefined;
  const parts = value.kind === 'list' ? value.items : value.parts;
  // A script has no characters, only short strings.
  const holdsCharacters =
    value.kind === 'list' &&
    !isC &&
    parts.every((part) => part.kind !== 'string' || isOneCharacter(part));
  let rank = 0;
  for (let index = 0; index < parts.length; index++) {
    const part = parts[index];
    const own =
      holdsCharacters && part.kind === 'string' ? 0 : rankOf(part, isC, value.kind === 'joined');
    if (own === undefined || (index > 0 && own !== rank)) return undefined;
    rank = own;
  }
  if (value.kind === 'joined') return rank;
  // {"####"} is a row, not a table of one, but ["####"] * 3 is three rows.
  return !isOperand &&
    parts.length === 1 &&
    parts[0].tokens[0].kind === 'string' &&
    parts[0].kind !== 'repeated'
    ? 1
    : rank + 1;
}
