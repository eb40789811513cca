import { basename, extname } from 'pathe';
import type { InputError } from '../../../base/errors.ts';
import type { Doubt } from '../syntax/definition.ts';
import { readable, type SourceText } from '../syntax/source-text.ts';
import type { SourceSymbols } from '../syntax/symbols.ts';
import { isName, type Token } from '../syntax/tokens.ts';
import type { Table } from '../table.ts';
import { type DataOrError, type DataStatement, operandsOf, readData } from './data.ts';
import { directiveOf } from './directives.ts';
import { type LabelledData, tablesOfChain } from './local-labels.ts';

/** A repeat stands for at least this many items. */
const REPEAT_ITEMS = 16;

interface Open extends LabelledData {
  doubt?: Doubt;
  /** The labels that it follows in memory, and itself. */
  chain: LabelledData[];
  /** It has no label, and ends with its file. */
  isBare?: boolean;
  /** The file that holds its label has ended. */
  hasFileEnded?: boolean;
  /** Becomes the table's `whyNotResizable` if more rows follow. */
  whyNotResizable?: string;
}

/** Lines that are no data, since the last that was. */
interface Gap {
  /** For a table that has rows on both sides of it. */
  error: () => InputError;
  hasCode?: boolean;
  /** The start of a line that looks like a row. */
  row?: Token;
}

function itemsIn(token: Token): number {
  if (token.kind === 'commaList') return Math.max(3, token.text.length >> 2);
  if (token.kind === 'string') return 1;
  return token.text === ',' ? 1 : /^dup$/i.test(token.text) ? REPEAT_ITEMS : 0;
}

function itemsOf({ head, operands }: DataStatement, isRepeat: boolean): number {
  // Words that start with a name are most likely addresses, and a bare count only reserves space.
  const directive = directiveOf(head.text);
  const isOther =
    directive?.role === 'data' &&
    (directive.takes === 'items'
      ? directive.size > 1 && operands.length > 0 && isName(operands[0])
      : !operands.some(({ text }) => text === ','));
  if (isOther) return 0;
  return operands.reduce((sum, token) => sum + itemsIn(token), isRepeat ? REPEAT_ITEMS : 1);
}

/** Collects statements into tables, each from its label to the next. */
export class TableCollector {
  /** From here on no table can be trusted, as after a change of radix. */
  errorFromHere?: InputError;
  readonly #chains = new Set<LabelledData[]>();
  /** Besides the last label's, there may be one for the bare rows of an included file. */
  #open: Open[] = [];
  #gap?: Gap;
  readonly #labelled = new Set<SourceText>();

  constructor(readonly symbols: SourceSymbols) {}

