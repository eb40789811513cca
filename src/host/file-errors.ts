import { InputError, messageOf } from '../base/errors.ts';

const CAUSES: Record<string, string> = {
  EACCES: 'permission was denied',
  EPERM: 'permission was denied, or another program has it open',
  EBUSY: 'another program has it open',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the disk has no room for a file of this size',
  ENOENT: 'its folder does not exist',
  ENOTDIR: 'its folder does not exist',
  EISDIR: 'it is a folder',
  ELOOP: 'its symbolic links run in a circle',
  ENAMETOOLONG: 'its name is too long',
};

export function codeOf(error: unknown): string {
  return (error as NodeJS.ErrnoException).code ?? '';
}

export function isMissing(error: unknown): boolean {
  return ['ENOENT', 'ENOTDIR'].includes(codeOf(error));
}

/** A failed system call, in words that name the file and the cause. */
export function fileError(file: string, action: 'read' | 'written', error: unknown): InputError {
  if (error instanceof InputError) return error;
  const cause = CAUSES[codeOf(error)] ?? messageOf(error);
  return new InputError(`cannot be ${action}: ${cause}`, { file });
}
