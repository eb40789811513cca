import type { InputError } from '../../../level/errors.ts';
import type { Elements } from '../elements.ts';
import { argumentsOf, ItemReader } from '../items.ts';
import { withoutRuns } from '../syntax/lexer.ts';
import { faultAt, NoTableError, type Span } from '../syntax/source-text.ts';
import {
  bracketStep,
  checkBrackets,
  checkDepth,
  closingIndex,
  MAX_BRACKETS,
  quote,
  splitAt,
  type Token,
} from '../syntax/tokens.ts';
import type { Table } from '../table.ts';
import { type DataDirective, directiveOf } from './directives.ts';

/** A loop or macro call in the main file, which the statements that it gives all point to. */
export interface Origin extends Span {
  isRepeat: boolean;
}

export interface DataStatement {
  head: Token;
  operands: Token[];
  time: number;
  origin?: Origin;
}

/** A fault is made only when it is reached, since every routine has one. */
export type Piece = DataStatement | (() => InputError);

const isDup = ({ text }: Token) => text.length === 3 && text.toLowerCase() === 'dup';

class DataReader extends ItemReader {
  /** Whether any element is more than reserved space. */
  hasValues = false;
  label = '';
  /** The arguments of a macro come from other lines, and start no line of the table. */
  inMacro = false;
  #line = -1;
  #wordSize?: number;

  statement(head: Token, operands: Token[], time: number, depth = 0): void {
    checkDepth(depth, head, MAX_BRACKETS);
    const directive = directiveOf(head.text);
    if (depth === 0) this.elements.startLine(head);
    this.#line = head.line;
    if (directive?.role !== 'data') return this.#times(head, withoutRuns(operands), time, depth);
    const { takes, encode } = directive;
    const size = this.#sizeOf(head, directive);
    const isFill = takes === 'fill' || takes === 'reserve';
    this.moveTo(time, {
      size,
      encode,
      stringsOnly: takes === 'strings',
      directive: isFill ? undefined : head.text,
    });
    if (takes === 'hex') return this.#hex(withoutRuns(operands));
    if (!isFill) return this.#items(operands, head, directive, 0);
    const first = this.elements.count;
    this.#fill(head, argumentsOf(operands), takes === 'reserve');
    this.elements.group(first, {
      ...this.spanOf([head, ...operands]),
      as: 'statements',
      isRepeat: true,
    });
  }

  #sizeOf(head: Token, { size }: DataDirective): number {
    const name = head.text.toLowerCase();
    const [{ id, sizes }] = this.symbols.dialects;
    const isX86 = () =>
      /%[er]?(?:[abcd]x|[sd]i|sp)\b|\.intel_syntax|\.code16/.test(head.source.text);
    if (id !== 'gnu' || name !== '.word') return sizes?.[name] ?? size;
    return (this.#wordSize ??= isX86() ? size : sizes![name]);
  }

