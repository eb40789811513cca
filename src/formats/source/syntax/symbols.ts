import { InputError } from '../../../level/errors.ts';
import type { Budget } from './budget.ts';
import { CharacterMaps } from './character-maps.ts';
import type { Dialect } from './dialect.ts';
import { evaluate, type Names } from './evaluate.ts';
import { withoutRuns } from './lexer.ts';
import { attempt, faultAt, lastAtMost, NoTableError } from './source-text.ts';
import { checkDepth, closingIndex, quote, splitAt, textOf, type Token } from './tokens.ts';

/** A stretch of the file that holds only under a condition that could not be worked out. */
export interface Doubt {
  fault: InputError;
  until: number;
}

export interface Definition {
  name: Token;
  /** What it is called where it is used, such as `Tile::Wall`. */
  key?: string;
  /** `text` is pasted where it is used, `value` is worked out where it is defined. */
  kind: 'text' | 'value' | 'address' | 'undefined';
  body: Token[];
  parameters?: string[];
  /** Added to the body's value: an enum counts on from the last value that it gave. */
  plus?: number;
  /** Shared by the members of one enum. */
  siblings?: Token[];
  /** It may stand in a function, so another definition of the name may be the one that counts. */
  isLocal?: boolean;
  /** When it was met. A name can be defined again, so every lookup says when it is made. */
  time: number;
  doubt?: Doubt;
  values?: Map<Dialect, number>;
}

const C_TYPE = /^(?:(?:un)?signed|char|short|int|long|bool|byte|enum|[us]\d+|\w+_t)$/;

export class Symbols {
  /** Included files that were not found, and might have defined a name. */
  readonly missingFiles: string[] = [];
  /** What each typedef or enum stands for. */
  readonly types = new Map<string, string>();
  readonly characters = new CharacterMaps();
  readonly #history = new Map<string, { times: number[]; definitions: Definition[] }>();
  readonly #resolving = new Set<Definition>();
  readonly #changes: number[] = [];
  #hasText = false;

  constructor(
    readonly dialects: Dialect[],
    readonly budget: Budget,
  ) {}

