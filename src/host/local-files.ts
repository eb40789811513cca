import { existsSync, readdirSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import { InputError } from '../base/errors.ts';
import type { Files } from '../project/files.ts';
import { identityOf, isInside, isOwnFile, PATHS, realPath } from './paths.ts';
import { readIfPresent } from './read-input.ts';
import { writeSafely } from './safe-write.ts';

export interface Reach {
  /** The files and folders that a level may name besides its own. A source file may name any. */
  allowed: string[] | 'any';
  /** Hears of an included file that is there, but may not be read. */
  onRefused?(error: InputError): void;
}

/** Relative paths stay relative, so that a message names a file as the user would. */
function pathBeside(file: string, named: string): string {
  const path = named.replaceAll('\\', '/');
  return isAbsolute(path) ? path : join(dirname(file), path);
}

/** The machine's files, as the command line reaches them. */
export function localFiles({ allowed, onRefused }: Reach): Files {
  function refusal(home: string, path: string, use: 'read' | 'write'): InputError | undefined {
    const isAllowed = (place: string) => isInside(realPath(place), realPath(path));
    const mayUse = () =>
      allowed === 'any' ||
      isOwnFile(realPath(dirname(home)), realPath(path), use) ||
      allowed.some(isAllowed);
    if (!PATHS.isForeign(home, path) && mayUse()) return undefined;
    const where = isInside(dirname(home), path) ? 'no ordinary file of' : 'outside';
    const reason = `names ${PATHS.nameFrom(home, path)}, which is ${where} its folder. To agree, add --allow "${path}"`;
    return new InputError(reason, { file: home });
  }

  return {
    read: async (path) => readIfPresent(path),
    write: writeSafely,
    pathBeside: async (file, named) => pathBeside(file, named),
    nameFrom: async (file, path) => PATHS.nameFrom(file, path),
    identity: async (path) => identityOf(path),

    async resolveNamed(home = '', named, use) {
      const path = pathBeside(home, named);
      const error = refusal(home, path, use);
      if (error) throw error;
      return path;
    },

    async readBeside(home, file, named) {
      const path = pathBeside(file, named);
      const error = refusal(home, path, 'read');
      if (error && !PATHS.isForeign(home, path) && existsSync(path)) onRefused?.(error);
      return { path, bytes: error ? undefined : readIfPresent(path) };
    },

    async listBeside(home, file, folder) {
      const path = pathBeside(file, folder);
      return refusal(home, path, 'read') || !existsSync(path) ? [] : readdirSync(path);
    },
  };
}
