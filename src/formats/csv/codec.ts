import { InputError } from '../../base/errors.ts';
import type { Codec } from '../format.ts';
import { extensionOf } from '../formats.ts';
import { spellRows } from '../spell-rows.ts';

// Writing needs no CSV library, so it is loaded only to read.
/** Parsing a large table of our own would take longer than writing it again. */
function isLargeTable(bytes: Uint8Array): boolean {
  if (bytes.length < 1 << 20) return false;
  for (let at = 0, digits = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    digits = byte >= 0x30 && byte <= 0x39 ? digits + 1 : 0;
    if (digits > 5 || (digits === 0 && byte !== 0x2c && byte > 0x20)) return false;
  }
  return true;
}

export const codec: Codec = {
  read: async (file, options) => (await import('./read.ts')).readCsv(file, options),
  update: async (file, level, options) =>
    (await import('./update.ts')).updateCsv(file, level, options),

  async checkReplace(file, _level, { force }) {
    if (force || isLargeTable(file.bytes) || (await import('./read.ts')).isBareTable(file)) return;
    throw new InputError(
      'this CSV holds more than a table of numbers, so it is not replaced; ' +
        '--cells-only keeps a title and flips, and --force replaces it even so',
    );
  },

  write({ grid }, { name }) {
    const betweenCells = extensionOf(name) === 'tsv' ? '\t' : ',';
    const spelling = { head: '', cell: String, betweenCells, betweenRows: '\n', tail: '\n' };
    return { bytes: spellRows(grid, spelling), notes: [] };
  },
};
