import { basename, extname } from 'pathe';
import type { InputError } from '../../../base/errors.ts';
import type { Doubt } from '../syntax/definition.ts';
import { readable, type SourceText } from '../syntax/source-text.ts';
import type { SourceSymbols } from '../syntax/symbols.ts';
import { isName, type Token } from '../syntax/tokens.ts';
import type { Table } from '../table.ts';
import { type DataStatement, operandsOf, type DataOrError, readData } from './data.ts';
import { directiveOf } from './directives.ts';
import { type LabelledData, tablesOfChain } from './local-labels.ts';

/** A repeat stands for at least this many items. */
const REPEAT_ITEMS = 16;

interface Open extends LabelledData {
  doubt?: Doubt;
  /** The stretches that lie together with it in memory. */
  run: LabelledData[];
  /** It has no label, and ends with its file. */
  isBare?: boolean;
  /** The file that holds its label has ended. */
  isLeft?: boolean;
  fixing?: string;
}

function itemsIn(token: Token): number {
  if (token.kind === 'run') return Math.max(3, token.text.length >> 2);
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
  readonly #runs = new Set<LabelledData[]>();
  /** Besides the last label's, there may be one for the bare rows of an included file. */
  #open: Open[] = [];
  /** What came between the data so far and any that may follow. */
  #gap?: () => InputError;
  readonly #labelled = new Set<SourceText>();

  constructor(readonly symbols: SourceSymbols) {}

  label(at: Token, time: number, doubt: Doubt | undefined, isLocal: boolean): void {
    const run = this.#gap ? undefined : this.#open[0]?.run;
    this.#labelled.add(at.source);
    this.close();
    this.#start(at, readable(at.text), time, { doubt, isLocal }, run);
  }

  /** `file` is the one being read, which a macro's statements are not written in. */
  data(statement: DataStatement, file: SourceText, isRepeat: boolean, doubt?: Doubt): void {
    // Bytes among the instructions after a label are no table.
    if (this.#gap && this.#open[0]?.statements.length === 0) this.close();
    const gap = this.#open.length > 0 ? this.#gap : undefined;
    const earlier = this.#open.length;
    this.#gap = undefined;
    if (statement.head.source === file && !this.#labelled.has(file))
      this.#openBare(statement, file, doubt);
    const items = itemsOf(statement, isRepeat);
    this.#open.forEach((open, index) => {
      const fault =
        this.errorFromHere ??
        (index < earlier ? gap?.() : undefined) ??
        (doubt === open.doubt ? undefined : (doubt ?? open.doubt)?.error);
      if (fault) open.statements.push(() => fault);
      open.statements.push(statement);
      open.table.whyNotResizable ??= open.fixing;
      open.table.lines++;
      open.table.items += items;
    });
  }

  /** Something that may stand for data. Before any data it counts only if the table is asked for. */
  error(fault: () => InputError): void {
    if (this.#gap) return;
    for (const open of this.#open) if (!open.isLeft) open.statements.push(fault);
  }

  /** A row that cannot be read, which makes its table one to list. */
  faultyRow(fault: InputError): void {
    this.error(() => fault);
    for (const { table } of this.#open)
      [table.items, table.lines] = [table.items + REPEAT_ITEMS, table.lines + 1];
  }

  /** Something that is no data, and is a fault only if more data follows without a label. */
  gap(fault: () => InputError): void {
    this.#gap ??= fault;
  }

  /** An included file that was not found, which after rows is more often code than further rows. */
  missing(fault: InputError): void {
    for (const { table, statements, isLeft } of this.#gap ? [] : this.#open) {
      if (statements.length === 0) statements.push(() => fault);
      else if (!isLeft) table.note ??= `${table.label} ends at an include, and ${fault.reason}`;
    }
    this.gap(() => fault);
  }

  /** Says that rows cannot be added to the open table, or taken from it, if more of them follow. */
  preventResize(because: string): void {
    for (const open of this.#open) if (open.statements.length > 0) open.fixing = because;
  }

  leave(file: SourceText): void {
    for (const open of this.#open) open.isLeft ||= open.table.at.source === file;
    this.#open = this.#open.filter(({ isBare, isLeft }) => !(isBare && isLeft));
  }

  close(): void {
    [this.#open, this.#gap] = [[], undefined];
  }

  /** Every label that has data, at the end of the pass. */
  tables(): Table[] {
    return [...this.#runs].flatMap(tablesOfChain);
  }

  /** A file of bare rows is included under a label elsewhere, and goes by its own name. */
  #openBare({ head, time }: DataStatement, file: SourceText, doubt?: Doubt): void {
    this.#labelled.add(file);
    const label = basename(file.name, extname(file.name));
    this.#start(head, label, time, { doubt, isBare: true });
  }

  #start(
    at: Token,
    label: string,
    time: number,
    more: Partial<Open>,
    run: LabelledData[] = [],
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
    const open = { ...more, table, statements, run };
    run.push(open);
    this.#runs.add(run);
    this.#open.push(open);
  }
}
