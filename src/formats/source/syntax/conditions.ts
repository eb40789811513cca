import { attempt, InputError } from '../../../base/errors.ts';
import { checkCertain, type Doubt, isInDoubt } from './definition.ts';
import type { SourceSymbols } from './symbols.ts';
import { isName, type Token } from './tokens.ts';

export type ConditionTest = 'value' | 'zero' | 'defined' | 'undefined' | 'unknown';

/** An `if` or an `elif`. */
export interface Condition {
  test: ConditionTest;
  head: Token;
  operands: Token[];
  /** The line after it, which shows whether it is an include guard. */
  next?: Token[];
}

/** A file that was not read, and may define names. */
interface Unseen {
  /** Completes "NAME may be defined by". */
  what: string;
  /** Those that it may define, if not any at all. */
  names?: RegExp;
}

interface OpenCondition {
  isActive: boolean;
  /** No later branch can be taken. */
  isSettled: boolean;
  doubt?: Doubt;
}

const DEFINED = /^(?:\.?defined|\.?def)$/i;
const GUARD_NAME = /_(?:H|HH|HPP|INC|ASM|GUARD)_*$|INCLUDED/i;

/** Whether a name only keeps a file from being read twice, so that nothing else would define it. */
function isGuard(name: string, { next = [] }: Condition): boolean {
  const at = next.findIndex(({ text }) => text === name);
  const isDefinedBare = at > 0 && at === next.length - 1 && /define$/i.test(next[at - 1].text);
  return isDefinedBare || (at >= 0 && GUARD_NAME.test(name));
}

/** Follows `#if`, `%ifdef` and their kin as the build would. */
export class Conditions {
  /** A branch was passed over for want of a name that a flag could define. */
  skippedForFlag = false;
  readonly unseen: Unseen[] = [];
  readonly #levels: OpenCondition[] = [];

  constructor(
    readonly symbols: SourceSymbols,
    /** The names given to `-U`. */
    readonly undefines: string[],
    /** A branch that needs a flag is read as well, under a doubt. */
    readonly takesFlagged: boolean,
  ) {}

  get isActive(): boolean {
    return this.#levels.at(-1)?.isActive ?? true;
  }

  /** Every branch of a condition that cannot be worked out is read, under a doubt of its own. */
  get doubt(): Doubt | undefined {
    return this.#levels.at(-1)?.doubt;
  }

  open(condition: Condition, time: number): void {
    this.#levels.push({ isActive: false, isSettled: !this.isActive, doubt: this.doubt });
    this.branch(condition, time);
  }

  /** An `else` has no condition. */
  branch(condition: Condition | undefined, time: number): void {
    const level = this.#levels.at(-1);
    if (!level) return;
    const earlier = this.#endDoubt(time);
    const holds = !level.isSettled && (earlier ?? (!condition || this.#holds(condition, time)));
    if (holds instanceof InputError) level.doubt = { error: holds, until: Infinity };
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
    return doubt.error;
  }

  #holds(condition: Condition, time: number): boolean | InputError {
    const { test, head, operands } = condition;
    const doubt = (cause: string) =>
      new InputError(
        `the table depends on this condition, and ${cause}`,
        head.source.placeOf(head.start),
      );
    const asksForName = test === 'defined' || test === 'undefined';
    // C ignores what follows the name, and assemblers differ.
    const asksMore = asksForName && operands.length > 1 && head.text[0] !== '#';
    if (test === 'unknown' || operands.length === 0 || asksMore)
      return doubt('it cannot be worked out');
    let flag: string | undefined;
    const isDefined = ({ text }: Token) => {
      const found = this.#isDefined(text, condition, time);
      if (!found) flag ??= text;
      return found;
    };
    const holds = attempt(() => {
      if (asksForName) return isDefined(operands[0]) === (test === 'defined');
      return (this.#value(operands, time, isDefined) !== 0) === (test === 'value');
    });
    if (holds instanceof InputError)
      return holds.reason.startsWith('the table depends') ? holds : doubt(holds.reason);
    if (holds || !flag) return holds;
    this.skippedForFlag = true;
    return this.takesFlagged && doubt(`${flag} is not defined; -D ${flag} defines it`);
  }

  /** It throws where the answer lies in something that was not read. */
  #isDefined(name: string, condition: Condition, time: number): boolean {
    const [dialect] = this.symbols.dialects;
    const head = condition.head.text;
    const last = this.symbols.lastMet(name, time);
    // `%ifdef` and `#ifdef` belong to a preprocessor, which knows no labels and no `equ`.
    const met =
      last?.isEquate && (dialect.ifdefSeesOnlyMacros || /^[%#]/.test(head)) ? undefined : last;
    if (met?.kind === 'address' && dialect.unsureConstants && /const$/i.test(head))
      throw new InputError('an address may or may not be constant');
    // An include guard that is in doubt counts as not set, so that its file is read.
    if ((!met || isInDoubt(met, time)) && isGuard(name, condition)) return false;
    if (met) {
      checkCertain(met, time);
      return met.kind !== 'undefined';
    }
    if (this.undefines.includes(name)) return false;
    if (dialect.predefined?.test(name)) return true;
    const by = dialect.reserved?.test(name)
      ? `the ${dialect.family === 'assembly' ? 'assembler' : 'compiler'} itself`
      : this.unseen.find(({ names }) => names?.test(name) ?? true)?.what;
    if (!by) return false;
    throw new InputError(`${name} may be defined by ${by}; -D ${name} or -U ${name} settles it`);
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
    const zeros = this.symbols.dialects[0].undefinedIsZero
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
