import { readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { InputError } from '../base/errors.ts';
import { MAX_INPUT_BYTES } from '../base/limits.ts';
import type { InputFile } from '../formats/format.ts';
import { fileError, isMissing } from './file-errors.ts';
import { isInside, pathBeside, PATHS, realPath } from './paths.ts';

/** The bytes of a file within the limit. Undefined if there is no such file. */
export function readIfPresent(path: string, limit = MAX_INPUT_BYTES): Uint8Array | undefined {
  const refuse = (reason: string) => new InputError(reason, { file: path });
  try {
    const stats = statSync(path);
    if (!stats.isFile()) throw refuse(`is ${stats.isDirectory() ? 'a folder, ' : ''}not a file`);
    if (stats.size > limit) throw refuse(`is larger than the limit of ${limit >> 20} MiB`);
    // A plain view, because a Buffer's `slice` does not copy.
    const { buffer, byteOffset, length } = readFileSync(path);
    return new Uint8Array(buffer, byteOffset, length);
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw fileError(path, 'read', error);
  }
}

export function folderLister(path: string): InputFile['listBeside'] {
  return async (folder) => readdirSync(pathBeside(path, folder));
}

export async function readInput(path: string): Promise<InputFile> {
  const bytes = readIfPresent(path);
  if (!bytes) throw new InputError('there is no such file', { file: path });
  return {
    name: path,
    bytes,
    readBeside: async (other) =>
      PATHS.isForeign(path, other) ? undefined : readIfPresent(pathBeside(path, other)),
    listBeside: folderLister(path),
  };
}

/**
 * Reads the files that the level at `level` names, such as its art. A level may come from anyone,
 * so it reaches only its own folder and the files and folders in `allowed`.
 */
export function namedFileReader(level: string, allowed: string[] = []): InputFile['readBeside'] {
  return async (named) => {
    const path = pathBeside(level, named);
    const within = (place: string) => isInside(realPath(place), realPath(path));
    if (!PATHS.isForeign(level, named) && [dirname(level), ...allowed].some(within)) {
      return readIfPresent(path);
    }
    const reason = `names ${named}, which is outside its folder. To agree, add --allow "${path}"`;
    throw new InputError(reason, { file: level });
  };
}
