import { attempt } from '../../../base/errors.ts';
import { lastAtMost } from '../../../base/numbers.ts';
import { agreed } from './agreed.ts';
import type { Budget } from './budget.ts';
import { CharacterMaps } from './character-maps.ts';
import { checkCertain, type Definition } from './definition.ts';
import type { Dialect } from './dialect.ts';
import { evaluate, type Scope } from './evaluate.ts';
import { converted, typed, type TypedNumber } from './integers.ts';
import { splitCommaLists } from './lexer.ts';
import { parseNumber } from './numbers.ts';
import { errorAt, NoTableError } from './source-text.ts';
import { expandText } from './text-macros.ts';
import { checkDepth, excerpt, textOf, type Token } from './tokens.ts';

interface Definitions {
  times: number[];
  definitions: Definition[];
}

const MAX_SIBLINGS = 256;
const KEPT_LITERALS = 1 << 16;
const C_TYPE = /^(?:(?:un)?signed|char|short|int|long|bool|byte|enum|[us]\d+|\w+_t)$/;

function insert<T>(list: T[], index: number, item: T): void {
  if (index === list.length) list.push(item);
  else list.splice(index, 0, item);
}

export class SourceSymbols {
  /** Included files that were not found, and might have defined a name. */
  readonly missingFiles: string[] = [];
  /** What each typedef or enum stands for. */
  readonly types = new Map<string, string>();
  readonly characters = new CharacterMaps();
  readonly #history = new Map<string, Definitions>();
  readonly #lowerCase = new Map<string, Definitions>();
  readonly #resolving = new Set<Definition>();
  readonly #changes: number[] = [];
  readonly #literals = new Map<string, number>();
  readonly #ignoresCase: boolean;
  #hasText = false;

  constructor(
    readonly dialects: Dialect[],
    readonly budget: Budget,
  ) {
    this.#ignoresCase = dialects.some((dialect) => dialect.ignoresCase);
  }

