import { attempt, InputError } from '../../../base/errors.ts';
import type { Dialect } from './dialect.ts';
import { errorAt } from './source-text.ts';
import { excerpt, textOf, type Token } from './tokens.ts';

/** How the user can settle which of two dialects it is. */
export function adviceOn(one: Dialect, other: Dialect): string {
  const shared = one.advice === other.advice ? one.advice : undefined;
  return (
    shared ?? `Name the assembler in a comment: "tileprobe: ${one.id}" or "tileprobe: ${other.id}"`
  );
}

/** What every dialect that can read `tokens` makes of them. */
export function agreed<T>(
  dialects: Dialect[],
  tokens: Token[],
  read: (dialect: Dialect) => T,
  describe: (result: T) => string = String,
): T {
  if (dialects.length === 1) return read(dialects[0]);
  const outcomes = dialects.map((dialect) => ({
    dialect,
    result: attempt(() => read(dialect)),
  }));
  const readings = outcomes.filter(
    (outcome): outcome is { dialect: Dialect; result: T } =>
      !(outcome.result instanceof InputError),
  );
  if (readings.length === 0) throw outcomes[0].result;
  const [first] = readings;
  const other = readings.find(({ result }) => describe(result) !== describe(first.result));
  if (!other) return first.result;
  const [one, two] = [first, other].map(
    ({ dialect, result }) => `${describe(result).slice(0, 60)} to ${dialect.name}`,
  );
  throw errorAt(
    tokens[0],
    `${excerpt(textOf(tokens))} is ${one} but ${two}. ${adviceOn(first.dialect, other.dialect)}`,
  );
}
