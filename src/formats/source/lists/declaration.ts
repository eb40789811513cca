import type { Dialect } from '../syntax/dialect.ts';
import { closingIndex, isName, type Token } from '../syntax/tokens.ts';
import type { ElementType } from '../table.ts';

/** What stands before the `=` of a C definition. */
export interface Declarator {
  name: Token;
  /** Its type and qualifiers. */
  words: string[];
  sizes: Token[][];
  isPointer: boolean;
}

/** Macros that say where an array is kept, and may follow its name. */
const PLACEMENT = /^(?:PROGMEM|__\w+|[A-Z]+RAM\w*|ALIGN\w*|alignas)$/;

export function parseDeclarator(tokens: Token[]): Declarator | undefined {
  const words: Token[] = [];
  const sizes: Token[][] = [];
  let isPointer = false;
  const templateSizes: Token[][] = [];
  for (let index = 0; index < tokens.length; index++) {
    const token = tokens[index];
    if (token.text === '[' || token.text === '(') {
      const close = closingIndex(tokens, index);
      if (close < 0) return undefined;
      if (token.text === '[') sizes.push(tokens.slice(index + 1, close));
      index = close;
    } else if (token.text === ',' && words.some(({ text }) => /^(?:std::)?array$/.test(text))) {
      // std::array<std::array<int, COLUMNS>, ROWS> gives the innermost size first.
      const close = tokens.findIndex(({ text }, at) => at > index && /^>>?$/.test(text));
      if (close < 0) return undefined;
      templateSizes.unshift(tokens.slice(index + 1, close));
      index = close;
    } else if (token.text === '*') isPointer = true;
    else if (isName(token) && !PLACEMENT.test(token.text)) words.push(token);
  }
  const name = words.pop();
  return (
    name && {
      name,
      words: words.map(({ text }) => text.replace(/^std::/, '')),
      sizes: [...sizes, ...templateSizes],
      isPointer,
    }
  );
}

const TYPES: [RegExp, ElementType][] = [
  [/\b(?:bool|boolean|_Bool)\b/, { size: 1, accepts: 'truths' }],
  [/\b(?:signed char|int8_t|[si]8|INT8|sbyte)\b/, { size: 1, accepts: 'signed' }],
  [/\b(?:unsigned char|u_?char|u?byte|prog_uchar|u(?:int)?8(?:_t)?)\b/i, { size: 1 }],
  [/\b(?:char|string)\b/i, { size: 1, accepts: 'characters' }],
  [
    /(?<!unsigned )\b(?:short(?! unsigned)|int16(?:_t)?|[si]16|INT16)\b/,
    { size: 2, accepts: 'signed' },
  ],
  [/\b(?:u?short|u?word|(?:u?int|[usi])16(?:_t)?)\b/i, { size: 2 }],
  [/\b(?:long long|(?:u?int|[usi])64(?:_t)?)\b/i, { size: 8 }],
  [/\b(?:long|dword|(?:u?int|[usi])32(?:_t)?)\b/i, { size: 4 }],
];

/** `named` has the types that the file defines. */
export function elementType(
  words: string[],
  named: Map<string, ElementType>,
  { integers }: Dialect,
): ElementType {
  const own = words.map((word) => named.get(word.replace(/^.*::/, ''))).findLast(Boolean);
  const text = words.join(' ');
  if (integers?.signedByte && words.includes('byte')) return { size: 1, accepts: 'signed' };
  const known = own ?? TYPES.find(([pattern]) => pattern.test(text))?.[1];
  if (known) return known;
  return { size: /\b(?:u?int|unsigned)\b/.test(text) ? (integers?.intBits ?? 32) / 8 : 0 };
}
