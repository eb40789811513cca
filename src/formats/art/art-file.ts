import { dirname, isAbsolute, join } from 'pathe';
import { InputError } from '../../level/errors.ts';
import type { InputFile } from '../format.ts';
import { extensionOf, formatOf } from '../formats.ts';

export type ReadBeside = InputFile['readBeside'];

export function artKindOf(path: string): 'png' | 'source' | 'raw' {
  if (extensionOf(path) === 'png') return 'png';
  return formatOf(path)?.id === 'source' ? 'source' : 'raw';
}

/** The file that a level names. What it includes is read under the same guard. */
export async function openArtFile(path: string, readBeside: ReadBeside): Promise<InputFile> {
  const bytes = await readBeside(path);
  if (!bytes) throw new InputError('there is no such file');
  return {
    name: path,
    bytes,
    readBeside: (other) => readBeside(isAbsolute(other) ? other : join(dirname(path), other)),
  };
}

export async function dataOf(
  file: InputFile,
  label?: string,
  _count?: number,
): Promise<Uint8Array> {
  if (label !== undefined) throw new InputError(`a raw file has no table named ${label}`);
  return file.bytes;
}
