import type { InputError } from '../base/errors.ts';
import type { InputFile, ReadOptions, WriteResult } from '../formats/format.ts';
import type { Side } from './merge.ts';

/** Edits on both sides that cannot both hold. All other edits are merged whatever the answer. */
export interface Conflict {
  level: string;
  /** Where the other edits are, as in "maze in game.asm". */
  place: string;
  /** How many cells, or 'all' where the size differs or it is not known which side changed. */
  cells: number | 'all';
  /** As in "rules.speed". */
  settings: string[];
  /** Taking theirs is no step that can be undone. */
  isFinal?: boolean;
}

/** The questions of a save. Undefined or false cancels. One that throws fails that level alone. */
export interface Asker {
  conflict(conflict: Conflict): Promise<Side | undefined>;
  /** More than cells would change in a source file. */
  review(file: InputFile, result: WriteResult): Promise<boolean>;
  /** A painted row is shared by several pointers. */
  sharedRows(question: InputError): Promise<ReadOptions['sharedRows']>;
  /** An export would go where it may do harm. */
  overwrite(path: string, reason: string): Promise<boolean>;
}
