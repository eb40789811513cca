import { counted } from '../../base/words.ts';
import { plainDecimal } from '../text.ts';
import type { Elements, Notation } from './elements.ts';
import { agreed } from './syntax/agreed.ts';
import type { Encode } from './syntax/character-maps.ts';
import type { BinaryFile } from './syntax/includes.ts';
import { splitCommaLists } from './syntax/lexer.ts';
import { factorsOf, widthAmong } from './syntax/products.ts';
import { errorAt, type TextSpan } from './syntax/source-text.ts';
import { type DecodedString, decodeString, type Quoting } from './syntax/strings.ts';
import type { SourceSymbols } from './syntax/symbols.ts';
import { spanOf, splitAt, textOf, type Token } from './syntax/tokens.ts';

const PLAIN_STRING = /^(?:"[ !#-[\]-z|~]{2,}"|'[ -&(-[\]-z|~]{2,}')$/;
const NOWHERE: TextSpan = { start: 0, end: 0 };

/** Stands for the bytes of a file, if that was found. */
export interface BinaryToken extends Token {
  binary: BinaryFile | undefined;
}

/** Adds numbers, characters and strings to a table, in any language. */
export class ItemReader {
  time = 0;
  notation: Notation = { size: 1 };
  /** What is stored of each number, if not all of it. */
  part?: (value: number) => number;
  /** What each name or character in a comma list came to, for as long as no name has changed. */
  readonly #seen = new Map<string, [value: number, notationId: number]>();
  #numberNotation?: number;
  #stringNotation?: { quote: string; id: number };

  constructor(
    readonly elements: Elements,
    readonly symbols: SourceSymbols,
  ) {}

  /** Says where in the file the next items stand, and how they are stored. */
  moveTo(time: number, notation = this.notation): void {
    if (notation.size !== this.notation.size || notation.directive !== this.notation.directive) {
      this.#seen.clear();
      this.#numberNotation = this.#stringNotation = undefined;
    } else if (this.#seen.size > 0 && this.symbols.changedBetween(this.time, time))
      this.#seen.clear();
    this.time = time;
    this.notation = notation;
  }

  /** The span of `tokens`, if they are written together in the main file. */
  spanOf(tokens: Token[]): TextSpan {
    const { source } = this.elements;
    const isOwn = tokens.every(
      (token, index) =>
        token.source === source && (index === 0 || token.start >= tokens[index - 1].end),
    );
    return isOwn && tokens.length > 0 ? spanOf(tokens) : NOWHERE;
  }

  value(tokens: Token[]): number {
    return this.symbols.value(tokens, this.time);
  }

  decode(token: Token): DecodedString {
    const read = (dialect: SourceSymbols['dialects'][0]) => decodeString(token, dialect);
    if (!token.text.includes('\\'))
      return read(
        this.symbols.dialects.find(({ quotes }) => quotes[token.text[0]]) ??
          this.symbols.dialects[0],
      );
    return agreed(this.symbols.dialects, [token], read, ({ codes }) =>
      counted(codes.length, 'byte'),
    );
  }

  /** One element from `expanded`, which is what the text at `written` comes to. */
  addScalar(expanded: Token[], written = expanded): void {
    const isCharacter = expanded.length === 1 && expanded[0].kind === 'string';
    const { start, end } = this.spanOf(written);
    const string = isCharacter ? this.decode(expanded[0]) : undefined;
    // In a wider element it matters whether C's `char` has a sign.
    const maySpread = this.notation.size > 1 && this.symbols.dialects[0].integers;
    if (string?.codes.length === 1 && !(maySpread && string.codes[0] >= 0x80)) {
      const notation = this.#notationFor(string, false);
      const [code] = string.codes;
      return this.#add(
        notation.encode?.(code) ?? code,
        this.elements.notationId(notation),
        written[0],
        start,
        end,
      );
    }
    const value = this.symbols.valueOfExpanded(
      expanded,
      this.time,
      written[0],
      undefined,
      this.notation.size <= 1,
    );
    // ~0xF0 is -241, which fits no byte, but 0x0F is meant.
    const isComplement = value < 0 && value >= -256 && /~|not/i.test(textOf(expanded));
    const stored = isComplement && this.notation.size === 1 ? value & 0xff : value;
    this.#add(this.part?.(value) ?? stored, this.#numberNotationId(), written[0], start, end);
  }