  define(definition: Definition, key = definition.name.text): void {
    // Where only some of the dialects ignore case, two spellings may be two names.
    const mayDiffer = this.#ignoresCase && !this.dialects[0].ignoresCase;
    const history = this.#history.get(key) ??
      (mayDiffer ? undefined : this.#inAnyCase(key)) ?? { times: [], definitions: [] };
    this.#history.set(key, history);
    // Not always last: the preprocessor has noted all of C's macros before any constant is met.
    const index = lastAtMost(history.times, definition.time) + 1;
    insert(history.times, index, definition.time);
    insert(history.definitions, index, definition);
    if (definition.time > (this.#changes.at(-1) ?? -1)) this.#changes.push(definition.time);
    this.#hasText ||= definition.kind === 'text';
    if (this.#ignoresCase || definition.ignoresCase)
      this.#lowerCase.set(key.toLowerCase(), history);
    // `n = n + 1` is evaluated at once, or a long loop would chain past the depth limit.
    const isCounting = index === 1 || history.definitions[index - 1]?.values !== undefined;
    if (isCounting && definition.kind === 'value' && this.dialects[0].counters) {
      for (const dialect of this.dialects)
        attempt(() => this.#valueOf(definition, definition.name, dialect));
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

  /** What was last said of a name before `time`, even if that was to undefine it. */
  lastMet(name: string, time: number): Definition | undefined {
    const history = this.#historyOf(name);
    return history?.definitions[lastAtMost(history.times, time - 1)];
  }

  changedBetween(one: number, other: number): boolean {
    const latest = (time: number) => lastAtMost(this.#changes, time - 1);
    return latest(one) !== latest(other) || this.characters.at(one) !== this.characters.at(other);
  }

  /** The other members of the enum that `name` is in, as they are written where it is, by value. */
  siblingsOf(name: string, time: number): [value: number, name: string][] {
    const scope = /^.*(?:\.|::)/.exec(name)?.[0] ?? '';
    const siblings = this.find(name, time)?.siblings?.slice(0, MAX_SIBLINGS) ?? [];
    return siblings.flatMap((sibling) => {
      const text = scope + sibling.text;
      const value = attempt(() => this.value([{ ...sibling, text }], time));
      return typeof value === 'number' ? [[value, text]] : [];
    });
  }

  definitions(): Definition[] {
    return [...new Set(this.#history.values())].flatMap(({ definitions }) => definitions);
  }

  /** `tokens` with every text macro pasted in. It is the same array if there is none. */
  expand(tokens: Token[], time: number): Token[] {
    return this.#hasText ? expandText(this, tokens, time) : tokens;
  }

  /** The value of a plain number that the dialects agree on. Cached, since tables are nearly all such. */
  literal(text: string): number | undefined {
    let value = this.#literals.get(text);
    if (value === undefined) {
      const readings = this.dialects
        .map((dialect) => parseNumber(text, dialect)?.value)
        .filter((reading) => reading !== undefined);
      value = readings.every((reading) => reading === readings[0]) ? (readings[0] ?? -1) : -1;
      if (this.#literals.size < KEPT_LITERALS) this.#literals.set(text, value);
    }
    return value < 0 ? undefined : value;
  }

  /** The whole number that `tokens` give at `time`. `known` overrules the value of some names. */
  value(tokens: Token[], time: number, known?: Map<string, number>): number {
    return this.valueOfExpanded(this.expand(splitCommaLists(tokens), time), time, tokens[0], known);
  }

  /** With `isByte`, dialects need agree only on the byte that is stored. */
  valueOfExpanded(
    tokens: Token[],
    time: number,
    at: Token,
    known?: Map<string, number>,
    isByte = false,
  ): number {
    if (tokens.length === 0) throw errorAt(at, `${excerpt(at.text)} stands for nothing`);
    const plain = tokens.length === 1 ? this.literal(tokens[0].text) : undefined;
    if (plain !== undefined) return plain;
    const value = agreed(
      this.dialects,
      tokens,
      (dialect) => evaluate(tokens, dialect, this.#names(time, dialect, known)).value,
      (each) => String(isByte && each < 0 && each >= -0x80 ? each + 0x100 : each),
    );
    if (Number.isInteger(value)) return value;
    throw errorAt(at, `${value} is not a whole number`);
  }

  #inAnyCase(name: string) {
    return this.#lowerCase.size > 0 ? this.#lowerCase.get(name.toLowerCase()) : undefined;
  }

  #historyOf(name: string) {
    const exact = this.#history.get(name) ?? this.#inAnyCase(name);
    const scoped = !exact && this.dialects[0].qualifiedNames && /^\w+(?:::|\.)(.+)$/.exec(name);
    return scoped
      ? (this.#history.get(scoped[1]) ?? this.#history.get(scoped[1].replace(/^.*::/, '')))
      : exact;
  }

  #names(time: number, dialect: Dialect, known?: Map<string, number>): Scope {
    return {
      value: (name) =>
        known?.has(name.text)
          ? typed(known.get(name.text)!, dialect)
          : this.#valueOf(this.definitionOf(name, time), name, dialect),
      character: (code) => this.characters.at(time)?.(code) ?? code,
      typeOf: (words) => this.#typeOf(words.map(({ text }) => text)),
    };
  }

  #typeOf(words: string[]): string | undefined {
    const names = words.map(
      (word) => this.types.get(word) ?? (C_TYPE.test(word) ? word : undefined),
    );
    return names.includes(undefined) ? undefined : names.join(' ');
  }

  /** As `find`, but it must exist and be beyond doubt. */
  definitionOf(name: Token, time: number): Definition {
    const found = this.find(name.text, time);
    if (!found) {
      const missing = this.missingFiles.slice(0, 3).join(', ');
      const hint = missing && ` (not found: ${missing})`;
      throw errorAt(
        name,
        `${excerpt(name.text)} is not defined in this file or those it includes${hint}`,
      );
    }
    checkCertain(found, time);
    const { definitions } = this.#historyOf(name.text)!;
    const conflicting =
      definitions.length < 1000 &&
      definitions.find(
        (other) =>
          (found.isLocal || other.isLocal) && this.#spelling(other) !== this.#spelling(found),
      );
    if (!conflicting) return found;
    const lines = [found, conflicting].map(({ name: at }) => at.source.placeOf(at.start).line);
    throw errorAt(
      name,
      `${excerpt(name.text)} is set in more than one place (lines ${lines.join(' and ')})`,
    );
  }

  #spelling({ body, plus }: Definition): string {
    return `${textOf(body)}+${plus ?? 0}`;
  }

  #valueOf(definition: Definition, use: Token, dialect: Dialect): TypedNumber {
    const known = definition.values?.get(dialect);
    if (known !== undefined) return known;
    if (definition.kind === 'address') {
      throw new NoTableError(
        `${excerpt(use.text)} is an address, not a constant`,
        use.source.placeOf(use.start),
      );
    }
    if (definition.kind === 'text' || this.#resolving.has(definition)) {
      const reason = definition.parameters ? 'needs arguments' : 'is defined in terms of itself';
      throw errorAt(use, `${excerpt(use.text)} ${reason}`);
    }
    checkDepth(this.#resolving.size, use);
    this.#resolving.add(definition);
    try {
      const { time, plus, type } = definition;
      const body = this.expand(splitCommaLists(definition.body), time);
      if (body.length === 0 && plus === undefined) {
        throw errorAt(use, `${excerpt(use.text)} is not a constant`);
      }
      const given =
        body.length > 0 ? evaluate(body, dialect, this.#names(time, dialect)) : { value: 0 };
      const declared = type && this.#typeOf(type);
      const counted = plus === undefined ? given : typed(given.value + plus, dialect);
      const value = declared ? converted(given.value, declared, dialect) : counted;
      if (!value)
        throw errorAt(definition.name, `${given.value} does not fit the type ${declared}`);
      (definition.values ??= new Map()).set(dialect, value);
      return value;
    } finally {
      this.#resolving.delete(definition);
    }
  }
}
