import { quoted } from '../../text.ts';
import { errorAt, readable, type SourceText, type TextSpan } from './source-text.ts';

export type TokenKind = 'word' | 'string' | 'mark' | 'commaList' | 'newline' | 'comment';

export interface Token extends TextSpan {
  kind: TokenKind;
  text: string;
  /** Equal for tokens on one line of one file. */
  line: number;
  source: SourceText;
}

/** How deep names, macros and includes may go. */
const MAX_DEPTH = 100;
export const MAX_BRACKETS = 32;

export function checkDepth(depth: number, at: Token, limit = MAX_DEPTH): void {
  if (depth > limit) throw errorAt(at, `this is nested more than ${limit} deep`);
}

const BRACKET_STEPS = Int8Array.from({ length: 256 }, (_, code) => {
  const mark = String.fromCharCode(code);
  return Number('([{'.includes(mark)) - Number(')]}'.includes(mark));
});

/** 1 for an opening bracket, -1 for a closing one, else 0. */
export function bracketStep({ kind, text }: Token): number {
  return kind === 'mark' ? BRACKET_STEPS[text.charCodeAt(0)] : 0;
}

/** Checked before a value is taken apart, which takes a pass over it for each level of brackets. */
export function checkBrackets(tokens: Token[]): void {
  let depth = 0;
  for (const token of tokens) checkDepth((depth += bracketStep(token)), token, MAX_BRACKETS);
}

/** The index of the bracket that closes the one at `open`, or -1. */
export function closingIndex(tokens: Token[], open: number): number {
  for (let index = open, depth = 0; index < tokens.length; index++) {
    depth += bracketStep(tokens[index]);
    if (depth === 0) return index;
  }
  return -1;
}

/** The parts between the `separator`s that lie outside all brackets. A comma list is a part of its own. */
export function splitAt(tokens: Token[], separator = ','): Token[][] {
  const parts: Token[][] = [];
  let depth = 0;
  let start = 0;
  for (let index = 0; index < tokens.length; index++) {
    const token = tokens[index];
    depth += bracketStep(token);
    const isCommaList = token.kind === 'commaList' && separator === ',';
    if (depth !== 0 || (token.text !== separator && !isCommaList)) continue;
    // A slice takes a fraction of the memory of an array that is pushed to.
    parts.push(tokens.slice(start, index));
    start = isCommaList ? index : index + 1;
  }
  parts.push(tokens.slice(start));
  return parts;
}

export function isName({ kind, text }: Token): boolean {
  return kind === 'word' && !/^(?:[\d#&`]|[$%][\dA-Fa-f_]*$)/.test(text);
}

export function spanOf(tokens: Token[]): TextSpan {
  return { start: tokens[0].start, end: tokens[tokens.length - 1].end };
}

export function textOf(tokens: Token[]): string {
  return tokens.length === 1 ? tokens[0].text : tokens.map(({ text }) => text).join('');
}

/** Part of the source, for a message. */
export function excerpt(text: string): string {
  return quoted(readable(text.slice(0, 200)));
}
