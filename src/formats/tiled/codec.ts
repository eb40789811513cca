import { InputError } from '../../base/errors.ts';
import { checksumState } from '../checksum.ts';
import type { Codec, InputFile } from '../format.ts';
import { decodeText } from '../text.ts';
import type { TiledMap } from './map.ts';
import { readMap } from './read-map.ts';

const checkReplace: Codec['checkReplace'] = ({ bytes }, _level, { force }) => {
  if (force || checksumState(bytes) === 'intact') return;
  throw new InputError(
    'this map was made or changed outside tileprobe, and replacing it would lose its tilesets, ' +
      'layers and flips: choose another name; --force replaces it even so',
  );
};

export async function parseMap({ bytes }: InputFile, format: string): Promise<TiledMap> {
  const parse =
    format === 'tmx'
      ? (await import('./parse-tmx.ts')).parseTmx
      : (await import('./parse-tmj.ts')).parseTmj;
  return parse(decodeText(bytes));
}

export const tmxCodec: Codec = {
  read: async (file, options) => readMap(await parseMap(file, 'tmx'), file, options),
  write: async (level) => (await import('./write-map.ts')).writeTmx(level),
  checkReplace,
};

export const tmjCodec: Codec = {
  read: async (file, options) => readMap(await parseMap(file, 'tmj'), file, options),
  write: async (level) => (await import('./write-map.ts')).writeTmj(level),
  checkReplace,
};
