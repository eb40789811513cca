import type { Scan } from '../scan.ts';
import type { Test } from '../syntax/conditions.ts';
import { withoutRuns } from '../syntax/lexer.ts';
import type { SourceText } from '../syntax/source-text.ts';
import type { Doubt } from '../syntax/symbols.ts';
import { textMacro } from '../syntax/text-macros.ts';
import type { Token } from '../syntax/tokens.ts';

/** The tokens that count, from a file and those it includes. A token's index is its time. */
export interface Stream {
  tokens: Token[];
  /** Where a directive stood, and what was in doubt from there on. */
  directives: { time: number; at: Token; doubt?: Doubt }[];
}

const TESTS: Record<string, Test> = { if: 'value', ifdef: 'defined', ifndef: 'undefined' };

/** Follows C's `#define`, `#if` and `#include`. */
export async function preprocess(scan: Scan, mainTokens: Token[]): Promise<Stream> {
  const { symbols, conditions, includes } = scan;
  const stream: Stream = { tokens: [], directives: [] };
  const once = new Set<SourceText>();

  async function directive([hash, head, ...operands]: Token[], open: SourceText[]): Promise<void> {
    // The mark stays as an end of line, so that every directive has a time of its own.
    const time = stream.tokens.push({ ...hash, kind: 'newline' }) - 1;
    const [name, [first]] = [head?.text ?? '', operands];
    if (Object.hasOwn(TESTS, name)) conditions.open(TESTS[name], hash, operands, time);
    else if (name === 'elif') conditions.branch('value', hash, operands, time);
    else if (name === 'else') conditions.branch(undefined, hash, [], time);
    else if (name === 'endif') conditions.close(time);
    stream.directives.push({ time, at: hash, doubt: conditions.doubt });
    if (!conditions.isActive || !first) return;
    const { doubt } = conditions;
    if (name === 'define') symbols.define({ ...textMacro(operands), time, doubt });
    else if (name === 'undef')
      symbols.define({ name: first, kind: 'undefined', body: [], time, doubt });
    else if (name === 'pragma' && first.text === 'once') once.add(hash.source);
    else if (name === 'include' && first.kind === 'string') {
      const included = await includes.read(first.text.slice(1, -1), hash, open, once);
      if (included) await walk(included.tokens, [...open, included.source]);
      else stream.tokens.push({ ...hash, text: '#include' }, { ...hash, text: ';' });
    }
  }

  /** Gives the index of the next directive. */
  function copyCode(tokens: Token[], index: number): number {
    const { isActive } = conditions;
    for (; index < tokens.length; index++) {
      const token = tokens[index];
      if (token.text === '#' && (index === 0 || tokens[index - 1].kind === 'newline')) break;
      if (token.kind !== 'newline' && isActive) stream.tokens.push(token);
    }
    return index;
  }

  async function walk(tokens: Token[], open: SourceText[]): Promise<void> {
    for (let index = copyCode(tokens, 0); index < tokens.length; index = copyCode(tokens, index)) {
      const start = index;
      while (index < tokens.length && tokens[index].kind !== 'newline') index++;
      await directive(withoutRuns(tokens.slice(start, index)), open);
    }
  }

  await walk(mainTokens, [scan.root]);
  return stream;
}