  define(definition: Definition, key = definition.name.text): void {
    const history = this.#history.get(key) ?? { times: [], definitions: [] };
    this.#history.set(key, history);
    // C's macros are all met before its constants.
    const index = lastAtMost(history.times, definition.time) + 1;
    const latest = { ...definition, key, body: withoutRuns(definition.body) };
    history.times.splice(index, 0, definition.time);
    history.definitions.splice(index, 0, latest);
    if (definition.time > (this.#changes.at(-1) ?? -1)) this.#changes.push(definition.time);
    this.#hasText ||= definition.kind === 'text';
    if (this.dialects.some((dialect) => dialect.ignoresCase)) {
      this.#history.set(`\0${key.toLowerCase()}`, history);
    }
    // A counter is worked out at each step, or its last value would lie too deep to reach.
    if (index > 0 && definition.kind === 'value' && this.dialects[0].family === 'assembly') {
      for (const dialect of this.dialects)
        attempt(() => this.#valueOf(latest, latest.name, dialect));
    }
  }

  /** The definition in force at `time`. A value or an address may also be defined further on. */
  find(name: string, time: number): Definition | undefined {
    const history = this.#historyOf(name);
    if (!history) return undefined;
    const earlier = history.definitions[lastAtMost(history.times, time - 1)];
    const found = earlier ?? history.definitions.find(({ kind }) => kind !== 'text');
    return found?.kind === 'undefined' ? undefined : found;
  }

  isDefined(name: string, time: number): boolean {
    return (this.find(name, time)?.time ?? Infinity) < time;
  }

  changedBetween(one: number, other: number): boolean {
    const latest = (time: number) => lastAtMost(this.#changes, time - 1);
    return latest(one) !== latest(other) || this.characters.at(one) !== this.characters.at(other);
  }

  /** The operands of a plain product, looking through brackets and through a name for it. */
  factorsOf(tokens: Token[], time: number, depth = 0): Token[][] {
    const isBracketed = tokens[0]?.text === '(' && closingIndex(tokens, 0) === tokens.length - 1;
    const inner = isBracketed
      ? tokens.slice(1, -1)
      : tokens.length === 1 && this.find(tokens[0].text, time)?.body;
    if (inner && depth < 8) return this.factorsOf(inner, time, depth + 1);
    const factors = splitAt(tokens, '*');
    const isPlain = (factor: Token[]) =>
      factor.length === 1 || closingIndex(factor, 0) === factor.length - 1;
    return factors.every((factor) => factor.length > 0 && isPlain(factor)) ? factors : [tokens];
  }

  definitions(): Definition[] {
    return [...new Set(this.#history.values())].flatMap(({ definitions }) => definitions);
  }

  /** `tokens` with every text macro pasted in. It is the same array if there is none. */
  expand(tokens: Token[], time: number, active: Definition[] = []): Token[] {
    const macroAt = (token: Token) => {
      const found = token.kind === 'word' ? this.find(token.text, time) : undefined;
      return found?.kind === 'text' && !active.includes(found) ? found : undefined;
    };
    if (!this.#hasText || !tokens.some((token) => token.kind === 'run' || macroAt(token)))
      return tokens;
    const plain = withoutRuns(tokens);
    const expanded: Token[] = [];
    for (let index = 0; index < plain.length; index++) {
      const token = plain[index];
      const macro = macroAt(token);
      const close =
        macro?.parameters && plain[index + 1]?.text === '(' ? closingIndex(plain, index + 1) : -1;
      if (!macro || (macro.parameters && close < 0)) {
        expanded.push(token);
        continue;
      }
      checkDepth(active.length, token);
      this.#checkCertain(macro, time);
      let { body } = macro;
      if (macro.parameters) {
        const given = splitAt(plain.slice(index + 2, close)).map((one) =>
          this.expand(one, time, active),
        );
        if (given.length !== Math.max(1, macro.parameters.length)) {
          throw faultAt(token, `${quote(token.text)} takes ${macro.parameters.length} arguments`);
        }
        body = body.flatMap((each) => given[macro.parameters!.indexOf(each.text)] ?? each);
        index = close;
      }
      // A name for one token multiplies nothing, so it still works once the budget is spent.
      if (body.length > 1) this.budget.spendTokens(body.length, token);
      for (const each of this.expand(body, time, [...active, macro])) expanded.push(each);
    }
    return expanded;
  }

  /** The whole number that `tokens` give at `time`. `known` has names that the caller answers for. */
  value(tokens: Token[], time: number, known?: Map<string, number>): number {
    return this.valueOfExpanded(this.expand(withoutRuns(tokens), time), time, tokens[0], known);
  }

  valueOfExpanded(tokens: Token[], time: number, at: Token, known?: Map<string, number>): number {
    if (tokens.length === 0) throw faultAt(at, `${quote(at.text)} stands for nothing`);
    const value = this.agreed(tokens, (dialect) =>
      evaluate(tokens, dialect, this.#names(time, dialect, known)),
    );
    if (Number.isInteger(value)) return value;
    throw faultAt(at, `${value} is not a whole number`);
  }

  /** What every dialect that can read `tokens` makes of them. */
  agreed<T>(
    tokens: Token[],
    read: (dialect: Dialect) => T,
    describe: (result: T) => string = String,
  ): T {
    if (this.dialects.length === 1) return read(this.dialects[0]);
    const outcomes = this.dialects.map((dialect) => ({
      dialect,
      result: attempt(() => read(dialect)),
    }));
    const readings = outcomes.filter(
      (outcome): outcome is { dialect: Dialect; result: T } =>
        !(outcome.result instanceof InputError),
    );
    if (readings.length === 0) throw outcomes[0].result;
    const [first] = readings;
    const other = readings.find(({ result }) => describe(result) !== describe(first.result));
    if (!other) return first.result;
    const [one, two] = [first, other].map(
      ({ dialect, result }) => `${describe(result).slice(0, 60)} to ${dialect.name}`,
    );
    const advice =
      first.dialect.id === other.dialect.id
        ? 'Add brackets'
        : `Name the assembler in a comment: "tileprobe: ${first.dialect.id}" or "tileprobe: ${other.dialect.id}"`;
    throw faultAt(tokens[0], `${quote(textOf(tokens))} is ${one} but ${two}. ${advice}`);
  }

  #historyOf(name: string) {
    const exact = this.#history.get(name) ?? this.#history.get(`\0${name.toLowerCase()}`);
    // C++ may name the namespace or class that a constant was defined in.
    const scoped = !exact && this.dialects[0].family === 'c' && /^\w+(?:::|\.)(.+)$/.exec(name);
    return scoped
      ? (this.#history.get(scoped[1]) ?? this.#history.get(scoped[1].replace(/^.*::/, '')))
      : exact;
  }

  #names(time: number, dialect: Dialect, known?: Map<string, number>): Names {
    return {
      value: (name) =>
        known?.get(name.text) ?? this.#valueOf(this.definitionOf(name, time), name, dialect),
      character: (code) => this.characters.at(time)?.(code) ?? code,
      typeOf: (words) => {
        const names = words.map(({ text }) => this.types.get(text) ?? (C_TYPE.test(text) ? text : undefined));
        return names.includes(undefined) ? undefined : names.join(' ');
      },
    };
  }

  /** As `find`, but it must exist and be beyond doubt. */
  definitionOf(name: Token, time: number): Definition {
    const found = this.find(name.text, time);
    if (!found) {
      const missing = this.missingFiles.slice(0, 3).join(', ');
      const hint = missing && ` (not found beside this file: ${missing})`;
      throw faultAt(
        name,
        `${quote(name.text)} is not defined in this file or those it includes${hint}`,
      );
    }
    this.#checkCertain(found, time);
    const { definitions } = this.#historyOf(name.text)!;
    const rival =
      definitions.length < 1000 &&
      definitions.find(
        (other) =>
          (found.isLocal || other.isLocal) && this.#spelling(other) !== this.#spelling(found),
      );
    if (!rival) return found;
    const lines = [found, rival].map(({ name: at }) => at.source.placeOf(at.start).line);
    throw faultAt(
      name,
      `${quote(name.text)} is set in more than one place (lines ${lines.join(' and ')})`,
    );
  }

  #spelling({ body, plus }: Definition): string {
    return `${textOf(body)}+${plus ?? 0}`;
  }

  #checkCertain({ doubt }: Definition, time: number): void {
    if (doubt && time > doubt.until) throw doubt.fault;
  }

  #valueOf(definition: Definition, use: Token, dialect: Dialect): number {
    const known = definition.values?.get(dialect);
    if (known !== undefined) return known;
    if (definition.kind === 'address') {
      throw new NoTableError(
        `${quote(use.text)} is an address, not a constant`,
        use.source.placeOf(use.start),
      );
    }
    if (definition.kind === 'text' || this.#resolving.has(definition)) {
      const reason = definition.parameters ? 'needs arguments' : 'is defined in terms of itself';
      throw faultAt(use, `${quote(use.text)} ${reason}`);
    }
    checkDepth(this.#resolving.size, use);
    this.#resolving.add(definition);
    try {
      const { time, plus } = definition;
      const body = this.expand(definition.body, time);
      if (body.length === 0 && plus === undefined) {
        throw faultAt(use, `${quote(use.text)} is not a constant`);
      }
      const value =
        (body.length > 0 ? evaluate(body, dialect, this.#names(time, dialect)) : 0) + (plus ?? 0);
      (definition.values ??= new Map()).set(dialect, value);
      return value;
    } finally {
      this.#resolving.delete(definition);
    }
  }
}

/** What follows `#define` or `%define`. Parameters count only if they touch the name. */
export function textMacro([name, ...rest]: Token[]): Pick<
  Definition,
  'name' | 'kind' | 'body' | 'parameters'
> {
  const close = rest[0]?.text === '(' && rest[0].start === name.end ? closingIndex(rest, 0) : -1;
  if (close < 0) return { name, kind: 'text', body: rest };
  const parameters = close === 1 ? [] : splitAt(withoutRuns(rest.slice(1, close))).map(textOf);
  return { name, kind: 'text', parameters, body: rest.slice(close + 1) };
}
