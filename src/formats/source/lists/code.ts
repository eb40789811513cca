import { lastAtMost } from '../../../base/numbers.ts';
import type { Doubt } from '../syntax/definition.ts';
import type { Family } from '../syntax/dialect.ts';
import { splitCommaLists } from '../syntax/lexer.ts';
import { bracketStep, isName, MAX_BRACKETS, type Token } from '../syntax/tokens.ts';
import type { Stream } from './preprocess.ts';

/** No declaration is longer, so nothing is searched further back. */
const DECLARATION = 60;
const LONGEST_CALL = 200;

export const BEFORE_VALUE = /^(?:[(,:[?]|=>|return|default)$/;

/** A file's tokens with their brackets matched, to find where statements and values end. */
export class Code {
  readonly tokens: Token[];
  readonly #partners: Int32Array;
  readonly #depths: Int32Array;
  readonly #parents: Int32Array;
  readonly #directiveTimes: number[];

  constructor(
    readonly stream: Stream,
    readonly family: Family,
    /** The time of the first token. */
    readonly firstTime = 0,
  ) {
    this.tokens = stream.tokens;
    this.#directiveTimes = stream.directives.map(({ time }) => time);
    this.#partners = new Int32Array(this.tokens.length).fill(-1);
    this.#depths = new Int32Array(this.tokens.length);
    this.#parents = new Int32Array(this.tokens.length);
    const open: number[] = [];
    this.tokens.forEach((token, index) => {
      const step = bracketStep(token);
      if (step < 0 && open.length > 0) {
        const partner = (this.#partners[index] = open.pop()!);
        this.#partners[partner] = index;
      }
      this.#depths[index] = open.length;
      this.#parents[index] = open.at(-1) ?? -1;
      if (step > 0) open.push(index);
    });
  }

  closing(open: number): number {
    return this.#partners[open];
  }

  depthAt(index: number): number {
    return this.#depths[index];
  }

  slice(start: number, end: number): Token[] {
    const part = this.tokens.slice(start, end);
    let length = 0;
    for (let index = 0; index < part.length; index++) {
      if (part[index].kind !== 'newline') part[length++] = part[index];
    }
    if (length < part.length) part.length = length;
    return part;
  }

  doubtAt(index: number): Doubt | undefined {
    return this.stream.directives[lastAtMost(this.#directiveTimes, index)]?.doubt;
  }

  directivesIn(start: number, end: number): Stream['directives'] {
    const indexAt = (time: number) => lastAtMost(this.#directiveTimes, time - 1) + 1;
    return this.stream.directives.slice(indexAt(start), indexAt(end));
  }

  atMargin({ source, start }: Token): boolean {
    return start === source.start || '\r\n'.includes(source.text[start - 1]);
  }

  significantBefore(index: number): Token | undefined {
    while (this.tokens[index - 1]?.kind === 'newline') index--;
    return this.tokens[index - 1];
  }

  /** The index just past the value that starts at `start`. */
  expressionEnd(start: number, limit = Infinity, takesCommas = false): number {
    const { tokens } = this;
    let index = start;
    for (; index < tokens.length && index < start + limit; index++) {
      const token = tokens[index];
      const step = bracketStep(token);
      if (step > 0) index = this.#partners[index] < 0 ? tokens.length - 1 : this.#partners[index];
      else if (step < 0 || token.text === ';' || token.text === '=') break;
      else if ((token.text === ',' || token.kind === 'commaList') && !takesCommas) break;
      else if (token.kind === 'newline' && this.#endsStatement(index)) break;
    }
    return index;
  }

  /** Where the outermost call starts that the value at `index` is an argument of. */
  callAround(index: number): number {
    const { tokens } = this;
    let start = index;
    while (tokens[this.#parents[start]]?.text === '(' && index - start < LONGEST_CALL) {
      start = this.#parents[start];
      for (; start > 0 && index - start < LONGEST_CALL; start--) {
        const { kind, text } = tokens[start - 1];
        if ((text === ')' || text === ']') && this.#partners[start - 1] >= 0)
          start = this.#partners[start - 1] + 1;
        else if (
          kind === 'newline' ||
          kind === 'commaList' ||
          BEFORE_VALUE.test(text) ||
          /^[=;{}]$/.test(text)
        )
          break;
      }
    }
    return start;
  }

  #endsStatement(newline: number): boolean {
    if (this.family !== 'javascript')
      return this.family === 'python' && this.#depths[newline] === 0;
    const [before, after] = [this.tokens[newline - 1], this.tokens[newline + 1]];
    const isOperator = (token?: Token) => token?.kind === 'mark' && bracketStep(token) === 0;
    return (
      after?.kind !== 'newline' &&
      !isOperator(before.kind === 'newline' ? this.significantBefore(newline) : before) &&
      !isOperator(after)
    );
  }

  /** Whether the string at `index` is followed by another on the next line, with or without a `+`. */
  joinsLines(index: number): boolean {
    const after = this.slice(index + 1, index + 8).filter(({ text }) => text !== '+');
    return after[0]?.kind === 'string' && after[0].line !== this.tokens[index].line;
  }

  /** The strings of `map = "##"; map += "#."; …` from the operator at `index`, and where they end. */
  appendedStrings(index: number): { strings: Token[]; end: number } {
    const { tokens } = this;
    const name = tokens[index - 1]?.text;
    const endsStatement = (token?: Token) => token?.text === ';' || token?.kind === 'newline';
    const strings: Token[] = [];
    let end = index;
    for (let at = index; tokens[at + 1]?.kind === 'string' && endsStatement(tokens[at + 2]); at++) {
      strings.push(tokens[at + 1]);
      end = at + 2;
      for (at += 2; endsStatement(tokens[at]);) at++;
      if (tokens[at]?.text !== name || tokens[at + 1]?.text !== '+=') break;
    }
    return { strings, end };
  }

  /** Whether the value holds a list or a string at all, and is worth a closer look. */
  mayBeTable(start: number, end: number): boolean {
    if (this.#depths[start] > MAX_BRACKETS) return false;
    const head = this.slice(start, Math.min(end, start + 12)).slice(0, 6);
    const opener = head.findIndex((token) => token.kind === 'string' || bracketStep(token) > 0);
    if (opener < 0 || head[0].text === 'function') return false;
    const isTuple =
      this.family === 'python' &&
      (opener === 0 || head.some(({ text }, at) => text === '(' && head[at + 1]?.text === '('));
    for (let index = start; !isTuple && index < end; index++) {
      const { kind, text } = this.tokens[index];
      if (kind === 'string' || text === '[' || text === '{') return true;
    }
    return isTuple;
  }

  #statementStart(index: number): number {
    let start = index;
    for (; start > 0 && start > index - DECLARATION; start--) {
      const { text, kind } = this.tokens[start - 1];
      const opener = this.#partners[start - 1];
      if ((text === ']' || text === ')') && opener >= 0) start = opener + 1;
      else if (kind === 'newline' || ';{}(['.includes(text)) break;
    }
    return Math.max(start, index - DECLARATION);
  }

  /** What an `=` at `index` gives a value to. */
  statementBefore(index: number): { declarator: Token[]; targets: Token[] } {
    const head = splitCommaLists(this.slice(this.#statementStart(index), index));
    if (head.length === 1 && this.family !== 'c')
      return { declarator: head, targets: head.filter(isName) };
    const earlier = head.findLastIndex(({ text }) => text === '=');
    // In `const int ROWS = 4, COLUMNS = 6` the type is that of the first.
    const type = head.slice(
      0,
      Math.max(0, head.findIndex(({ text }) => text === '=' || text === '[') - 1),
    );
    const comma = head.findLastIndex(({ text }) => text === ',');
    const own = earlier < 0 ? head : head.slice(Math.max(earlier, comma) + 1);
    if (this.family === 'c')
      return { declarator: earlier < 0 ? head : [...type, ...own], targets: [] };
    const colon = own.findIndex(({ text }) => text === ':');
    const isAnnotated =
      colon > 0 && isName(own[colon - 1]) && !/^(?:if|else|for|while|case)$/.test(own[0].text);
    const named = isAnnotated ? own.slice(0, colon) : own;
    const isTuple =
      this.family === 'python' &&
      named.every((token, at) => (at % 2 === 0 ? isName(token) : token.text === ','));
    return { declarator: named, targets: (isTuple ? named : named.slice(-1)).filter(isName) };
  }
}
