import type { SourceText, Span } from '../syntax/source-text.ts';
import type { Table } from '../table.ts';

/** One number, and its text. The span is empty for one that has no text of its own. */
export interface WrittenNumber extends Span {
  value: number;
  /** In bytes, or 0 where the source does not say. */
  size: number;
}

/** One record, or one field of it. Its span takes in any brackets of its own. */
export interface Item extends Span {
  slots: WrittenNumber[];
  /** In assembly, what begins a further line of such items. */
  directive?: string;
}

/** What one label holds: whole records, or one field of each. */
export interface WrittenList {
  label: string;
  source: SourceText;
  header: WrittenNumber[];
  items: Item[];
  /** The end mark, if there is one. */
  last?: Item;
  /** A constant or a variable has none. */
  table?: Table;
  /** How many items a declared size counts for each of these, and how many are written in all. */
  declared?: { each: number; used: number };
  /** Why none can be added or taken away. */
  whyNotResizable?: string;
}

/** -1 and 255 are the same byte. */
export function holds(
  { value, size }: Pick<WrittenNumber, 'value' | 'size'>,
  other: number,
): boolean {
  return (value - other) % 2 ** (8 * Math.min(size || 4, 4)) === 0;
}
