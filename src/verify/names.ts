import { InputError } from '../base/errors.ts';
import type { Direction } from '../level/maze-rules.ts';

/** What a program calls things. Each is the command line's option of the same name. */
export interface RoutineNames {
  routine?: string;
  x?: string;
  y?: string;
  /** In place of x and y: `y * 320 + x`. */
  position?: string;
  table?: string;
  velocity?: string;
  result?: string;
  invert?: boolean;
  init?: string[];
  runTo?: string;
  startKeys?: string;
  set?: string[];
  heading?: string;
  direction?: Direction;
  /** For a playfield's routine. */
  piece?: string;
  rotation?: string;
  mask?: string;
  fieldMask?: string;
}

export const DEFAULT_NAMES = {
  routine: 'isColliding',
  x: 'pacManNextPosX',
  y: 'pacManNextPosY',
  table: 'mazeModel',
  velocity: 'velocityX,velocityY',
} as const;

export const SOURCE_EXTENSIONS = ['asm', 'nasm', 's', 'inc'];

export const C_EXTENSIONS = ['c', 'h', 'ino', 'cpp'];

export function isC(path: string): boolean {
  return C_EXTENSIONS.some((extension) => path.toLowerCase().endsWith(`.${extension}`));
}

/** Whether a program has yet to be assembled. */
export function isSource(path: string): boolean {
  return SOURCE_EXTENSIONS.some((extension) => path.toLowerCase().endsWith(`.${extension}`));
}

/** A program lacks one of the names that it was to be called by. */
export class NameError extends InputError {}
