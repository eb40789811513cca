import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { InputError } from '../base/errors.ts';
import type { WriteGuard } from '../project/files.ts';
import { codeOf, fileError } from './file-errors.ts';
import { realPath } from './paths.ts';

const CHANGED = 'was changed by another program since it was read, so it was left as it is';

/** What the file is now. A rename asks only the folder for permission, so the file is asked here. */
function inspect(target: string, name: string): fs.Stats | undefined {
  const refuse = (cause: string) => new InputError(`cannot be written: ${cause}`, { file: name });
  const stats = fs.statSync(target, { throwIfNoEntry: false });
  if (stats && !stats.isFile())
    throw refuse(`it is ${stats.isDirectory() ? 'a folder' : 'no file'}`);
  if (stats && (stats.mode & 0o222) === 0) throw refuse('it is read-only');
  if (stats) fs.accessSync(target, fs.constants.W_OK);
  fs.accessSync(dirname(target), fs.constants.W_OK);
  return stats;
}

function holds(target: string, expected: Uint8Array | null): boolean {
  const size = fs.statSync(target, { throwIfNoEntry: false })?.size;
  if (expected === null) return size === undefined;
  return size === expected.length && fs.readFileSync(target).equals(expected);
}

/** A rename would part a file from its hard links, so it is written in place, with its draft beside it. */
function overwrite(target: string, bytes: Uint8Array): void {
  const before = fs.readFileSync(target);
  const put = (content: Uint8Array) => {
    fs.writeFileSync(target, content, { flag: 'r+' });
    fs.truncateSync(target, content.length);
    flush(target, 'r+');
  };
  try {
    put(bytes);
  } catch (error) {
    put(before);
    throw error;
  }
}

function flush(path: string, flag: string): void {
  const file = fs.openSync(path, flag);
  try {
    fs.fsyncSync(file);
  } finally {
    fs.closeSync(file);
  }
}

/** Makes the rename last. Windows and some network drives cannot flush a folder. */
function flushFolder(folder: string): void {
  try {
    flush(folder, 'r');
  } catch (error) {
    if (!['EPERM', 'EACCES', 'EINVAL', 'EISDIR', 'ENOTSUP'].includes(codeOf(error))) throw error;
  }
}

/**
 * Replaces the file at `path` in one flushed step, or leaves it as it was. Its links, owner and
 * permissions are kept, and a read-only file is refused.
 */
export async function writeSafely(
  path: string,
  bytes: Uint8Array,
  { expected }: WriteGuard = {},
): Promise<void> {
  // Loaded late, as it takes over Ctrl+C, which then has to wait for any long computation.
  const atomically = await import('atomically');
  let draft = '';
  try {
    const target = realPath(path);
    const hasHardLinks = (inspect(target, path)?.nlink ?? 1) > 1;
    draft = join(dirname(target), `.tileprobe-${Math.random().toString(36).slice(2)}.tmp`);
    const fillDraft = () => {
      fs.writeFileSync(draft, bytes, { flush: true });
      if (expected !== undefined && !holds(target, expected))
        throw new InputError(CHANGED, { file: path });
    };
    if (hasHardLinks) {
      fillDraft();
      return overwrite(target, bytes);
    }
    // The library would take a short write on a full disk for a whole one, so it is given no data.
    const options = {
      fsync: false,
      tmpPurge: false,
      tmpCreate: () => draft,
      tmpCreated: fillDraft,
    };
    atomically.writeFileSync(target, undefined, options);
    flushFolder(dirname(target));
  } catch (error) {
    throw fileError(path, 'written', error);
  } finally {
    if (fs.existsSync(draft)) fs.unlinkSync(draft);
  }
}
