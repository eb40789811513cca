import { InputError } from '../../../level/errors.ts';
import type { Dialect } from './dialect.ts';
import { attempt, faultAt } from './source-text.ts';
import { quote, textOf, type Token } from './tokens.ts';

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
  const advice =
    first.dialect.id === other.dialect.id
      ? 'Add brackets'
      : `Name the assembler in a comment: "tileprobe: ${first.dialect.id}" or "tileprobe: ${other.dialect.id}"`;
  throw faultAt(tokens[0], `${quote(textOf(tokens))} is ${one} but ${two}. ${advice}`);
}
