import type { InputError } from '../../../level/errors.ts';
import { readable } from '../syntax/source-text.ts';
import type { Doubt, Symbols } from '../syntax/symbols.ts';
import { isName, type Token } from '../syntax/tokens.ts';
import type { Table } from '../table.ts';
import { type DataStatement, type Piece, readData } from './data.ts';
import { directiveOf } from './directives.ts';

/** A repeat stands for at least this many items. */
const REPEAT_ITEMS = 16;

function itemsIn(token: Token): number {
  if (token.kind === 'run') return Math.max(3, token.text.length >> 2);
  if (token.kind === 'string') return 1;
  return token.text === ',' ? 1 : /^dup$/i.test(token.text) ? REPEAT_ITEMS : 0;
}

/** Collects statements into tables, each from its label to the next. */
export class TableCollector {
  readonly tables: Table[] = [];
  /** From here on no table can be trusted, as after a change of radix. */
  poison?: InputError;
  #open?: { table: Table; statements: Piece[]; doubt?: Doubt };
  /** What came between the data so far and any that may follow. */
  #gap?: () => InputError;
  /** Labels with no data of their own, which stand for whatever comes next. */
  #aliases: Table[] = [];
  #last?: Table;
  #fixing?: [Table, string];

  constructor(readonly symbols: Symbols) {}

  get isOpen(): boolean {
    return this.#open !== undefined;
  }

  label(at: Token, time: number, doubt?: Doubt, label = readable(at.text)): void {
    const previous = this.#gap ? undefined : this.#open;
    const statements: Piece[] = [];
    const { symbols } = this;
    const table: Table = {
      label,
      at,
      symbols,
      time,
      items: 0,
      lines: 0,
      fill: (elements) => readData(table, statements, elements),
    };
    if (!previous) [this.#aliases, this.#last] = [[], undefined];
    else if (previous.statements.length === 0) this.#aliases.push(previous.table);
    this.#open = { table, statements, doubt };
    this.#gap = undefined;
  }

  data(statement: DataStatement, isRepeat: boolean, doubt?: Doubt): void {
    const open = this.#open;
    if (!open) return;
    // Bytes among the instructions after a label are no table.
    if (this.#gap && open.statements.length === 0) return this.close();
    const fault =
      this.poison ??
      this.#gap?.() ??
      (doubt === open.doubt ? undefined : (doubt ?? open.doubt)?.fault);
    this.#gap = undefined;
    if (fault) this.#add(() => fault);
    this.#add(statement);
    open.table.lines++;
    // Words that start with a name are most likely addresses, and a bare count only reserves space.
    const [first] = statement.operands;
    const directive = directiveOf(statement.head.text);
    const isOther =
      directive?.role === 'data' &&
      (directive.takes === 'items'
        ? directive.size > 1 && first && isName(first)
        : !statement.operands.some(({ text }) => text === ','));
    if (isOther) return;
    open.table.items += statement.operands.reduce(
      (sum, token) => sum + itemsIn(token),
      isRepeat ? REPEAT_ITEMS : 1,
    );
  }

  /** Something that may stand for data. Before any data it counts only if the table is asked for. */
  fault(fault: () => InputError): void {
    if (!this.#open || this.#gap) return;
    this.#add(fault);
  }

  /** Something that is no data, and is a fault only if more data follows without a label. */
  gap(fault: () => InputError): void {
    this.#gap ??= fault;
  }

  /** Says that rows cannot be added to the open table, or taken from it. */
  fix(because: string): void {
    if (this.#open?.statements.length) this.#fixing = [this.#open.table, because];
  }

  close(): void {
    [this.#open, this.#gap] = [undefined, undefined];
  }

  #add(statement: Piece): void {
    const { table, statements } = this.#open!;
    if (this.#fixing?.[0] === table) table.fixedBecause = this.#fixing[1];
    if (statements.push(statement) > 1) return;
    if (this.#last) this.#last.next = table;
    this.#last = table;
    // `maze:` then `.row0:` is known by the first, but `maze_end:` then `palette:` by the last.
    const listed = /^[.@]/.test(table.label) ? (this.#aliases.at(-1) ?? table) : table;
    for (const alias of this.#aliases.splice(0).slice(-8)) {
      const { label, at } = alias;
      this.tables.push(
        Object.assign(Object.create(table) as Table, { label, at, isUnlisted: alias !== listed }),
      );
    }
    table.isUnlisted = listed !== table;
    this.tables.push(table);
  }
}
