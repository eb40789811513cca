import { attempt, InputError } from '../../../base/errors.ts';
import type { Family } from '../syntax/dialect.ts';
import { splitCommaLists } from '../syntax/lexer.ts';
import type { SourceSymbols } from '../syntax/symbols.ts';
import {
  bracketStep,
  checkDepth,
  closingIndex,
  isName,
  splitAt,
  textOf,
  type Token,
} from '../syntax/tokens.ts';
import { type Flow, follow } from './calls.ts';
import { isOneCharacter, isSequence, typeOf, type Value } from './values.ts';

/** Reads the structure of a list, without working out any value. */
export function parseValue(
  tokens: Token[],
  symbols: SourceSymbols,
  time: number,
  depth = 0,
): Value {
  const first = tokens[0];
  const { family } = symbols.dialects[0];
  if (first.kind === 'commaList') return { kind: 'commaList', tokens };
  if (tokens.length === 1 && first.kind === 'word' && symbols.literal(first.text) !== undefined)
    return { kind: 'scalar', tokens, expanded: tokens };
  if (tokens.length === 1 && first.kind === 'string' && (family !== 'c' || first.text[0] !== "'"))
    return { kind: 'string', tokens };
  if (isPlainRow(tokens, symbols)) {
    const items: Value[] = [
      parseValue([tokens[1]], symbols, time),
      { kind: 'commaList', tokens: [tokens[2]] },
    ];
    return { kind: 'list', tokens, open: first, close: tokens[3], items };
  }
  return parseCompound(tokens, symbols, time, depth);
}

/** Numbers in brackets, as nearly every row is. */
function isPlainRow(tokens: Token[], symbols: SourceSymbols): boolean {
  return (
    tokens.length === 4 &&
    tokens[0].text === (symbols.dialects[0].family === 'c' ? '{' : '[') &&
    symbols.literal(tokens[1].text) !== undefined &&
    tokens[2].kind === 'commaList' &&
    /^,[ \t]*\d/.test(tokens[2].text) &&
    bracketStep(tokens[3]) < 0
  );
}

type Parse = (part: Token[]) => Value;

/** Besides `+`, and `*` between two operands, which may join and repeat. */
const ARITHMETIC = /^(?:[-*/%&|^~@<>]|\*\*|\/\/|<<|>>|[<>=!]=)$/;

