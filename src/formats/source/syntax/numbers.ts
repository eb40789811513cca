import type { Dialect } from './dialect.ts';

export interface NumberLiteral {
  value: number;
  radix: number;
  prefix: string;
  /** With any separators. */
  digits: string;
  suffix: string;
}

const DIGITS: Record<number, RegExp> = {
  2: /^[01]+$/,
  8: /^[0-7]+$/,
  10: /^\d+$/,
  16: /^[\da-f]+$/i,
};

function literal(text: string, radix: number, before: number, after: number) {
  const digits = text.slice(before, text.length - after);
  const bare = digits.replace(/[_']/g, '');
  if (!DIGITS[radix].test(bare)) return undefined;
  const [prefix, suffix] = [text.slice(0, before), text.slice(text.length - after)];
  return { value: parseInt(bare, radix), radix, prefix, digits, suffix };
}

export function parseNumber(text: string, dialect: Dialect): NumberLiteral | undefined {
  const lower = text.toLowerCase();
  if (dialect.drawnBits && /^%[.#]/.test(text)) {
    const read = literal(text.replaceAll('.', '0').replaceAll('#', '1'), 2, 1, 0);
    return read && { ...read, digits: text.slice(1) };
  }
  if (dialect.drawnPixels && /^`[0-3]{1,8}$/.test(text)) {
    // Two planes, the low one first.
    const plane = (bit: number) =>
      Array.from(text.slice(1)).reduce((bits, pixel) => 2 * bits + ((Number(pixel) >> bit) & 1), 0);
    return { value: plane(0) + 256 * plane(1), radix: 16, prefix: '$', digits: '0000', suffix: '' };
  }
  if (dialect.namedBits && /^B[01]{1,8}$/.test(text)) return literal(text, 2, 1, 0);
  const typeSuffix = dialect.integers ? /[ul]{0,3}$/.exec(lower)![0].length : 0;
  const startsWithDigit = /^\d/.test(text);
  // 0B8h ends in a radix as well as starting with one, and its end counts.
  const suffixRadix = startsWithDigit ? dialect.suffixes?.[lower.at(-1)!] : undefined;
  const suffixed = suffixRadix && literal(text, suffixRadix, 0, 1);
  if (suffixed) return suffixed;
  for (const length of [2, 1]) {
    const radix = dialect.prefixes[lower.slice(0, length)];
    const prefixed = radix && literal(text, radix, length, typeSuffix);
    if (prefixed && !(dialect.dollarNames && /^\$\D/.test(text))) return prefixed;
  }
  if (!startsWithDigit) return undefined;
  if (!dialect.octalZero || !/^0\d/.test(text)) return literal(text, 10, 0, typeSuffix);
  const isDecimal = dialect.octalZero === 'loose' && /[89]/.test(text);
  return isDecimal ? literal(text, 10, 0, 0) : literal(text, 8, 1, typeSuffix);
}
