import { InputError } from '../../base/errors.ts';
import { checksumState } from '../checksum.ts';
import type { Codec } from '../format.ts';

const tables = async () => (await import('../source/codec.ts')).codec;

/** Source files: tables are read and rewritten in place, or a whole file is written afresh. */
export const codec: Codec = {
  read: async (file, options) => (await tables()).read!(file, options),
  update: async (file, level, options) => (await tables()).update!(file, level, options),
  write: async (level, options) => (await import('./write-source.ts')).writeSource(level, options),

  checkReplace({ bytes }) {
    const state = checksumState(bytes);
    if (state === 'intact') return;
    const what =
      state === 'broken' ? 'has been edited since tileprobe wrote it' : 'is your own source';
    throw new InputError(
      `this file ${what}, so it is not replaced. To rewrite one table in it, open that table; ` +
        'convert does so with --into LABEL',
    );
  },
};
