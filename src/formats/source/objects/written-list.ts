import { sameValue } from '../element-sizes.ts';
import type { SourceText, TextSpan } from '../syntax/source-text.ts';
import type { Table } from '../table.ts';

/** One number, and its text. The span is empty for one that has no text of its own. */
export interface NumberSlot extends TextSpan {
  value: number;
  /** In bytes, or 0 where the source does not say. */
  size: number;
}

/** One record, or one field of it. Its span takes in any brackets of its own. */
export interface Item extends TextSpan {
  slots: NumberSlot[];
  /** In assembly, what begins a further line of such items. */
  directive?: string;
}

/** What one label holds: whole records, or one field of each. */
export interface WrittenList {
  label: string;
  source: SourceText;
  header: NumberSlot[];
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

export function holds({ value, size }: Pick<NumberSlot, 'value' | 'size'>, other: number): boolean {
  return sameValue(value, other, size);
}
