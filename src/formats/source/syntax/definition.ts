import type { InputError } from '../../../base/errors.ts';
import type { Dialect } from './dialect.ts';
import type { TypedNumber } from './integers.ts';
import type { Token } from './tokens.ts';

/** A stretch of the file that holds only under a condition that could not be worked out. */
export interface Doubt {
  error: InputError;
  until: number;
}

export interface Definition {
  name: Token;
  /** `text` is pasted where it is used, `value` is worked out where it is defined. */
  kind: 'text' | 'value' | 'address' | 'undefined';
  body: Token[];
  parameters?: string[];
  /** Added to the body's value: an enum counts on from the last value that it gave. */
  plus?: number;
  /** The words of the C type that it is declared with. */
  type?: string[];
  /** Shared by the members of one enum. */
  siblings?: Token[];
  /** It may stand in a function, so another definition of the name may be the one that counts. */
  isLocal?: boolean;
  /** The assembler knows it, and NASM's preprocessor does not. */
  isEquate?: boolean;
  /** It answers to its name in any letter case, as after `%idefine`. */
  ignoresCase?: boolean;
  /** When it was met. A name can be defined again, so every lookup says when it is made. */
  time: number;
  doubt?: Doubt;
  values?: Map<Dialect, TypedNumber>;
}

export function isInDoubt({ doubt }: Pick<Definition, 'doubt'>, time: number): boolean {
  return doubt !== undefined && time > doubt.until;
}

export function checkCertain(definition: Definition, time: number): void {
  if (isInDoubt(definition, time)) throw definition.doubt!.error;
}
