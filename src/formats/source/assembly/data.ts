import type { InputError } from '../../../level/errors.ts';
import type { Elements } from '../elements.ts';
import { argumentsOf } from '../items.ts';
import { withoutRuns } from '../syntax/lexer.ts';
import { faultAt, NoTableError, type Span } from '../syntax/source-text.ts';
import { checkBrackets, quote, type Token } from '../syntax/tokens.ts';
import type { Table } from '../table.ts';
import { type DataDirective, directiveOf } from './directives.ts';
import { OperandReader } from './operands.ts';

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

class DataReader extends OperandReader {
  #wordSize?: number;

  statement(head: Token, operands: Token[], time: number): void {
    const directive = directiveOf(head.text);
    if (directive?.role !== 'data') return this.#times(head, withoutRuns(operands), time);
    if (head.text.toLowerCase() === '.text') this.#checkOneByteEach(operands);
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
    if (!isFill) return this.items(operands, head, directive);
    const first = this.elements.count;
    this.#fill(head, argumentsOf(operands), takes === 'reserve');
    this.elements.group(first, {
      ...this.spanOf([head, ...operands]),
      as: 'statements',
      isRepeat: true,
    });
  }

  /** To 64tass, `.text $0005` is two bytes. */
  #checkOneByteEach(operands: Token[]): void {
    if (this.symbols.dialects[0].id !== '64tass') return;
    const long = withoutRuns(operands).find(({ text }) => /^(?:\$\w{3}|%\d{9})/.test(text));
    if (long) throw faultAt(long, `${quote(long.text)} has the digits of more than one byte`);
  }

  #sizeOf(head: Token, { size }: DataDirective): number {
    const name = head.text.toLowerCase();
    const { id, sizes } = this.symbols.dialects[0];
    const isX86 = () =>
      /%[er]?(?:[abcd]x|[sd]i|sp)\b|\.intel_syntax|\.code16/.test(head.source.text);
    if (id !== 'gnu' || name !== '.word') return sizes?.[name] ?? size;
    return (this.#wordSize ??= isX86() ? size : sizes![name]);
  }

  #times(head: Token, operands: Token[], time: number): void {
    const split = operands.findIndex(
      (token, index) => index > 0 && /^(?:data|times)$/.test(directiveOf(token.text)?.role ?? ''),
    );
    if (split < 0) throw faultAt(head, 'this repeats something other than data');
    if (directiveOf(operands[split].text)?.role === 'times')
      throw faultAt(operands[split], 'NASM heeds only the last "times" of a line: use one count');
    const first = this.elements.count;
    this.moveTo(time);
    const times = this.count(operands.slice(0, split));
    this.statement(operands[split], operands.slice(split + 1), time);
    this.elements.repeat(first, times, head);
    if (this.elements.count - first === times) this.hintFrom(operands.slice(0, split));
    this.elements.group(first, {
      ...this.spanOf([head, ...operands]),
      as: 'statements',
      isRepeat: true,
    });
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
    const [first, times] = [this.elements.count, this.count(count)];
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
}

/** Adds the data of a table's statements. A fault among them is thrown when it is reached. */
export function readData(table: Table, statements: Piece[], elements: Elements): void {
  const reader = new DataReader(elements, table.symbols);
  reader.label = table.at.text;
  let first = elements.count;
  let lines = elements.lines.length;
  statements.forEach((statement, index) => {
    if (typeof statement === 'function') throw statement();
    const { head, operands, time, origin } = statement;
    reader.inMacro = origin !== undefined;
    checkBrackets(operands);
    elements.startLine(head);
    reader.statement(head, operands, time);
    if (origin && (statements[index + 1] as DataStatement | undefined)?.origin === origin) return;
    if (origin) elements.group(first, { ...origin, as: 'statements' });
    if (origin?.isRepeat) for (const line of elements.lines.slice(lines)) line.isRepeated = true;
    first = elements.count;
    lines = elements.lines.length;
  });
  if (reader.hasValues || statements.length === 0) return;
  throw new NoTableError(
    `${table.label} only reserves space, and holds no values`,
    table.at.source.placeOf(table.at.start),
  );
}
