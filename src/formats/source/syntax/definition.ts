import type { InputError } from '../../../base/errors.ts';
import type { Dialect } from './dialect.ts';
import type { TypedNumber } from './integers.ts';
import { isName, type Token } from './tokens.ts';

/** A part of the file that counts only under a condition that could not be worked out. */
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
  /** Its place in the pass. A name can be defined again, so every lookup says where it is made from. */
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

export type Constant = Pick<Definition, 'name' | 'body' | 'plus' | 'siblings'>;

/** Each member counts on from the last that was given a value. */
export function enumMembers(items: Token[][]): Constant[] {
  const members = items.filter((item) => item.length > 0);
  // After something that is no member, such as a macro call, the count is lost.
  const odd = members.findIndex(
    ([name, equals]) => !isName(name) || (equals && equals.text !== '='),
  );
  const siblings = members.map(([name]) => name);
  let [body, plus]: [Token[], number] = [[], -1];
  return members.slice(0, odd < 0 ? undefined : odd).map(([name, equals, ...rest]) => {
    [body, plus] = equals ? [rest, 0] : [body, plus + 1];
    return { name, body, plus, siblings };
  });
}

/** `{ WALL: 1, DOT: 2 }`. */
export function objectMembers(items: Token[][]): Constant[] {
  const members = items.filter(([name, colon]) => colon?.text === ':' && isName(name));
  const siblings = members.map(([name]) => name);
  return members.map(([name, , ...body]) => ({ name, body, siblings }));
}
