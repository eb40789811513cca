import { parseNumber } from '../syntax/numbers.ts';
import { errorAt } from '../syntax/source-text.ts';
import type { TextEdit } from '../write/edits.ts';
import { spellNumber, styleOf } from '../write/number-style.ts';
import type { ListInSource } from './read.ts';
import type { NumberSlot } from './written-list.ts';

/** How many of a field's numbers set its style. */
const SAMPLE = 32;

/** The edit that gives a slot `value`: by its name, or as the other numbers of its field are written. */
export function respell(
  list: ListInSource,
  slot: NumberSlot,
  value: number,
  others: NumberSlot[],
  name?: string,
): TextEdit {
  const { source, symbols } = list.scanned;
  const [{ table, label }] = list.parts;
  const at = { source, start: slot.start || (table?.at.start ?? 0) };
  if (slot.end === 0)
    throw errorAt(
      at,
      `this value of ${label} has no text of its own to change: write it out in the source`,
    );
  const bits = 8 * Math.min(slot.size || 4, 4);
  const isSigned = table?.type?.accepts === 'signed' || others.some((other) => other.value < 0);
  // A byte of -8 is 248 to a game that reads it unsigned, and that is another place.
  const [least, most] = [
    isSigned || slot.size === 0 ? -(2 ** (bits - 1)) : 0,
    2 ** (bits - Number(isSigned)) - 1,
  ];
  if (value < least || value > most)
    throw errorAt(
      at,
      `${value} does not fit here: this field of ${label} holds ${least} to ${most}`,
    );
  const literals = [slot, ...others.slice(0, SAMPLE)].flatMap(({ start, end }) => {
    const text = source.text.slice(start, end);
    return symbols.dialects.map((dialect) => parseNumber(text, dialect)).find(Boolean) ?? [];
  });
  const alike = literals.filter(({ radix }) => radix === literals[0].radix);
  const text = name ?? spellNumber(value, styleOf(alike, literals), symbols.dialects[0]);
  return { start: slot.start, end: slot.end, text };
}

/** Whether `value` may be too much for a member of a struct, whose type is not read. */
export function mayNotFit(
  { scanned }: ListInSource,
  slot: NumberSlot,
  value: number,
  others: NumberSlot[],
) {
  if (slot.size > 0 || !scanned.symbols.dialects[0].integers) return false;
  const outgrows = (test: (each: number) => boolean) =>
    test(value) && !others.some((other) => test(other.value));
  return (
    [0xff, 0xffff].some((most) => outgrows((each) => each > most)) || outgrows((each) => each < 0)
  );
}
