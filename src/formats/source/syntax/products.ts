import type { SourceSymbols } from './symbols.ts';
import { closingIndex, splitAt, textOf, type Token } from './tokens.ts';

/** The operands of a plain product, looking through brackets and through a name for it. */
export function factorsOf(
  symbols: SourceSymbols,
  tokens: Token[],
  time: number,
  depth = 0,
): Token[][] {
  const isBracketed = tokens[0]?.text === '(' && closingIndex(tokens, 0) === tokens.length - 1;
  const inner = isBracketed
    ? tokens.slice(1, -1)
    : tokens.length === 1 && symbols.find(tokens[0].text, time)?.body;
  if (inner && depth < 8) return factorsOf(symbols, inner, time, depth + 1);
  const factors = splitAt(tokens, '*');
  const isPlain = (factor: Token[]) =>
    factor.length === 1 || closingIndex(factor, 0) === factor.length - 1;
  return factors.every((factor) => factor.length > 0 && isPlain(factor)) ? factors : [tokens];
}

/** Which of two factors their names show to be the length of a row. */
export function widthAmong(factors: Token[][]): Token[] | undefined {
  const names = factors.map(textOf);
  const high = names.map((name) => /hei|row|lin|(?:^|_)[hy]$/i.test(name));
  const wide = names.map((name) => /wid|col|(?:^|_)[wx]$/i.test(name));
  return factors.find(
    (_, index) => (wide[index] || high[1 - index]) && !wide[1 - index] && !high[index],
  );
}
