import { dirname, isAbsolute, join } from 'pathe';
import { InputError } from '../../base/errors.ts';
import type { Pictures, PixelFormat } from '../../level/art.ts';
import type { InputFile } from '../format.ts';
import { extensionOf, formatOf } from '../formats.ts';
import type { TableBytes } from '../source/table-bytes.ts';

export type ReadBeside = InputFile['readBeside'];

/** Opens a file by the path that a level has for it. Undefined if there is none. */
export type OpenArt = (path: string) => Promise<InputFile | undefined>;

export function artKindOf(path: string): 'png' | 'source' | 'raw' {
  if (extensionOf(path) === 'png') return 'png';
  return formatOf(path)?.id === 'source' ? 'source' : 'raw';
}

const FORMAT_BY_EXTENSION: Record<string, PixelFormat> = {
  chr: 'nes',
  '1bpp': '1bit',
  '2bpp': 'gameboy',
};

/** A file of pictures, in the format that its name suggests. */
export function picturesAt(path: string): Pictures {
  const extension = extensionOf(path);
  return Object.hasOwn(FORMAT_BY_EXTENSION, extension)
    ? { path, format: FORMAT_BY_EXTENSION[extension], size: [8, 8] }
    : { path };
}

/** Keeps a picture from being written over source, or read back as raw pixels. */
export function checkPngName(path: string): void {
  if (extensionOf(path) === 'png') return;
  throw new InputError("a picture's name must end in .png", { file: path });
}

/** Opens what a level names through `read`. What that includes is read under the same guard. */
export function openerOf(read: ReadBeside): OpenArt {
  return async (path) => {
    const bytes = await read(path);
    const readBeside = (other: string) =>
      read(isAbsolute(other) ? other : join(dirname(path), other));
    return bytes && { name: path, bytes, readBeside };
  };
}

/** Opens each file once. */
export function remembering(open: OpenArt): OpenArt {
  const files = new Map<string, ReturnType<OpenArt>>();
  return (path) => {
    if (!files.has(path)) files.set(path, open(path));
    return files.get(path)!;
  };
}

export async function openArtFile(path: string, open: OpenArt): Promise<InputFile> {
  const file = await open(path);
  if (!file) throw new InputError('there is no such file');
  return file;
}

/** Gives the bytes of a table in source, or those of a raw file. */
export async function openData(file: InputFile): Promise<TableBytes> {
  if (artKindOf(file.name) !== 'source') return () => file.bytes;
  return (await import('../source/table-bytes.ts')).openTableBytes(file);
}