  /** Adds `token` if it is a plain number, as nearly every item is. */
  addLiteral({ text, source, start, end }: Token): boolean {
    const value = this.symbols.literal(text);
    if (value === undefined || value > 0xff || this.part) return false;
    const isOwn = source === this.elements.source;
    this.elements.add(value, this.#numberNotationId(), isOwn ? start : 0, isOwn ? end : 0);
    return true;
  }

  /** Adds `token` if it is a string of several characters that each stand for themselves. */
  addPlainString({ text, source, start }: Token): boolean {
    const { elements, symbols, notation } = this;
    const [quote] = text;
    const escapes = symbols.dialects[0].quotes[quote];
    if (!escapes || source !== elements.source || !PLAIN_STRING.test(text)) return false;
    const encode = notation.encode ?? symbols.characters.at(this.time);
    if (encode) return false;
    if (this.#stringNotation?.quote !== quote) {
      this.#stringNotation = {
        quote,
        id: elements.notationId(this.#notationFor({ quote, escapes }, true)),
      };
    }
    const { id } = this.#stringNotation;
    for (let index = 1; index < text.length - 1; index++) {
      elements.add(text.charCodeAt(index), id, start + index, start + index + 1);
    }
    return true;
  }

  addString(token: Token, string = this.decode(token)): void {
    const notation = this.#notationFor(string, true);
    const notationId = this.elements.notationId(notation);
    const isOwn = token.source === this.elements.source;
    const { codes, offsets } = string;
    for (let index = 0; index < codes.length; index++) {
      const value = notation.encode?.(codes[index]) ?? codes[index];
      if (value > 0xff || value < 0)
        throw errorAt({ ...token, start: offsets[2 * index] }, `${value} does not fit a byte`);
      this.elements.add(
        value,
        notationId,
        isOwn ? offsets[2 * index] : 0,
        isOwn ? offsets[2 * index + 1] : 0,
      );
    }
  }

  /** The items of a comma list. `addItem` is asked once for each spelling. */
  addCommaList(commaList: Token, addItem: (item: Token[]) => void): void {
    const { elements, symbols } = this;
    const { text } = commaList;
    const isOwn = commaList.source === elements.source;
    const numberNotation = this.#numberNotationId();
    for (let comma = 0; comma < text.length;) {
      let start = comma + 1;
      while (text.charCodeAt(start) <= 0x20) start++;
      for (comma = start; comma < text.length && text.charCodeAt(comma) !== 0x2c;) comma++;
      let end = comma;
      while (text.charCodeAt(end - 1) <= 0x20) end--;
      const from = isOwn ? commaList.start + start : 0;
      const to = isOwn ? commaList.start + end : 0;
      const literal = plainDecimal(text, start, end) ?? symbols.literal(text.slice(start, end));
      if (literal !== undefined && literal <= 0xff && !this.part) {
        elements.add(literal, numberNotation, from, to);
        continue;
      }
      const word = text.slice(start, end);
      const seen = this.#seen.get(word);
      if (seen) {
        elements.add(seen[0], seen[1], from, to);
        continue;
      }
      const [first, groups] = [elements.count, elements.groups.length];
      const kind = word[0] === "'" ? 'string' : 'word';
      addItem([
        {
          ...commaList,
          kind,
          text: word,
          start: commaList.start + start,
          end: commaList.start + end,
        },
      ]);
      const isPlain = elements.count === first + 1 && elements.groups.length === groups;
      if (isPlain && !elements.notationAt(first).inString) {
        this.#seen.set(word, [elements.values[first], elements.notationIds[first]]);
      }
    }
  }

  /** Notes the row lengths that a count such as `WIDTH * HEIGHT` suggests. */
  hintFrom(count: Token[]): void {
    const factors = factorsOf(this.symbols, count, this.time);
    const width = factors.length === 2 && widthAmong(factors);
    if (width) this.elements.widthHints.unshift({ width: this.value(width), isCertain: true });
  }

  #numberNotationId(): number {
    return (this.#numberNotation ??= this.elements.notationId(this.#notationWith()));
  }

  #notationFor({ quote, escapes }: Quoting, inString: boolean): Notation {
    const encode = this.notation.encode ?? this.symbols.characters.at(this.time);
    return this.#notationWith({ quote, escapes }, inString, encode);
  }

  #notationWith(quoting?: Quoting, inString?: boolean, encode?: Encode): Notation {
    const { size, directive, stringsOnly } = this.notation;
    return { size, directive, stringsOnly, quoting, inString, encode };
  }

  #add(value: number, notationId: number, at: Token, start: number, end: number): void {
    const bits = 8 * Math.min(4, this.notation.size || 4);
    if (value >= 2 ** bits || value < -(2 ** (bits - 1))) {
      throw errorAt(at, `${value} does not fit ${bits === 8 ? 'a byte' : `${bits} bits`}`);
    }
    this.elements.add(value, notationId, start, end);
  }
}

/** As `argumentsOf`, with macros pasted in. The first alone is quick to get, however many follow. */
export function operandsIn(
  tokens: Token[],
  symbols: SourceSymbols,
  time: number,
  onlyFirst = false,
): Token[][] {
  const written = onlyFirst ? splitAt(tokens)[0] : tokens;
  const all = argumentsOf(symbols.expand(written, time)).filter((item) => item.length > 0);
  return onlyFirst ? all.slice(0, 1) : all;
}

/** The operands of a directive or the arguments of a call. */
export function argumentsOf(tokens: Token[]): Token[][] {
  return tokens.length === 0 ? [] : splitAt(splitCommaLists(tokens));
}
