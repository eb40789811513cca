import { InputError } from '../../level/errors.ts';
import type { Codec } from '../format.ts';
import { sealOf } from '../seal.ts';
import { decodeText } from '../text.ts';
import { readMap } from './read-map.ts';

const checkReplace: Codec['checkReplace'] = ({ bytes }, _level, { force }) => {
  if (force || sealOf(bytes) === 'intact') return;
  throw new InputError(
    'this map was made or changed outside tileprobe, and replacing it would lose its tilesets, ' +
      'layers and flips: choose another name, or convert with --force',
  );
};

export const tmxCodec: Codec = {
  async read(file, options) {
    const { parseTmx } = await import('./parse-tmx.ts');
    return readMap(parseTmx(decodeText(file.bytes)), file, options);
  },
  write: async (level) => (await import('./write-map.ts')).writeTmx(level),
  checkReplace,
};

export const tmjCodec: Codec = {
  async read(file, options) {
    const { parseTmj } = await import('./parse-tmj.ts');
    return readMap(parseTmj(decodeText(file.bytes)), file, options);
  },
  write: async (level) => (await import('./write-map.ts')).writeTmj(level),
  checkReplace,
};
