import type { Dialect } from './dialect.ts';
import { parseNumber } from './numbers.ts';
import { BINARY, FUNCTIONS, narrowed, UNARY } from './operators.ts';
import { faultAt, NoTableError } from './source-text.ts';
import { decodeString } from './strings.ts';
import { checkDepth, closingIndex, isName, quote, type Token } from './tokens.ts';

export interface Names {
  value(name: Token): number;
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
/** In C these make the arithmetic unsigned, in a width that depends on the compiler. */
const UNSIGNED =
  /^(?:\d\w*ul{0,2}|0x[89a-f][\da-f]{7}|unsigned|u(?:int)?(?:32|64)(?:_t)?|size_t)$/i;
const HEEDS_SIGN = /^(?:[/%<>]|>>|[<>=!]=)$/;

/** The one constant evaluator. It runs nothing, and refuses whatever it does not know. */
export function evaluate(tokens: Token[], dialect: Dialect, names: Names): number {
  let next = 0;
  let hasUnsigned: boolean | undefined;
  const isAssembly = dialect.family === 'assembly';

  function operatorAt(index: number): string {
    const text = tokens[index]?.text.toLowerCase() ?? '';
    return dialect.spellings && Object.hasOwn(dialect.spellings, text)
      ? dialect.spellings[text]
      : text;
  }

  function mayBeUnsigned(): boolean {
    return (
      dialect.family === 'c' && (hasUnsigned ??= tokens.some(({ text }) => UNSIGNED.test(text)))
    );
  }

  function expression(loosest: number, depth: number): number {
    let left = operand(depth + 1);
    for (let lastRank: number | undefined; ;) {
      const [at, operator] = [tokens[next], operatorAt(next)];
      const rank = precedenceOf(operator, dialect);
      if (rank === undefined || rank < loosest || !Object.hasOwn(BINARY, operator)) return left;
      // To Python, `1 < 2 < 3` is two comparisons.
      if (dialect.family === 'python' && rank === 0 && lastRank === 0) throw unexpected(next);
      lastRank = rank;
      next++;
      const right = expression(operator === '**' ? rank : rank + 1, depth + 1);
      const isUnsure = (left < 0 || right < 0) && HEEDS_SIGN.test(operator) && mayBeUnsigned();
      const result = isUnsure ? undefined : BINARY[operator](left, right, dialect);
      if (result === undefined || !(Math.abs(result) <= Number.MAX_SAFE_INTEGER)) {
        throw faultAt(at, `${left} ${at.text} ${right} has no one value`);
      }
      left = result;
    }
  }

  function bracketed(depth: number): number {
    const open = tokens[next++];
    const value = expression(0, depth);
    if (tokens[next++]?.text === (open.text === '(' ? ')' : ']')) return value;
    throw next > tokens.length
      ? faultAt(open, 'this bracket is never closed')
      : unexpected(next - 1);
  }

  function cast(depth: number): number | undefined {
    const close = dialect.family === 'c' ? closingIndex(tokens, next) : -1;
    const words = tokens.slice(next + 1, Math.max(0, close));
    const type = close < tokens.length - 1 && names.typeOf(words);
    if (!type) return undefined;
    next = close + 1;
    return narrowed(operand(depth + 1), type);
  }

  function character(token: Token): number {
    const { codes } = decodeString(token, dialect);
    if (codes.length === 1) return names.character(codes[0]);
    throw faultAt(token, `${quote(token.text)} is not one character`);
  }

  function operand(depth: number): number {
    const token = tokens[next];
    if (!token) throw faultAt(tokens[next - 1], 'a value is missing after this');
    checkDepth(depth, token);
    if (token.text === '(') return cast(depth) ?? bracketed(depth);
    if (token.text === '[' && dialect.id === 'dasm') return bracketed(depth);
    const operator = operatorAt(next++);
    if (Object.hasOwn(UNARY, operator) && (isAssembly || !'<>'.includes(operator))) {
      const rank = precedenceOf(`_${operator}`, dialect) ?? Infinity;
      return UNARY[operator](expression(rank, depth), dialect);
    }
    if (token.kind === 'string') return character(token);
    if (token.kind !== 'word') throw unexpected(next - 1);
    const call = tokens[next]?.text === '(' && FUNCTIONS.get(operator);
    if (call) return call(bracketed(depth));
    const number = parseNumber(token.text, dialect);
    if (number) return number.value;
    if (!isAssembly && TRUTHS.has(token.text)) return TRUTHS.get(token.text)!;
    if (isName(token) || token.text === '$') return names.value(token);
    const reason = `${quote(token.text)} is not a whole number in ${dialect.name}`;
    throw /^\d+\.\d/.test(token.text)
      ? new NoTableError(reason, token.source.placeOf(token.start))
      : faultAt(token, reason);
  }

  function unexpected(index: number) {
    const token = tokens[index];
    const hint = index > 0 && token.kind !== 'mark' ? ': is a comma missing?' : '';
    return faultAt(token, `${quote(token.text)} is not expected here${hint}`);
  }

  const value = expression(0, 0);
  if (next < tokens.length) throw unexpected(next);
  return value;
}
