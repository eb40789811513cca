import type { Kind, Level } from '../level/level.ts';
import type { CellBits } from '../level/table-layout.ts';

export interface InputFile {
  /** The path as the user gave it. Messages name it. */
  name: string;
  bytes: Uint8Array;
  /** Reads a file by its path from this one's folder. Undefined if there is none. */
  readBeside(path: string): Promise<Uint8Array | undefined>;
}

export interface ReadOptions {
  kind?: Kind;
  label?: string;
  layer?: string;
  empty?: number;
  width?: number;
  height?: number;
  skip?: number;
  stride?: number;
  bits?: CellBits;
  /** Which page of a fumen, from 1. */
  page?: number;
}

export interface ReadResult {
  level: Level;
  /** What the user should know, such as what a byte table could not keep. */
  notes: string[];
}

export interface WriteOptions {
  /** The path being written. */
  name: string;
  bits?: CellBits;
  label?: string;
}

export interface WriteResult {
  bytes: Uint8Array;
  notes: string[];
}

export interface Codec {
  read?(file: InputFile, options: ReadOptions): Promise<ReadResult> | ReadResult;
  write?(level: Level, options: WriteOptions): WriteResult;
  /** Puts the cells into `file`, read with `options`, and keeps all else in it. */
  update?(file: InputFile, level: Level, options: ReadOptions): Promise<WriteResult> | WriteResult;
}

export interface Format {
  id: string;
  name: string;
  /** Lower case, without the dot. */
  extensions: string[];
  load(): Promise<Codec>;
}