  #times(head: Token, operands: Token[], time: number, depth: number): void {
    const split = operands.findIndex(
      (token, index) => index > 0 && /^(?:data|times)$/.test(directiveOf(token.text)?.role ?? ''),
    );
    if (split < 0) throw faultAt(head, 'this repeats something other than data');
    const first = this.elements.count;
    this.moveTo(time);
    const times = this.#count(operands.slice(0, split));
    this.statement(operands[split], operands.slice(split + 1), time, depth + 1);
    this.elements.repeat(first, times, head);
    if (this.elements.count - first === times) this.hintFrom(operands.slice(0, split));
    this.elements.group(first, {
      ...this.spanOf([head, ...operands]),
      as: 'statements',
      isRepeat: true,
    });
  }

  #count(tokens: Token[]): number {
    const { elements, label } = this;
    if (!tokens.some(({ text }) => text === '$')) return this.value(tokens);
    // Only the distance from the table's own label is known, so the count must not depend on more.
    const length = elements.count * this.form.size;
    const [one, other] = [0, 4099].map((base) =>
      this.symbols.value(
        tokens,
        this.time,
        new Map([
          ['$', base + length],
          [label, base],
        ]),
      ),
    );
    if (one !== other || new Set(elements.forms.map(({ size }) => size)).size > 1) {
      throw faultAt(tokens[0], 'this count depends on an address');
    }
    return one;
  }

  #fill(head: Token, operands: Token[][], isReserved: boolean): void {
    const [count] = operands;
    if (!count?.length) throw faultAt(head, 'a count is missing');
    // GNU's .fill has a size between the count and the value.
    const hasSize = head.text === '.fill' && this.symbols.dialects[0].id === 'gnu';
    const [value, extra] = operands.slice(hasSize ? 2 : 1);
    if (extra || (hasSize && operands[1]?.length > 0 && this.value(operands[1]) !== 1)) {
      throw faultAt(head, 'only a fill with one byte can be read');
    }
    const [first, times] = [this.elements.count, this.#count(count)];
    if (value?.length > 0 && !isReserved) {
      this.addScalar(this.symbols.expand(value, this.time), value);
      this.hasValues = true;
    } else this.elements.add(0, this.elements.formId(this.form), 0, 0);
    this.elements.repeat(first, times, head);
    this.hintFrom(count);
  }

  #hex(words: Token[]): void {
    const formId = this.elements.formId({ ...this.form, isHexPair: true });
    for (const word of words.filter(({ text }) => text !== ',')) {
      if (!/^(?:[\da-f]{2})+$/i.test(word.text))
        throw faultAt(word, `${quote(word.text)} is not pairs of hex digits`);
      const { start, end } = this.spanOf([word]);
      for (let index = 0; index < word.text.length; index += 2) {
        const value = parseInt(word.text.slice(index, index + 2), 16);
        this.elements.add(value, formId, end && start + index, end && start + index + 2);
      }
    }
    this.hasValues = true;
  }

  #items(tokens: Token[], head: Token, directive: DataDirective, depth: number): void {
    checkDepth(depth, head);
    const items = splitAt(tokens);
    const addItem = (item: Token[]) => this.#item(item, directive, depth);
    items.forEach((item, index) => {
      if (item.length === 0) {
        // NASM allows a comma at the end of a line.
        if (index > 0 && index === items.length - 1) return;
        throw faultAt(items[index - 1]?.at(-1) ?? head, 'a value is missing after this');
      }
      if (
        item[0].line !== this.#line &&
        item[0].source === head.source &&
        depth === 0 &&
        !this.inMacro
      ) {
        this.elements.startLine(item[0], true);
        this.#line = item[0].line;
      }
      this.hasValues ||= item[0].kind === 'run';
      if (item[0].kind === 'run') this.addRun(item[0], addItem);
      else if (item.length > 1 || !this.#addPlain(item[0])) addItem(item);
      const isLast = index === items.length - 1 || this.symbols.dialects[0].id === 'gnu';
      if (directive.endsWithZero && isLast)
        this.elements.add(0, this.elements.formId(this.form), 0, 0);
    });
  }

  #addPlain(token: Token): boolean {
    const isAdded =
      token.kind === 'string'
        ? this.form.size === 1 && this.addPlainString(token)
        : this.addLiteral(token);
    this.hasValues ||= isAdded;
    return isAdded;
  }

  #item(written: Token[], directive: DataDirective, depth: number): void {
    const first = this.elements.count;
    const span = () => this.spanOf(written);
    const item = this.symbols.expand(written, this.time);
    const dup = item.length > 2 ? topLevelIndex(item, isDup) : -1;
    const colon = item.length > 2 ? topLevelIndex(item, ({ text }) => text === ':') : -1;
    if (item !== written && splitAt(item).length > 1) {
      this.#items(item, written[0], directive, depth + 1);
      this.elements.group(first, { ...span(), as: 'items', isRepeat: true });
    } else if (dup > 0) {
      const inBrackets =
        item[dup + 1].text === '(' && closingIndex(item, dup + 1) === item.length - 1;
      const times = this.#count(item.slice(0, dup));
      this.#items(
        inBrackets ? item.slice(dup + 2, -1) : item.slice(dup + 1),
        item[dup],
        directive,
        depth + 1,
      );
      this.elements.repeat(first, times, written[0]);
      if (this.elements.count - first === times) this.hintFrom(written.slice(0, dup));
      this.elements.group(first, { ...span(), as: 'items', isRepeat: true });
    } else if (colon > 0 && this.symbols.dialects[0].id === 'gnu') {
      // The MIPS simulators' `value : count`.
      this.#item(item.slice(0, colon), directive, depth + 1);
      this.elements.repeat(
        first,
        this.symbols.valueOfExpanded(item.slice(colon + 1), this.time, written[0]),
        written[0],
      );
      this.elements.group(first, { ...span(), as: 'items', isRepeat: true });
    } else if (item.length === 1 && item[0].text === '?') {
      this.elements.add(0, this.elements.formId(this.form), span().start, span().end);
    } else {
      this.#value(item, written, directive);
    }
  }

  #value(item: Token[], written: Token[], { takes }: DataDirective): void {
    const first = this.elements.count;
    this.hasValues = true;
    const string =
      item.length === 1 && item[0].kind === 'string' ? this.decode(item[0]) : undefined;
    if (!string || (string.codes.length === 1 && takes !== 'strings') || this.form.size > 1) {
      return this.addScalar(item, written);
    }
    this.addString(item[0], string);
    if (item !== written)
      this.elements.group(first, { ...this.spanOf(written), as: 'items', isRepeat: true });
  }
}

function topLevelIndex(tokens: Token[], test: (token: Token) => boolean): number {
  let depth = 0;
  return tokens.findIndex((token) => (depth += bracketStep(token)) === 0 && test(token));
}

/** Adds the data of a table's statements. A fault among them is thrown when it is reached. */
export function readData(table: Table, statements: Piece[], elements: Elements): void {
  const reader = new DataReader(elements, table.symbols);
  reader.label = table.at.text;
  let [first, lines] = [elements.count, elements.lines.length];
  statements.forEach((statement, index) => {
    if (typeof statement === 'function') throw statement();
    const { head, operands, time, origin } = statement;
    reader.inMacro = origin !== undefined;
    checkBrackets(operands);
    reader.statement(head, operands, time);
    if (origin && (statements[index + 1] as DataStatement | undefined)?.origin === origin) return;
    if (origin) elements.group(first, { ...origin, as: 'statements' });
    if (origin?.isRepeat) for (const line of elements.lines.slice(lines)) line.isRepeated = true;
    [first, lines] = [elements.count, elements.lines.length];
  });
  if (reader.hasValues || statements.length === 0) return;
  throw new NoTableError(
    `${table.label} only reserves space, and holds no values`,
    table.at.source.placeOf(table.at.start),
  );
}
