import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { InputError } from '../level/errors.ts';
import { codeOf, fileError } from './file-errors.ts';
import { realPath } from './paths.ts';

export interface WriteGuard {
  /** The bytes that the file must still hold, or null if it must not exist. */
  expected?: Uint8Array | null;
}

export class ChangedOutsideError extends InputError {
  override name = 'ChangedOutsideError';

  constructor(file: string) {
    super('was changed by another program since it was read, so it was left as it is', { file });
  }
}

const flush = promisify(fs.fsync);
const RENAME_TRIES = 8;

/** What the file is now, if there is one that may be replaced. */
function inspect(target: string, name: string): fs.Stats | undefined {
  const stats = fs.statSync(target, { throwIfNoEntry: false });
  if (!stats) return undefined;
  const refuse = (cause: string) => new InputError(`cannot be written: ${cause}`, { file: name });
  if (!stats.isFile()) throw refuse(stats.isDirectory() ? 'it is a folder' : 'it is not a file');
  // A rename asks only the folder for permission, so the file has to be asked here.
  if ((stats.mode & 0o222) === 0) throw refuse('it is read-only');
  fs.accessSync(target, fs.constants.W_OK);
  return stats;
}

/** For what some file systems, or a user who is not the owner, cannot do. */
async function wherePossible(action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    const refusals = ['EPERM', 'EACCES', 'EINVAL', 'EISDIR', 'ENOSYS', 'ENOTSUP'];
    if (!refusals.includes(codeOf(error))) throw error;
  }
}

async function usingFile(file: number, work: (file: number) => Promise<void>): Promise<void> {
  try {
    await work(file);
  } finally {
    fs.closeSync(file);
  }
}

function writeDraft(draft: string, bytes: Uint8Array, like?: fs.Stats): Promise<void> {
  return usingFile(fs.openSync(draft, 'wx', like?.mode), async (file) => {
    // Unlike `write`, this goes on after a short write, and so meets the error of a full disk.
    fs.writeFileSync(file, bytes);
    if (like) {
      await wherePossible(() => fs.fchownSync(file, -1, like.gid));
      await wherePossible(() => fs.fchownSync(file, like.uid, -1));
      await wherePossible(() => fs.fchmodSync(file, like.mode));
    }
    await flush(file);
  });
}

function holds(target: string, expected: Uint8Array | null): boolean {
  const size = fs.statSync(target, { throwIfNoEntry: false })?.size;
  if (expected === null) return size === undefined;
  return size === expected.length && fs.readFileSync(target).equals(expected);
}

/** A rename would part a file from its hard links. The draft stands by until this is flushed. */
function overwrite(target: string, bytes: Uint8Array): Promise<void> {
  const before = fs.readFileSync(target);
  const put = (content: Uint8Array) => {
    fs.writeFileSync(target, content, { flag: 'r+' });
    fs.truncateSync(target, content.length);
  };
  try {
    put(bytes);
  } catch (error) {
    put(before);
    throw error;
  }
  return usingFile(fs.openSync(target, 'r+'), flush);
}

/** On Windows a virus scanner or an indexer holds a new file for a moment. */
async function retryWhileBusy(action: () => unknown): Promise<unknown> {
  for (let tries = 1; ; tries++) {
    try {
      return await action();
    } catch (error) {
      const busy = ['EPERM', 'EBUSY', 'EACCES'].includes(codeOf(error));
      if (!busy || process.platform !== 'win32' || tries === RENAME_TRIES) throw error;
      await new Promise((resume) => setTimeout(resume, 40 * tries));
    }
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
  let draft: string | undefined;
  try {
    const target = realPath(path);
    const folder = dirname(target);
    const stats = inspect(target, path);
    const name = (draft = join(folder, `.tileprobe-${Math.random().toString(36).slice(2)}.tmp`));
    await writeDraft(name, bytes, stats);
    await retryWhileBusy(() => {
      // Compared at the last moment, with nothing awaited before the file is replaced.
      if (expected !== undefined && !holds(target, expected)) throw new ChangedOutsideError(path);
      return stats && stats.nlink > 1 ? overwrite(target, bytes) : fs.renameSync(name, target);
    });
    await wherePossible(() => usingFile(fs.openSync(folder, 'r'), flush));
  } catch (error) {
    throw fileError(path, 'written', error);
  } finally {
    if (draft && fs.existsSync(draft)) fs.unlinkSync(draft);
  }
}
