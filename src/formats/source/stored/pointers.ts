import { attempt, InputError } from '../../../base/errors.ts';
import { counted } from '../../../base/words.ts';
import { errorAt } from '../syntax/source-text.ts';
import { excerpt, textOf, type Token } from '../syntax/tokens.ts';
import type { Table } from '../table.ts';

/** An item of a table of addresses. */
export interface RowPointer {
  /** The label, where the item has it. */
  name: Token;
  table: Table;
  /** From the label: bytes in assembly, and elements elsewhere. */
  offset: number;
  /** Set if the item is only that byte of the address. */
  part?: 'low' | 'high';
}

const PREFIXES: [RegExp, RowPointer['part']][] = [
  [/^(?:<|\.?lo(?:w|byte)?)$/i, 'low'],
  [/^(?:>|\.?hi(?:gh|byte)?)$/i, 'high'],
  [/^(?:&|offset)$/i, undefined],
];
const SUFFIXES: [RegExp, RowPointer['part']][] = [
  [/^(?:& ?(?:255|\$ff|0xff|0ffh)|(?:%|mod) ?256)$/i, 'low'],
  [/^(?:(?:>>|shr) ?8|\/ ?256)$/i, 'high'],
];

/** The index of the bracket that closes the first token, if that is one. */
function closingOf(tokens: Token[]): number {
  let depth = 0;
  if (tokens[0]?.text !== '(') return -1;
  return tokens.findIndex(({ text }) => (depth += +(text === '(') - +(text === ')')) === 0);
}

/** An address without the brackets, the cast and the operator that takes one byte of it. */
function unwrap(tokens: Token[]): { address: Token[]; part?: RowPointer['part'] } {
  let part: RowPointer['part'];
  for (let depth = 0; depth < 8 && tokens.length > 1; depth++) {
    const close = closingOf(tokens);
    const ending = tokens.slice(-2).map(({ text }) => text);
    const prefix = PREFIXES.find(([pattern]) => pattern.test(tokens[0].text));
    const suffix = SUFFIXES.find(([pattern]) => pattern.test(ending.join(' ')));
    const inner = prefix ? tokens.slice(1) : suffix && tokens.slice(0, -2);
    // Assemblers differ on whether `>row + 8` adds to the address or to its byte.
    const isWhole = inner && (inner.length === 1 || closingOf(inner) === inner.length - 1);
    if (close === tokens.length - 1) tokens = tokens.slice(1, -1);
    else if (tokens[close - 1]?.text === '*') tokens = tokens.slice(close + 1);
    else if (inner && (isWhole || (prefix ?? suffix)![1] !== 'high'))
      [tokens, part] = [inner, (prefix ?? suffix)![1] ?? part];
    else break;
  }
  return { address: tokens, part };
}

/** Finds the tables that addresses name. */
export class Addresses {
  readonly #byName = new Map<string, Table[]>();

  constructor(readonly tables: Table[]) {
    for (const table of tables) {
      const key = this.#keyOf(table.at, table);
      if (!this.#byName.get(key)?.push(table)) this.#byName.set(key, [table]);
    }
  }

  has(name: string, like: Table): boolean {
    return this.#byName.has(this.#keyOf({ text: name }, like));
  }

  startsWithAddress(list: Table): boolean {
    const items = attempt(() => list.operands?.(true) ?? []);
    if (items instanceof InputError || items.length === 0) return false;
    return items[0].some((token) => token.kind === 'word' && this.has(token.text, list));
  }

  /** The items of a table of addresses. */
  pointersIn(list: Table): RowPointer[] {
    const items = list.operands?.() ?? [];
    if (items.length === 0) throw errorAt(list.at, `${list.label} is not a list of addresses`);
    return items.map((item) => this.#pointer(item, list));
  }

  /** For each row, its item in each list. The low and the high bytes must be of one address. */
  rowsIn(lists: Table[]): RowPointer[][] {
    const [low, high] = lists.map((list) => this.pointersIn(list));
    if (!high) return low.map((pointer) => [pointer]);
    if (low.length !== high.length) {
      const reason = `${lists[1].label} has ${counted(high.length, 'item')}, but ${lists[0].label} has ${low.length}`;
      throw errorAt(lists[1].at, reason);
    }
    return low.map((pointer, row) => {
      const { name, table, offset } = high[row];
      if (table === pointer.table && offset === pointer.offset) return [pointer, high[row]];
      throw errorAt(name, `the two bytes of the pointer to row ${row} are of different addresses`);
    });
  }

  /** The other lists that point into a table, as those of another level do. */
  otherUsers(lists: Table[]): Map<Table, Table> {
    const users = new Map<Table, Table>();
    const own = new Set(lists.flatMap((list) => list.operands?.()[0]?.[0].start ?? []));
    for (const list of this.tables) {
      const items = attempt(() => list.operands?.() ?? []);
      if (items instanceof InputError) continue;
      // A second label for one of the lists has the same items.
      if (list.at.source === lists[0].at.source && own.has(items[0]?.[0]?.start)) continue;
      for (const token of items.flat()) {
        const table = token.kind === 'word' && this.#named(token, list);
        if (table) users.set(table, list);
      }
    }
    return users;
  }

  #pointer(item: Token[], list: Table): RowPointer {
    const { address, part } = unwrap(item);
    const [name, sign, ...rest] = address;
    const table = name && this.#named(name, list);
    const isIndex = sign?.text === '[' && rest.pop()?.text === ']';
    const hasOffset = (sign?.text === '+' || isIndex) && rest.length > 0;
    if (!table || (sign && (!hasOffset || (table.sizes?.length ?? 0) > 1))) {
      const reason = `${excerpt(textOf(item))} is not the address of a row in this source`;
      throw errorAt(item[0] ?? list.at, reason);
    }
    return { name, table, offset: sign ? list.symbols.value(rest, list.time) : 0, part };
  }

  /** Of several local labels with one name, the nearest is meant. */
  #named(name: Token, list: Table): Table | undefined {
    const distance = ({ at }: Table) =>
      at.source === name.source ? Math.abs(at.start - name.start) : Infinity;
    return this.#byName
      .get(this.#keyOf(name, list))
      ?.reduce((best, table) => (distance(table) < distance(best) ? table : best));
  }

  #keyOf({ text }: Pick<Token, 'text'>, { symbols }: Table): string {
    return symbols.dialects[0].ignoresCase ? text.toLowerCase() : text;
  }
}
