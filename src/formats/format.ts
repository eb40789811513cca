import type { Place } from '../base/errors.ts';
import type { Cell } from '../base/geometry.ts';
import type { ExportSettings } from '../level/exports.ts';
import type { Grid } from '../level/grid.ts';
import type { Kind, Level } from '../level/level.ts';
import type { Storage } from '../level/storage.ts';
import type { Build } from './source/build.ts';
import type { SharedRows } from './storage/shared-rows.ts';

export interface InputFile {
  /** The path as the user gave it. Messages name it. */
  name: string;
  bytes: Uint8Array;
  /** Reads a file by its path from this one's folder. Undefined if there is none. */
  readBeside(path: string): Promise<Uint8Array | undefined>;
  /** The names in a folder, by its path from this file's. */
  listBeside?(folder: string): Promise<string[]>;
  /** For source: where its build starts, and the flags. */
  build?: Build;
}

/** Unpacks zlib or gzip data, and throws rather than give more than `limit` bytes. */
export type Inflate = (packed: Uint8Array, limit: number) => Promise<Uint8Array>;

export interface ReadOptions extends Partial<Storage> {
  /** A format's id, in place of what the extension says. */
  format?: string;
  kind?: Kind;
  label?: string;
  layer?: string;
  width?: number;
  height?: number;
  /** For bare rows in source: whether -1 is the cell 0xFF or 0xFFFF. Left out, the table decides. */
  negativeBits?: 8 | 16;
  /** For rewriting a table. Left out, painting a shared row throws `SharedRowsError`. */
  sharedRows?: SharedRows;
  /** Which page of a fumen, from 1. */
  page?: number;
  /** Gives a level the rules that it will have, which decide what byte is free for empty cells. */
  withRules?(level: Level): Level;
  /** For a caller that has a faster way than `DecompressionStream`. */
  inflate?: Inflate;
}

export interface ReadResult {
  level: Level;
  /** What the user should know, such as what a byte table could not keep. */
  notes: string[];
  /** What the reader chose for itself, and must be given to read the file the same way again. */
  chosen?: ReadOptions;
  /** For source: the value of each name that its cells are spelled with, or could be. */
  names?: Record<string, number>;
  /** For a table that painting can lengthen: the bytes that it would take with these cells. */
  sizeWith?(grid: Grid): number;
  /** Where in the file a cell, or a saved case, is written. */
  placeOfCell?(cell: Cell): Place | undefined;
  placeOfCase?(index: number): Place | undefined;
}

export interface WriteOptions extends ExportSettings {
  /** The path being written. */
  name: string;
  /** A format's id, in place of what the extension says. */
  format?: string;
  /** The user has agreed to lose what the file holds. It never covers their own source. */
  force?: boolean;
  /** A change of rules that the user asked for, so that it is no loss. */
  newRules?: (level: Level) => Level;
}

export interface WriteResult {
  bytes: Uint8Array;
  notes: string[];
  /** More than cells has changed in the file, so the user should see the difference first. */
  needsReview?: boolean;
  /** The table has another size than it had. */
  resized?: boolean;
  /** The cells that the table now holds, where shared rows made them differ from those given. */
  grid?: Grid;
  /** Other files to write with this one, such as the one that an `incbin` names. */
  beside?: { path: string; before: Uint8Array; bytes: Uint8Array }[];
}

export interface UpdateResult extends WriteResult {
  /** What reads the table as it now is, if a new width and height are not all that differs. */
  options?: ReadOptions;
}

export interface Codec {
  read?(file: InputFile, options: ReadOptions): Promise<ReadResult> | ReadResult;
  write?(
    level: Level,
    options: WriteOptions,
    replaced?: InputFile,
  ): Promise<WriteResult> | WriteResult;
  /** Throws if writing `level` over `file` would destroy more than its cells. */
  checkReplace?(file: InputFile, level: Level, options: WriteOptions): Promise<void> | void;
  /** Puts the cells into `file`, read with `options`, and keeps all else in it. */
  update?(
    file: InputFile,
    level: Level,
    options: ReadOptions,
  ): Promise<UpdateResult> | UpdateResult;
}

export interface Format {
  id: string;
  name: string;
  /** Lower case, without the dot. */
  extensions: string[];
  load(): Promise<Codec>;
}
