import { InputError, type Place } from '../../base/errors.ts';
import type { Cell } from '../../base/geometry.ts';
import { counted } from '../../base/words.ts';
import { digitsOf } from '../../level/grid.ts';
import { createLevel, type Level } from '../../level/level.ts';
import type { Codec, InputFile, WriteOptions } from '../format.ts';
import { offsetOf } from '../json.ts';
import { checkStatedSize, withStorageOptions } from '../sizes.ts';
import { decodeExactly, decodeText, placeAt } from '../text.ts';
import { NewerVersionError, parseLevelText } from './parse.ts';
import { serializeLevel, settingsOf } from './serialize.ts';

function cellLocator(bytes: Uint8Array, digits: number): (cell: Cell) => Place | undefined {
  let rows: { text: string; line: number; column: number }[] | undefined;
  const findRows = () => {
    const text = decodeText(bytes);
    const start = offsetOf(text, ['cells']);
    const first = placeAt(text, start);
    return text
      .slice(start, text.indexOf(']', start))
      .split(/\r\n?|\n/)
      .flatMap((line, below) =>
        Array.from(line.matchAll(/"[^"]*"/g), (row) => ({
          text: row[0],
          line: first.line + below,
          column: row.index + (below === 0 ? first.column : 1),
        })),
      );
  };
  return ({ column, row }) => {
    const found = (rows ??= findRows())[row];
    if (!found) return undefined;
    const before =
      new RegExp(`^"(?: *\\w{${digits}}){${column}} *`).exec(found.text)?.[0].length ?? 0;
    return { line: found.line, column: found.column + before };
  };
}

/** What the user put into `old` that `level` would not carry on. */
function lostBy(old: Level, level: Level, { newRules }: WriteOptions): string[] {
  const same = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);
  const kept = settingsOf(level);
  const lost = Object.entries(settingsOf(old))
    .filter(([key, value]) => key !== 'table' && !same(value, kept[key]))
    .map(([key]) => (key === 'cases' ? counted(old.cases.length, 'saved case') : key));
  const plain = createLevel(old.grid, old.kind);
  const asked = newRules && old.kind === level.kind ? newRules(old) : old;
  const rulesSurvive = same(old.rules, plain.rules) || same(asked.rules, level.rules);
  return rulesSurvive ? lost : ['rules', ...lost];
}

function checkReplace(file: InputFile, level: Level, options: WriteOptions): void {
  let old: Level;
  try {
    old = parseLevelText(decodeText(file.bytes));
  } catch (error) {
    if (error instanceof NewerVersionError || !(error instanceof InputError)) throw error;
    if (options.force) return;
    throw new InputError('this is not a level that can be opened; --force replaces it even so');
  }
  const lost = options.force ? [] : lostBy(old, level, options);
  if (lost.length === 0) return;
  throw new InputError(
    `replacing this level would lose its ${lost.join(', ')}; ` +
      '--cells-only keeps them, and --force replaces it even so',
  );
}

export const codec: Codec = {
  read({ bytes }, options) {
    const level = parseLevelText(decodeExactly(bytes));
    checkStatedSize(level.grid, options);
    const overruled = options.kind !== undefined && options.kind !== level.kind;
    return {
      level: withStorageOptions(level, options),
      notes: overruled ? [`the file says that it is a ${level.kind}, not a ${options.kind}`] : [],
      placeOfCell: cellLocator(bytes, digitsOf(level.grid)),
      placeOfCase(index) {
        const text = decodeText(bytes);
        return placeAt(text, offsetOf(text, ['cases', index]));
      },
    };
  },

  write(level, { bits = level.table.bits, stride = level.table.stride }) {
    const table = { ...level.table, bits, stride };
    return { bytes: serializeLevel({ ...level, table }), notes: [] };
  },

  checkReplace,
};
