import { attempt, InputError } from '../../base/errors.ts';
import { Elements } from './elements.ts';
import { type SourceText } from './syntax/source-text.ts';
import type { SourceSymbols } from './syntax/symbols.ts';
import type { Token } from './syntax/tokens.ts';

/** What a C declaration says of its elements. */
export interface ElementType {
  /** In bytes, or 0 where it is not known. */
  size: number;
  /** What the compiler accepts besides the numbers that fit. */
  accepts?: 'signed' | 'characters' | 'truths' | 'members';
}

/** A table that has been found. Its values are worked out only when they are wanted. */
export interface Table {
  label: string;
  at: Token;
  /** Where its value starts, since several may go by one name. Left out, it is at the label. */
  valueAt?: Token;
  symbols: SourceSymbols;
  time: number;
  /** About how many items and lines are written, to tell a broken table from what is none. */
  items: number;
  lines: number;
  /** It has a name but is not worth listing, such as a second label for the same data. */
  isUnlisted?: boolean;
  /** It is in no build without a flag that has not been given. */
  needsFlag?: boolean;
  /** The program computes another table from it. */
  isInput?: boolean;
  /** What the user should know on reading it. */
  note?: string;
  /** A struct or an object. Any table in it takes the label. */
  isRecord?: boolean;
  /** In assembly, the table that follows this one in memory. */
  next?: Table;
  /** The sizes that C declares, outermost first. One that is left open has no tokens. */
  sizes?: Token[][];
  /** Those that an `extern` declaration gives it. */
  externSizes?: Token[][];
  type?: ElementType;
  /** Why its rows cannot simply be added to or taken away. */
  whyNotResizable?: string;
  /** Its outermost items as they are written, with macros pasted in. It throws on an error. */
  operands?(onlyFirst?: boolean): Token[][];
  fill(elements: Elements): void;
}

/** The same for a table in every pass that meets it. */
export function identityOf(table: Table): string {
  return `${stemOf(table)} ${(table.valueAt ?? table.at).start}`;
}

/** A label without the number that tells it from others of its name. */
export function stemOf({ label }: Table): string {
  return label.replace(/#\d+$/, '');
}

/** Reads `table` on into `elements`. An error is kept with them, since what precedes it may do. */
export function readInto(elements: Elements, table: Table): Elements {
  const error = attempt(() => table.fill(elements));
  if (error instanceof InputError) elements.error = error;
  return elements;
}

export function elementsOf(
  table: Table,
  source: SourceText,
  allowance?: number,
  recycled?: Elements,
): Elements {
  const elements = readInto(new Elements(source, allowance, recycled), table);
  if (table.note) elements.notes.push(table.note);
  return elements;
}