  label(at: Token, time: number, doubt: Doubt | undefined, isLocal: boolean): void {
    if (isLocal) this.#openAtUnreadRow(time, doubt);
    const [gap, [last]] = [this.#gap, this.#open];
    // Rows under a local label may be the rest of the table, whatever stands before them.
    const hasRows = last && (gap?.hasCode ? last.table.lines : last.statements.length) > 0;
    const chain = !gap || (isLocal && hasRows) ? last?.chain : undefined;
    const gapBefore = chain && (gap?.error ?? (hasRows ? undefined : last.gapBefore));
    this.#labelled.add(at.source);
    this.close();
    this.#start(at, readable(at.text), time, { doubt, isLocal, gapBefore }, chain);
  }

  /** `file` is the one being read, which a macro's statements are not written in. */
  data(statement: DataStatement, file: SourceText, isRepeat: boolean, doubt?: Doubt): void {
    // Bytes among the instructions after a label are no table.
    if (this.#gap?.hasCode && this.#open[0]?.statements.length === 0) this.close();
    this.#openAtUnreadRow(statement.time, doubt);
    const gap = this.#gap;
    const earlier = this.#open.length;
    this.#gap = undefined;
    if (statement.head.source === file && !this.#labelled.has(file))
      this.#openBare(statement.head, statement.time, doubt);
    const items = itemsOf(statement, isRepeat);
    this.#open.forEach((open, index) => {
      const error =
        this.errorFromHere ??
        (index < earlier ? gap?.error() : undefined) ??
        (doubt === open.doubt ? undefined : (doubt ?? open.doubt)?.error);
      if (error) open.statements.push(() => error);
      open.statements.push(statement);
      open.table.whyNotResizable ??= open.whyNotResizable;
      open.table.lines++;
      open.table.items += items;
    });
  }

  /** A line that may stand for data. It does not by itself get the open table listed. */
  error(error: () => InputError): void {
    if (this.#gap) return;
    for (const open of this.#open) if (!open.hasFileEnded) open.statements.push(error);
  }

  /** A row that cannot be read, which makes its table one to list. */
  unreadableRow(at: Token, error: () => InputError): void {
    if (this.#gap?.hasCode) this.close();
    this.#gap = undefined;
    this.error(error);
    this.unknown(error, at);
    for (const { table } of this.#open)
      [table.items, table.lines] = [table.items + REPEAT_ITEMS, table.lines + 1];
  }

  /** A line that is not understood. It is an error if more rows follow. */
  unknown(error: () => InputError, row?: Token): void {
    (this.#gap ??= { error }).row ??= row;
  }

  instruction(error: () => InputError): void {
    (this.#gap ??= { error }).hasCode = true;
  }

  /** Whether both are one string, of one length. */
  isLikeLastRow(operands: Token[]): boolean {
    const last = this.#open[0]?.statements.at(-1);
    const lengthOf = (tokens: Token[]) =>
      tokens.length === 1 && tokens[0].kind === 'string' ? tokens[0].text.length : NaN;
    return typeof last === 'object' && lengthOf(last.operands) === lengthOf(operands);
  }

  /** An included file that was not found, which after rows is more often code than further rows. */
  missing(error: InputError): void {
    for (const { table, statements, hasFileEnded } of this.#gap ? [] : this.#open) {
      if (statements.length === 0) statements.push(() => error);
      else if (!hasFileEnded)
        table.note ??= `${table.label} ends at an include, and ${error.reason}`;
    }
    this.instruction(() => error);
  }

  /** Says that rows cannot be added to the open table, or taken from it, if more of them follow. */
  preventResize(because: string): void {
    for (const open of this.#open) if (open.statements.length > 0) open.whyNotResizable = because;
  }

  leave(file: SourceText): void {
    for (const open of this.#open) open.hasFileEnded ||= open.table.at.source === file;
    this.#open = this.#open.filter(({ isBare, hasFileEnded }) => !(isBare && hasFileEnded));
  }

  close(): void {
    [this.#open, this.#gap] = [[], undefined];
  }

  /** Every label that has data, at the end of the pass. */
  tables(): Table[] {
    return [...this.#chains].flatMap(tablesOfChain);
  }

  /** The line that could not be read may have held the label, so what follows is not the whole table. */
  #openAtUnreadRow(time: number, doubt?: Doubt): void {
    const { row, hasCode, error } = this.#gap ?? {};
    if (!row || hasCode || this.#open.length > 0) return;
    this.#openBare(row, time, doubt);
    this.#open[0].statements.push(error!);
  }

  /** A file of bare rows is included under a label elsewhere, and goes by its own name. */
  #openBare(at: Token, time: number, doubt?: Doubt): void {
    const { name } = at.source;
    this.#labelled.add(at.source);
    this.#start(at, basename(name, extname(name)), time, { doubt, isBare: true });
  }

  #start(
    at: Token,
    label: string,
    time: number,
    more: Partial<Open>,
    chain: LabelledData[] = [],
  ): void {
    const { symbols } = this;
    const statements: DataOrError[] = [];
    const table: Table = {
      label,
      at,
      symbols,
      time,
      items: 0,
      lines: 0,
      operands: (onlyFirst) => operandsOf(statements, symbols, onlyFirst),
      fill: (elements) => readData(table, statements, elements),
    };
    const open = { ...more, table, statements, chain };
    chain.push(open);
    this.#chains.add(chain);
    this.#open.push(open);
  }
}
