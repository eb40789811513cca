import { dataViewOf } from '../../base/bytes.ts';
import { InputError } from '../../base/errors.ts';
import type { Codec } from '../format.ts';
import { extensionOf } from '../formats.ts';
import { spellRows } from '../spell-rows.ts';

// Writing needs no CSV library, so it is loaded only to read.

/**
 * Whether a large file surely holds only small whole numbers. Parsing it would take longer than
 * writing it again, so it is looked at four bytes at a time.
 */
function isLargeTable(bytes: Uint8Array): boolean {
  if (bytes.length < 1 << 20) return false;
  const [LETTER, DIGIT, SPACE] = [0xc0c0c0c0 | 0, 0x10101010, 0x20202020];
  const words = dataViewOf(bytes);
  for (let at = 0; at < bytes.length; at += 4) {
    const word = words.getInt32(Math.min(at, bytes.length - 4), true);
    // A tile with flips has nine digits or more, so some word is all digits.
    const isLong = (word & DIGIT) === DIGIT;
    // Of 0x20 to 0x2F, bit 1 sets the point and the quotes apart from the comma and the minus.
    const hasPoint = word & SPACE & ~(word << 1) & (word << 4);
    if (word & LETTER || isLong || hasPoint) return false;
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