function parseCompound(
  tokens: Token[],
  symbols: SourceSymbols,
  time: number,
  depth: number,
): Value {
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
    const isSpread = items.length === 1 && body[0]?.text === '.' && family !== 'c';
    if (loop.length > 1 || isSpread)
      return (
        called(tokens, inner, family) ??
        (isSpread ? { kind: 'other', tokens } : comprehension(tokens, loop, inner))
      );
    if (first.text !== '(' || (family === 'python' && items.length > 1)) {
      if (items.at(-1)!.length === 0) items.pop();
      if (family === 'c' && endsInNull(items)) items.pop();
      // A comma list is many items, so no index is known after one.
      const commaList = items.findIndex(([token]) => token?.kind === 'commaList');
      const parsed = items.map((written, index) => {
        const isCounted = family === 'c' && (commaList < 0 || index < commaList);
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
    if (isSequence(bracketed) || bracketed.kind === 'computed') return bracketed;
  }

  const expanded = symbols.expand(tokens, time);
  if (expanded !== tokens && expanded.some(({ text }) => text === '{' || text[0] === '"')) {
    const list = expanded[0].text === '{' || expanded[0].text[0] === '"' ? splitAt(expanded) : [];
    const isWhole =
      list.length === 1 &&
      !expanded.some((token) => symbols.find(token.text, time)?.kind === 'text');
    return isWhole ? { ...inner(expanded), tokens, isReference: true } : { kind: 'other', tokens };
  }
  const named =
    family !== 'c' && tokens.length === 1 && isName(first)
      ? symbols.find(first.text, time)
      : undefined;
  if (
    named &&
    named.time !== time &&
    (named.body[0]?.text === '[' || named.body[0]?.kind === 'string')
  ) {
    // A comma list counts for its items, which take two characters or more each.
    const size = named.body.reduce(
      (sum, { kind, text }) => sum + (kind === 'commaList' ? text.length >> 1 : 1),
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
      : { kind: 'joined', tokens, parts: [value], isReference: true };
  }

  const isTuple = (index: number) => family === 'python' && tokens[index + 1]?.text === '(';
  const hasSequence = tokens.some(
    ({ kind, text }, index) =>
      (text === '(' && isTuple(index)) ||
      text === '[' ||
      text === '{' ||
      (kind === 'string' && (family !== 'c' || text[0] !== "'")),
  );
  const scalar: Value = { kind: 'scalar', tokens, expanded };
  if (first.text === 'ord' || tokens.length === 1) return scalar;
  const mayCall =
    family !== 'c' && tokens.length > 2 && isName(first) && /^[([]$/.test(tokens[1].text);
  if (!hasSequence && !mayCall) return scalar;
  // What is all in brackets has been looked into already.
  const isDesignated = family === 'c' && first.text === '[';
  const value: Value =
    closesAtEnd(0) || isDesignated ? { kind: 'other', tokens } : sequence(tokens, inner, family);
  const isBare = !tokens.some(
    ({ kind, text }) => kind === 'string' || text === '[' || text === '{',
  );
  return value.kind === 'other' && isBare ? scalar : value;
}

/** A list or a string with calls around it, if that is what `tokens` are. */
function called(tokens: Token[], inner: Parse, family: Family): Value | undefined {
  const flow = follow(tokens, (part): Flow<Value> | undefined => {
    // A name that cannot be resolved here is most likely a variable, which is no error.
    const value = part.length === 1 ? attempt(() => inner(part)) : inner(part);
    if (value instanceof InputError) return undefined;
    if (value.kind === 'computed') return { data: value.part, unknown: value.by };
    return isSequence(value)
      ? { data: value, shape: typeOf(value, family === 'python') }
      : undefined;
  });
  if (!flow) return undefined;
  const { data, shape, unknown } = flow;
  if (!shape) return { kind: 'computed', tokens, part: data, by: unknown! };
  // Painting replaces a name with its written-out value, and the calls on it must go with it.
  return { ...data, shape, tokens: data.isReference ? tokens : data.tokens };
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
function withoutDesignator(
  item: Token[],
  index: number,
  symbols: SourceSymbols,
  time: number,
): Token[] {
  const close = item[0]?.text === '[' ? closingIndex(item, 0) : -1;
  if (close < 2 || item[close + 1]?.text !== '=') return item;
  const isInPlace = attempt(() => symbols.value(item.slice(1, close), time)) === index;
  return isInPlace ? item.slice(close + 2) : item;
}

/** An expression with a list or a string in it. */
function sequence(tokens: Token[], inner: Parse, family: Family): Value {
  const other: Value = { kind: 'other', tokens };
  const computed = (parts: Value[], by: Token): Value => {
    const found = parts.find((part) => part.kind === 'computed' || isSequence(part));
    if (found?.kind === 'computed') return { ...found, tokens };
    return found ? { kind: 'computed', tokens, part: found, by } : other;
  };
  const isPlain = (part: Value) => isSequence(part) && !part.shape?.isNumeric;
  let depth = 0;
  const outer = tokens.filter((token) => (depth += bracketStep(token)) === 0);
  // A function's body, a choice and a loop are no operands.
  if (outer.some(({ text }) => /^(?:=>|\?|lambda|function)$/.test(text))) return other;
  if (outer.some(({ text }) => text === 'for')) return called(tokens, inner, family) ?? other;
  const operator = outer.find(({ kind, text }) => kind === 'mark' && ARITHMETIC.test(text));
  const plus = outer.find(({ text }) => text === '+');
  const sideBySide = tokens.length > 1 && tokens.every(({ kind }) => kind === 'string');
  if (plus || sideBySide) {
    const parts = (plus ? splitAt(tokens, '+') : tokens.map((token) => [token])).map(inner);
    // JavaScript adds lists as text.
    const joins = (part: Value) =>
      isPlain(part) && (family === 'python' || typeOf(part, false).depth === 0);
    return parts.every(joins)
      ? { kind: 'joined', tokens, parts }
      : computed(parts, plus ?? tokens[0]);
  }
  const [left, right, extra] = splitAt(tokens, '*');
  if (right?.length > 0 && left.length > 0) {
    const first = inner(left);
    const [part, count] =
      isSequence(first) || first.kind === 'computed'
        ? [first, tokens.slice(left.length + 1)]
        : [inner(extra ? [] : right), left];
    const repeats = isPlain(part) && family === 'python';
    return repeats
      ? { kind: 'repeated', tokens, part, count }
      : computed([part], tokens[left.length]);
  }
  if (operator && family !== 'c')
    return computed(splitAt(tokens, operator.text).map(inner), operator);
  const [string, dot, method] = tokens;
  const isRepeat =
    string.kind === 'string' && dot?.text === '.' && method?.text === 'repeat' && tokens.length > 5;
  if (isRepeat && closingIndex(tokens, 3) === tokens.length - 1)
    return { kind: 'repeated', tokens, part: inner([string]), count: tokens.slice(4, -1) };
  return called(tokens, inner, family) ?? other;
}

/** `[row for _ in range(count)]`, where the row does not use the counter. */
function comprehension(tokens: Token[], [item, loop, extra]: Token[][], inner: Parse): Value {
  const [counter, , range] = loop;
  const count = splitCommaLists(loop.slice(4, -1));
  const isPlain =
    !extra &&
    range?.text === 'range' &&
    closingIndex(loop, 3) === loop.length - 1 &&
    count.length > 0;
  if (!isPlain || splitCommaLists(item).some(({ text }) => text === counter.text))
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

function wordsOf(commaList: Token): Token[][] {
  return splitAt(splitCommaLists([commaList])).slice(1);
}

/** A comma list may hold the names of rows, which are then items of their own. */
function namesRows({ kind, tokens }: Value, inner: Parse): boolean {
  const name = kind === 'commaList' && /^,[ \t]*[A-Za-z_]\w*/.exec(tokens[0].text);
  return name ? inner(wordsOf({ ...tokens[0], text: name[0] })[0]).kind !== 'scalar' : false;
}
