import type { Dialect } from './dialect.ts';
import { converted, resultOf, typed, type TypedNumber } from './integers.ts';
import { parseNumber } from './numbers.ts';
import { BINARY, FUNCTIONS, UNARY } from './operators.ts';
import { errorAt, NoTableError } from './source-text.ts';
import { decodeString } from './strings.ts';
import { checkDepth, closingIndex, excerpt, isName, type Token } from './tokens.ts';

export interface Scope {
  value(name: Token): TypedNumber;
  /** The byte that a character stands for. */
  character(code: number): number;
  /** The C type that `words` name, if they are a cast. */
  typeOf(words: Token[]): string | undefined;
}

const precedences = new WeakMap<Dialect, Map<string, number>>();

function precedenceOf(operator: string, dialect: Dialect): number | undefined {
  if (!precedences.has(dialect)) {
    const levels = dialect.operators.flatMap((level, rank) =>
      level.split(' ').map((each) => [each, rank] as const),
    );
    precedences.set(dialect, new Map(levels));
  }
  return precedences.get(dialect)!.get(operator);
}

const TRUTHS = new Map(Object.entries({ true: 1, false: 0, True: 1, False: 0 }));

/** The one constant evaluator. It runs nothing, and refuses whatever it does not know. */
export function evaluate(tokens: Token[], dialect: Dialect, names: Scope): TypedNumber {
  let next = 0;

  function operatorAt(index: number): string {
    const text = tokens[index]?.text.toLowerCase() ?? '';
    return dialect.spellings && Object.hasOwn(dialect.spellings, text)
      ? dialect.spellings[text]
      : text;
  }

  function expression(loosest: number, depth: number): TypedNumber {
    let left = operand(depth + 1);
    for (let lastRank: number | undefined; ;) {
      const [at, operator] = [tokens[next], operatorAt(next)];
      const rank = precedenceOf(operator, dialect);
      if (rank === undefined || rank < loosest || !Object.hasOwn(BINARY, operator)) return left;
      if (dialect.chainsComparisons && rank === 0 && lastRank === 0) throw unexpected(next);
      lastRank = rank;
      next++;
      const right = expression(operator === '**' ? rank : rank + 1, depth + 1);
      const exact = BINARY[operator](left.value, right.value, dialect);
      const result =
        exact === undefined ? undefined : resultOf(exact, operator, [left, right], dialect);
      left = sure(result, at, `${left.value} ${at.text} ${right.value}`);
    }
  }

  function bracketed(depth: number): TypedNumber {
    const open = tokens[next++];
    const value = expression(0, depth);
    if (tokens[next++]?.text === (open.text === '(' ? ')' : ']')) return value;
    throw next > tokens.length
      ? errorAt(open, 'this bracket is never closed')
      : unexpected(next - 1);
  }

  function cast(depth: number): TypedNumber | undefined {
    const close = dialect.integers ? closingIndex(tokens, next) : -1;
    const words = tokens.slice(next + 1, Math.max(0, close));
    const type = words.length > 0 && close < tokens.length - 1 && names.typeOf(words);
    if (!type) return undefined;
    next = close + 1;
    const { value } = operand(depth + 1);
    return sure(converted(value, type, dialect), words[0], `(${type}) ${value}`);
  }

  function character(token: Token): TypedNumber {
    const { codes } = decodeString(token, dialect);
    if (codes.length !== 1) throw errorAt(token, `${excerpt(token.text)} is not one character`);
    const code = names.character(codes[0]);
    const isChar = dialect.integers?.signedChar && code <= 0xff;
    return isChar ? converted(code, 'char', dialect)! : typed(code, dialect);
  }

  function operand(depth: number): TypedNumber {
    const token = tokens[next];
    if (!token) throw errorAt(tokens[next - 1], 'a value is missing after this');
    checkDepth(depth, token);
    if (token.text === '(') return cast(depth) ?? bracketed(depth);
    if (token.text === '[' && dialect.squareBrackets) return bracketed(depth);
    const operator = operatorAt(next++);
    if (Object.hasOwn(UNARY, operator) && (dialect.byteOperators || !'<>'.includes(operator))) {
      const rank = precedenceOf(`_${operator}`, dialect) ?? Infinity;
      const inner = expression(rank, depth);
      const result = resultOf(UNARY[operator](inner.value, dialect), operator, [inner], dialect);
      return sure(result, token, `${token.text}${inner.value}`);
    }
    if (token.kind === 'string') return character(token);
    if (token.kind !== 'word') throw unexpected(next - 1);
    const call = tokens[next]?.text === '(' && FUNCTIONS.get(operator);
    if (call) return typed(call(bracketed(depth).value), dialect);
    const number = parseNumber(token.text, dialect);
    if (number) return typed(number.value, dialect, number);
    if (dialect.namedTruths && TRUTHS.has(token.text))
      return typed(TRUTHS.get(token.text)!, dialect);
    if (isName(token) || token.text === '$') return names.value(token);
    const reason = `${excerpt(token.text)} is not a whole number in ${dialect.name}`;
    throw /^\d+\.\d/.test(token.text)
      ? new NoTableError(reason, token.source.placeOf(token.start))
      : errorAt(token, reason);
  }

  function sure(result: TypedNumber | undefined, at: Token, what: string): TypedNumber {
    if (result && Math.abs(result.value) <= Number.MAX_SAFE_INTEGER) return result;
    const why = dialect.integers ? ': it overflows, or depends on the width of its type' : '';
    throw errorAt(at, `${what} has no one value${why}`);
  }

  function unexpected(index: number) {
    const token = tokens[index];
    const hint = index > 0 && token.kind !== 'mark' ? ': is a comma missing?' : '';
    return errorAt(token, `${excerpt(token.text)} is not expected here${hint}`);
  }

  const value = expression(0, 0);
  if (next < tokens.length) throw unexpected(next);
  return value;
}
