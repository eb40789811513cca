import { InputError } from '../../../level/errors.ts';
import { attempt } from './source-text.ts';
import type { Doubt, Symbols } from './symbols.ts';
import { isName, type Token } from './tokens.ts';

export type Test = 'value' | 'zero' | 'defined' | 'undefined' | 'unknown';

interface Level {
  isActive: boolean;
  /** No later branch can be taken. */
  isSettled: boolean;
  doubt?: Doubt;
}

const DEFINED = /^(?:\.?defined|\.?def)$/i;

/** Follows `#if`, `%ifdef` and their kin as a build with no flags would. */
export class Conditions {
  /** A branch was passed over for want of a name that a build flag or another file might define. */
  skippedForFlag = false;
  readonly #levels: Level[] = [];

  /** With `otherBuild`, such branches are the ones taken. */
  constructor(
    readonly symbols: Symbols,
    readonly otherBuild: boolean,
  ) {}

  get isActive(): boolean {
    return this.#levels.at(-1)?.isActive ?? true;
  }

  /** Every branch of a condition that cannot be worked out is read, under a doubt of its own. */
  get doubt(): Doubt | undefined {
    return this.#levels.at(-1)?.doubt;
  }

  open(test: Test, head: Token, tokens: Token[], time: number): void {
    this.#levels.push({ isActive: false, isSettled: !this.isActive, doubt: this.doubt });
    this.branch(test, head, tokens, time);
  }

  /** An `else` has no test. */
  branch(test: Test | undefined, head: Token, tokens: Token[], time: number): void {
    const level = this.#levels.at(-1);
    if (!level) return;
    const earlier = this.#endDoubt(time);
    const holds = !level.isSettled && (earlier ?? (!test || this.#holds(test, head, tokens, time)));
    if (holds instanceof InputError) level.doubt = { fault: holds, until: Infinity };
    level.isActive = holds !== false;
    level.isSettled ||= holds === true;
  }

  close(time: number): void {
    this.#endDoubt(time);
    this.#levels.pop();
  }

  #endDoubt(time: number): InputError | undefined {
    const { doubt } = this;
    if (!doubt || doubt === this.#levels.at(-2)?.doubt) return undefined;
    doubt.until = time;
    return doubt.fault;
  }

  #holds(test: Test, head: Token, tokens: Token[], time: number): boolean | InputError {
    const doubt = (cause: string) =>
      new InputError(
        `the table depends on this condition, and ${cause}`,
        head.source.placeOf(head.start),
      );
    const { id, family } = this.symbols.dialects[0];
    const asksForName = test === 'defined' || test === 'undefined';
    const asksMore = asksForName && tokens.length > 1 && family === 'assembly';
    if (test === 'unknown' || tokens.length === 0 || asksMore)
      return doubt('it cannot be worked out');
    // These two ask a preprocessor, which knows no labels and no `equ`.
    const seesEquates = head.text[0] !== '%' && id !== 'sjasm';
    let needsFlag = false;
    const isDefined = (name: Token) => {
      if (id === 'nasm' && /^__\??NASM_/.test(name.text)) return true;
      const met = this.symbols.find(name.text, time);
      if (id === 'ca65' && met?.kind === 'address' && /const$/i.test(head.text))
        throw new InputError('an address may or may not be constant');
      const found = met !== undefined && met.time < time && (seesEquates || !met.isEquate);
      needsFlag ||= !found;
      return found;
    };
    const holds = attempt(() => {
      if (asksForName) return isDefined(tokens[0]) === (test === 'defined');
      return (this.#value(tokens, time, isDefined) !== 0) === (test === 'value');
    });
    if (holds instanceof InputError) return doubt(holds.reason);
    if (holds || !needsFlag) return holds;
    this.skippedForFlag = true;
    return this.otherBuild;
  }

  #value(tokens: Token[], time: number, isDefined: (name: Token) => boolean): number {
    const answered: Token[] = [];
    for (let index = 0; index < tokens.length; index++) {
      const brackets = Number(tokens[index + 1]?.text === '(');
      const name = DEFINED.test(tokens[index].text) && tokens[index + 1 + brackets];
      answered.push(
        name ? { ...name, kind: 'word', text: isDefined(name) ? '1' : '0' } : tokens[index],
      );
      if (name) index += 1 + 2 * brackets;
    }
    const expanded = this.symbols.expand(answered, time);
    // To C's preprocessor, a name that is left is 0.
    const zeros =
      this.symbols.dialects[0].family === 'c'
        ? expanded.filter((token) => isName(token) && !isDefined(token))
        : [];
    return this.symbols.valueOfExpanded(
      expanded,
      time,
      tokens[0],
      new Map(zeros.map(({ text }) => [text, 0])),
    );
  }
}
