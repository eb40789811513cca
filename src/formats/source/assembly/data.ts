import type { InputError } from '../../../base/errors.ts';
import type { Elements, Group } from '../elements.ts';
import { argumentsOf, operandsIn } from '../items.ts';
import type { BinaryFile } from '../syntax/includes.ts';
import { splitCommaLists } from '../syntax/lexer.ts';
import { errorAt, NoTableError, type TextSpan } from '../syntax/source-text.ts';
import type { SourceSymbols } from '../syntax/symbols.ts';
import { checkBrackets, excerpt, type Token } from '../syntax/tokens.ts';
import type { Table } from '../table.ts';
import { type DataDirective, directiveOf } from './directives.ts';
import { rangeOf } from './included-files.ts';
import { OperandReader } from './operands.ts';

/** A loop or a macro call, which the statements that it gives all point to. */
export interface Expansion extends TextSpan {
  head: Token;
  isRepeat: boolean;
}

export interface DataStatement {
  head: Token;
  operands: Token[];
  time: number;
  expansion?: Expansion;
  /** The file of an `incbin`. */
  binary?: BinaryFile;
}

/** The error is built only if the table is read, since nearly every label in code would have one. */
export type DataOrError = DataStatement | (() => InputError);

class DataReader extends OperandReader {
  #isX86?: boolean;

  statement(head: Token, operands: Token[], time: number): void {
    const directive = directiveOf(head.text);
    if (directive?.role !== 'data') return this.#times(head, splitCommaLists(operands), time);
    if (head.text.toLowerCase() === '.text') this.#checkOneByteEach(operands);
    const { takes, encode, part } = directive;
    this.part = part;
    const size = this.#sizeOf(head, directive);
    const isFill = takes === 'fill' || takes === 'reserve';
    this.moveTo(time, {
      size,
      encode,
      stringsOnly: takes === 'strings',
      directive: isFill ? undefined : head.text,
    });
    if (takes === 'hex') return this.#hex(splitCommaLists(operands));
    if (!isFill) return this.items(operands, head, directive);
    const first = this.elements.count;
    this.#fill(head, argumentsOf(operands), takes === 'reserve');
    const spell = (times: number, value: string) =>
      `${head.text} ${times}, ${this.#hasSize(head) ? '1, ' : ''}${value}`;
    this.elements.group(first, {
      fill: takes === 'fill' ? spell : undefined,
      ...this.spanOf([head, ...operands]),
      as: 'statements',
      isRepeat: true,
    });
  }

  #checkOneByteEach(operands: Token[]): void {
    if (!this.symbols.dialects[0].wideText) return;
    const long = splitCommaLists(operands).find(({ text }) => /^(?:\$\w{3}|%\d{9})/.test(text));
    if (long) throw errorAt(long, `${excerpt(long.text)} has the digits of more than one byte`);
  }

  #sizeOf(head: Token, { size }: DataDirective): number {
    const name = head.text.toLowerCase();
    const { sizes, x86Sizes } = this.symbols.dialects[0];
    const isX86 = () =>
      /%[er]?(?:[abcd]x|[sd]i|sp)\b|\.intel_syntax|\.code16/.test(head.source.text);
    const own = x86Sizes?.[name] && (this.#isX86 ??= isX86()) ? x86Sizes : sizes;
    return own?.[name] ?? size;
  }

  #times(head: Token, operands: Token[], time: number): void {
    const split = operands.findIndex(
      (token, index) => index > 0 && /^(?:data|times)$/.test(directiveOf(token.text)?.role ?? ''),
    );
    if (split < 0) throw errorAt(head, 'this repeats something other than data');
    if (directiveOf(operands[split].text)?.role === 'times')
      throw errorAt(operands[split], 'NASM heeds only the last "times" of a line: use one count');
    const first = this.elements.count;
    this.moveTo(time);
    const times = this.count(operands.slice(0, split));
    this.statement(operands[split], operands.slice(split + 1), time);
    this.elements.repeat(first, times, head);
    if (this.elements.count - first === times) this.hintFrom(operands.slice(0, split));
    this.elements.group(first, {
      fill: (count, value, directive) => `${head.text} ${count} ${directive} ${value}`,
      ...this.spanOf([head, ...operands]),
      as: 'statements',
      isRepeat: true,
    });
  }

  #hasSize(head: Token): boolean {
    return head.text === '.fill' && this.symbols.dialects[0].sizedFill === true;
  }

  #fill(head: Token, operands: Token[][], isReserved: boolean): void {
    const [count] = operands;
    if (!count?.length) throw errorAt(head, 'a count is missing');
    const hasSize = this.#hasSize(head);
    const [value, extra] = operands.slice(hasSize ? 2 : 1);
    if (extra || (hasSize && operands[1]?.length > 0 && this.value(operands[1]) !== 1)) {
      throw errorAt(head, 'only a fill with one byte can be read');
    }
    const [first, times] = [this.elements.count, this.count(count)];
    if (value?.length > 0 && !isReserved) {
      this.addScalar(this.symbols.expand(value, this.time), value);
      this.hasValues = true;
    } else this.elements.add(0, this.elements.notationId(this.notation), 0, 0);
    this.elements.repeat(first, times, head);
    this.hintFrom(count);
  }

  #hex(words: Token[]): void {
    const notationId = this.elements.notationId({ ...this.notation, isHexPair: true });
    for (const word of words.filter(({ text }) => text !== ',')) {
      if (!/^(?:[\da-f]{2})+$/i.test(word.text))
        throw errorAt(word, `${excerpt(word.text)} is not pairs of hex digits`);
      const { start, end } = this.spanOf([word]);
      for (let index = 0; index < word.text.length; index += 2) {
        const value = parseInt(word.text.slice(index, index + 2), 16);
        this.elements.add(value, notationId, end && start + index, end && start + index + 2);
      }
    }
    this.hasValues = true;
  }
}

