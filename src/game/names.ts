import { closest, distance } from 'fastest-levenshtein';
import { basename } from 'pathe';
import { InputError } from '../base/errors.ts';
import { parseInteger } from '../base/numbers.ts';
import type { Machine } from '../machines/machine.ts';
import type { SourcePlace, Symbols } from '../machines/symbols.ts';

export interface GameVariable {
  address: number;
  /** In bytes. */
  size: number;
}

const SIZES = [1, 2, 4];
const WORD = 2;

function unknownName(name: string, { table }: Symbols): InputError {
  if (table.labels.length === 0) {
    return new InputError(
      `"${name}" is unknown, since the game has no source and no map beside it`,
    );
  }
  const names = [...table.labels, ...table.constants].map((each) => each.name);
  const nearest = closest(name, names);
  const hint = distance(name, nearest) <= 3 ? `; did you mean ${nearest}?` : '';
  return new InputError(`the game has no label "${name}"${hint}`);
}

/** The address of a label, a number, or a sum such as `hero+posX` or `maze+41`. `@0xA0000` is flat. */
export function addressNamed(text: string, symbols: Symbols, machine: Machine): number {
  const flat = text.startsWith('@') ? parseInteger(text.slice(1)) : undefined;
  if (flat !== undefined) return flat;
  let base: number | undefined;
  let offset = 0;
  for (const term of text.split('+').map((each) => each.trim())) {
    const label = base === undefined ? symbols.label(term) : undefined;
    const value = label ? 0 : (parseInteger(term) ?? symbols.constant(term));
    if (value === undefined) throw unknownName(term, symbols);
    base ??= label?.address;
    offset += value;
  }
  return base === undefined ? machine.addressOf(offset) : base + offset;
}

/** `NAME[:BYTES]`, as after `--peek`. */
export function variableNamed(text: string, symbols: Symbols, machine: Machine) {
  const [name, bytes] = text.split(/:(.*)/);
  const size = bytes === undefined ? WORD : Number(bytes);
  if (!SIZES.includes(size)) throw new InputError(`"${text}": a variable has 1, 2 or 4 bytes`);
  return { name, size, address: addressNamed(name, symbols, machine) };
}

/** "collision.asm:88". */
export function describePlace({ file, line }: SourcePlace): string {
  return `${basename(file)}:${line}`;
}
