import type { Token } from '../syntax/tokens.ts';
import type { ValueType } from './known-calls.ts';

interface ValueText {
  /** As it stands in the table. */
  tokens: Token[];
  /** It is a name or a macro for something that is written elsewhere. */
  isReference?: boolean;
  /** What known calls have made of it. */
  shape?: ValueType;
}

export interface List extends ValueText {
  kind: 'list';
  open: Token;
  close: Token;
  items: Value[];
}

export type Value =
  | List
  | (ValueText & { kind: 'scalar'; expanded: Token[] })
  /** The program makes something else of `part`, first at `by`. */
  | (ValueText & { kind: 'computed'; part: Value; by: Token })
  | (ValueText & { kind: 'commaList' | 'string' | 'other' })
  /** `[1] + [0] * 8`, or strings side by side. */
  | (ValueText & { kind: 'joined'; parts: Value[] })
  | (ValueText & { kind: 'repeated'; part: Value; count: Token[] });

export function isSequence({ kind }: Value): boolean {
  return kind !== 'scalar' && kind !== 'other' && kind !== 'computed' && kind !== 'commaList';
}

export function spansLines({ kind, tokens }: Value): boolean {
  if (kind === 'string') return /[\r\n]/.test(tokens[0].text);
  return kind === 'joined' && tokens[0].line !== tokens.at(-1)!.line && tokens[0].kind === 'string';
}

/** What the program holds, as far as its first items show. */
export function typeOf(value: Value, hasPythonMethods: boolean): ValueType {
  if (value.shape) return value.shape;
  const of = (part: Value) => ({ ...typeOf(part, hasPythonMethods), effects: [] });
  if (value.kind === 'joined') return of(value.parts[0]);
  if (value.kind === 'repeated') return of(value.part);
  const cell: ValueType = { depth: 0, leaf: 'cell', hasPythonMethods, effects: [] };
  // Python's bytes are numbers already.
  if (value.kind === 'string')
    return /^r?b/i.test(value.tokens[0].text)
      ? { ...cell, depth: 1, leaf: 'done' }
      : { ...cell, leaf: 'string' };
  if (value.kind !== 'list') return cell;
  const row = value.items.find((item) => isSequence(item) && !isOneCharacter(item));
  const item = row ? of(row) : cell;
  return { ...item, depth: item.depth + 1, isNumeric: false };
}

export function isOneCharacter({ kind, tokens: [{ text }] }: Value): boolean {
  return (
    kind === 'string' &&
    /^(["'`])(?:\\(?:x\w\w|u\w{4}|\d{1,3}|.)|[\xc2-\xf4][\x80-\xbf]+|.)\1$/.test(text)
  );
}

/** 0 for one element, 1 for a row, 2 for rows, and so on. Undefined for anything irregular. */
export function rankOf(value: Value, isC: boolean, isOperand = false): number | undefined {
  if (value.kind === 'scalar' || value.kind === 'commaList') return 0;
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