/** Another loop, in the words and with the margins of the one that `expansion` is. */
function loopLike({ head, end }: Expansion): Group['loop'] {
  const { source } = head;
  const closing = source.text.slice(source.lineStart(end), end);
  if (directiveOf(head.text)?.role !== 'repeat' || !/^[ \t]*\S+$/.test(closing)) return undefined;
  const margin = /^[ \t]*/.exec(closing)![0];
  return (times, line) => [`${margin}${head.text} ${times}`, line, closing].join(source.newline);
}

export function operandsOf(
  statements: DataOrError[],
  symbols: SourceSymbols,
  onlyFirst?: boolean,
): Token[][] {
  return statements.slice(0, onlyFirst ? 1 : undefined).flatMap((statement) => {
    if (typeof statement === 'function') throw statement();
    const { head, operands, time } = statement;
    const directive = directiveOf(head.text);
    if (directive?.role !== 'data' || directive.takes !== 'items')
      throw errorAt(head, `${excerpt(head.text)} is not a plain list of values`);
    return operandsIn(operands, symbols, time, onlyFirst);
  });
}

/** Adds the data of a table's statements. An error among them is thrown when it is reached. */
export function readData(table: Table, statements: DataOrError[], elements: Elements): void {
  const reader = new DataReader(elements, table.symbols);
  reader.label = table.at.text;
  let first = elements.count;
  let lines = elements.lines.length;
  statements.forEach((statement, index) => {
    if (typeof statement === 'function') throw statement();
    const { head, operands, time, expansion, binary } = statement;
    reader.inMacro = expansion !== undefined;
    checkBrackets(operands);
    elements.startLine(head);
    if (binary) {
      const { offset, count } = rangeOf(head, operands, binary, table.symbols, time);
      elements.addBinary(binary, offset, count, head);
      reader.hasValues = true;
    } else reader.statement(head, operands, time);
    if (expansion && (statements[index + 1] as DataStatement | undefined)?.expansion === expansion)
      return;
    if (expansion) {
      const { start, end } =
        expansion.head.source === elements.source ? expansion : { start: 0, end: 0 };
      elements.group(first, {
        start,
        end,
        isRepeat: expansion.isRepeat,
        as: 'statements',
        loop: loopLike(expansion),
      });
    }
    if (expansion?.isRepeat) for (const line of elements.lines.slice(lines)) line.isRepeated = true;
    first = elements.count;
    lines = elements.lines.length;
  });
  if (reader.hasValues || statements.length === 0) return;
  throw new NoTableError(
    `${table.label} only reserves space, and holds no values`,
    table.at.source.placeOf(table.at.start),
  );
}
