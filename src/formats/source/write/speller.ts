import { hex, hexDigits, lastAtMost } from '../../../base/numbers.ts';
import type { Notation } from '../elements.ts';
import { type NumberLiteral, parseNumber } from '../syntax/numbers.ts';
import { errorAt } from '../syntax/source-text.ts';
import { spellCharacter } from '../syntax/strings.ts';
import { type NumberStyle, spellNumber, styleOf } from './number-style.ts';
import type { TableText } from './table-text.ts';

/** How many items around a cell set its style, and how many stand for the whole table. */
const [NEARBY, SAMPLE] = [32, 2048];
const NAME = /^[A-Za-z_.@?$][\w.@?$:]*$/;

/** Writes a value as the rest of its table would. */
export class Speller {
  readonly #dialect;
  readonly #lineFirsts: number[];
  readonly #literals = new Map<string, NumberLiteral | undefined>();
  readonly #sample: NumberLiteral[];
  readonly #others: NumberLiteral[];
  /** The name, and the raw byte in a string, that the table has for a value. */
  readonly #names = new Map<number, string>();
  readonly #rawBytes = new Set<number>();
  readonly #negatives = new Set<number>();
  #style?: { from: number; style: NumberStyle };

  /** Without `useNames` only numbers and characters are written, which mean the same anywhere. */
  constructor(
    readonly tableText: TableText,
    useNames: boolean,
    /** Elements that are no tiles, and so are always numbers. */
    readonly counts?: Set<number>,
  ) {
    const { elements, table } = tableText;
    const { values, starts, count, source } = elements;
    this.#dialect =
      table.symbols.dialects.find((dialect) =>
        parseNumber(elements.textAt(tableText.elementOf(0, 0)), dialect),
      ) ?? table.symbols.dialects[0];
    this.#lineFirsts = elements.lines.map(({ first }) => first);
    this.#sample = this.#literalsIn(0, Math.min(count, SAMPLE));
    this.#others = [...new Set(this.#sample)].slice(0, 64);
    let named = 0;
    for (let index = 0; index < count; index++) {
      const code = elements.hasText(index) ? source.text.charCodeAt(starts[index]) : 0;
      if (code === 0x2d) this.#negatives.add(values[index]);
      if (code < 0x3f) continue;
      const notation = elements.notationAt(index);
      if (notation.inString || notation.isHexPair) {
        if (code >= 0x80 && !source.isUtf8) this.#rawBytes.add(code);
      } else if (this.#names.has(values[index])) named++;
      else if (useNames && this.#isName(elements.textAt(index)))
        this.#names.set(values[index], elements.textAt(index));
    }
    if (useNames && (table.type?.accepts === 'members' || (named + this.#names.size) * 2 > count))
      this.#addSiblings();
  }

  /** The value of each name that the table is written in, or could be. */
  get names(): Record<string, number> {
    return Object.fromEntries([...this.#names].map(([value, name]) => [name, value]));
  }

  /** `value` as an item of its own, in place of the element at `index`. */
  item(value: number, index: number): string {
    const { elements, table, size } = this.tableText;
    const notation = elements.notationAt(index);
    if (notation.isHexPair)
      return /[a-f]/.test(
        elements.source.text
          .slice(elements.starts[0], elements.starts[0] + SAMPLE)
          .replace(/hex|;.*/gi, ''),
      )
        ? hexDigits(value).toLowerCase()
        : hexDigits(value);
    const accepts = table.type?.accepts;
    const unsigned = size === 1 ? value & 0xff : value;
    const negative =
      size === 1 && unsigned >= 0x80 && this.tableText.shape.bits >= 8
        ? unsigned - 0x100
        : undefined;
    const name = this.#names.get(unsigned) ?? this.#names.get(negative ?? NaN);
    const isCount = this.counts?.has(index);
    if (name && !(isCount && accepts !== 'members')) return name;
    if (accepts === 'members' || (accepts === 'truths' && unsigned > 1)) {
      throw errorAt(
        elements.textPositionOf(index),
        `the type of ${table.label} has no value ${hex(unsigned)}, so the compiler would refuse it`,
      );
    }
    const half = size === 2 ? 0x8000 : 0x80;
    if (accepts === 'signed' && size <= 2 && unsigned >= half) return String(unsigned - 2 * half);
    if (negative && this.#negatives.has(negative)) return String(negative);
    const quoting =
      notation.quoting ??
      this.#quotingNear(index) ??
      (accepts === 'characters' &&
      unsigned >= 0x80 &&
      !this.#others.some((literal) => literal.value >= 0x80)
        ? { quote: "'", escapes: 'backslash' as const }
        : undefined);
    // In C, "x" would be a pointer, so a lone character takes single quotes.
    const own = quoting && this.#dialect.integers ? { ...quoting, quote: "'" } : quoting;
    // In a wider element, C leaves the sign of a character over 0x7F to the compiler.
    const isSure = !this.#dialect.integers || size <= 1 || unsigned < 0x80;
    const character =
      own && isSure && !isCount && this.character(unsigned, { ...notation, quoting: own });
    if (character && !(this.#dialect.openCharacters && character === "'")) {
      const isOpen = this.#dialect.openCharacters === 'must' && own.quote === "'";
      return own.quote + character + (isOpen ? '' : own.quote);
    }
    return spellNumber(
      value < 0 && this.tableText.shape.bits >= 8 && size !== 1 ? value : unsigned >>> 0,
      this.#styleAt(index),
      this.#dialect,
    );
  }

  /** `value` inside a string of this notation, if it can stand there. */
  character(value: number, { quoting, encode }: Notation): string | undefined {
    if (this.#rawBytes.has(value) && !encode) return String.fromCharCode(value);
    const printable = Array.from({ length: encode ? 95 : 0 }, (_, index) => 0x20 + index);
    const code = encode ? printable.findLast((each) => encode(each) === value) : value;
    return code === undefined ? undefined : spellCharacter(code, quoting!, this.#dialect);
  }

  #isName(text: string): boolean {
    return NAME.test(text) && text !== '?' && !this.#literal(text);
  }

  /** A table written in an enum's members gets one of them for a new value too. */
  #addSiblings(): void {
    const { symbols, time } = this.tableText.table;
    for (const used of new Set(this.#names.values())) {
      const truths =
        [
          ['false', 'true'],
          ['False', 'True'],
        ].find((pair) => pair.includes(used)) ?? [];
      truths.forEach((name, value) => this.#names.set(value, name));
      for (const [value, name] of symbols.siblingsOf(used, time))
        if (!this.#names.has(value)) this.#names.set(value, name);
    }
  }

  /** A number among characters, such as one written earlier for want of a character, becomes one again. */
  #quotingNear(index: number): Notation['quoting'] {
    const { elements } = this.tableText;
    const [before, after] = [index - 1, index + 1].map((near) =>
      near >= 0 && near < elements.count ? elements.notationAt(near).quoting : undefined,
    );
    return after && before;
  }

  #literal(text: string): NumberLiteral | undefined {
    if (!this.#literals.has(text)) {
      const { dialects } = this.tableText.table.symbols;
      this.#literals.set(text, dialects.map((dialect) => parseNumber(text, dialect)).find(Boolean));
    }
    return this.#literals.get(text);
  }

  #literalsIn(from: number, to: number): NumberLiteral[] {
    const { elements } = this.tableText;
    const literals: NumberLiteral[] = [];
    for (let index = from; index < to; index++) {
      const { inString, isHexPair } = elements.notationAt(index);
      const literal = !inString && !isHexPair && this.#literal(elements.textAt(index));
      if (literal) literals.push(literal);
    }
    return literals;
  }

  #styleAt(index: number): NumberStyle {
    const line = lastAtMost(this.#lineFirsts, index);
    const [first, end] = [
      this.#lineFirsts[line],
      this.#lineFirsts[line + 1] ?? this.tableText.elements.count,
    ];
    const from = index - ((index - first) % NEARBY);
    if (this.#style?.from !== from) {
      const nearby = this.#literalsIn(
        Math.max(first, Math.min(from, end - NEARBY)),
        Math.min(end, from + NEARBY),
      );
      this.#style = {
        from,
        style: styleOf(
          nearby.length > 0 ? nearby : this.#sample.slice(0, 4 * NEARBY),
          this.#others,
        ),
      };
    }
    return this.#style.style;
  }
}
