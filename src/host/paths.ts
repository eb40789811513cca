import { lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { isMissing } from './file-errors.ts';

/** Where `path` leads once every link is followed, even if nothing is there yet. */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch (error) {
    if (!isMissing(error) || dirname(path) === path) throw error;
  }
  const folder = realPath(dirname(path));
  const entry = join(folder, basename(path));
  const isLink = lstatSync(entry, { throwIfNoEntry: false })?.isSymbolicLink();
  if (!isLink) return entry;
  // Not `resolve`, which would cancel a `..` against a link before the link is followed.
  const target = readlinkSync(entry);
  return realPath(isAbsolute(target) ? target : folder + sep + target);
}

/** Whether `path` is `folder` or lies below it. Links are not followed. */
export function isInside(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route.split(sep)[0] !== '..' && !isAbsolute(route);
}

/** The file that `file` means by `path`, which may have been written on Windows. */
export function pathBeside(file: string, path: string): string {
  return resolve(dirname(file), path.replaceAll('\\', '/'));
}

/** Merely looking at such a path makes Windows sign in to the machine that it names. */
export function isNetworkPath(path: string): boolean {
  return /^[\\/]{2}/.test(path);
}

/** The form in which the window sees every path. */
export function withSlashes(path: string): string {
  return path.replaceAll(sep, '/');
}
