import { basename, dirname, isAbsolute, resolve } from 'node:path';
import * as v from 'valibot';
import { InputError } from '../base/errors.ts';
import { extensionOf } from '../formats/formats.ts';
import { SYNTAX_EXTENSIONS } from '../level/exports.ts';
import type { Use } from '../project/files.ts';
import { codeOf, fileError } from './file-errors.ts';
import type { Dialogs, Question } from './host.ts';
import { isInside, isOwnFile, pathBeside, PATHS, realPath } from './paths.ts';
import { stateFile } from './state.ts';

/** The guard on every path that a window asks for. */
export interface Access {
  /** Returns the path if the user chose it or it lies in the served folder, and throws if not. */
  check(path: string, use: Use): string;
  allows(path: string, use?: Use): boolean;
  /** Notes that the user chose `path`. False if it lies outside the served folder all the same. */
  grant(path: string): boolean;
  /** False if `path` lies outside the served folder. */
  serves(path: string): boolean;
  /** Notes that the level at `file`, or an unsaved one for '', may go on using `path`. */
  agree(file: string, path: string, use: Use): void;
  /** Whether `file` may use `path` without a question. */
  owns(file: string, path: string, use: Use): boolean;
  /** The path that `file` means by `named`. Outside the folder of `file`, the user is asked. */
  named(file: string | undefined, named: string, use: Use, askAgain?: boolean): Promise<string>;
  /** Asks until the user agrees, and then not again for an equal `key` while the window is open. */
  confirmOnce(key: unknown, question: Question): Promise<boolean>;
}

const ConsentSchema = v.object({ file: v.string(), path: v.string(), write: v.boolean() });
const rememberedConsent = stateFile('consent.json', v.array(ConsentSchema), []);

/** Where `path` really leads. One on another machine than `home` is not looked at. */
function destination(home: string, path: string): string {
  if (PATHS.isForeign(home, path)) return resolve(path);
  try {
    return realPath(resolve(path));
  } catch (error) {
    // Such a path leads nowhere, and using it will say so.
    if (['ELOOP', 'EACCES'].includes(codeOf(error))) return resolve(path);
    throw fileError(path, 'read', error);
  }
}

/** Where the source that includes a file is sought, besides that file's own folder. */
const NEAR = ['..', '../..', '../src', '../source'];

const { nasm, ca65, rgbds, c } = SYNTAX_EXTENSIONS;
/** Assembly and C. What imports a script changes nothing in it, and scripts often hold secrets. */
const INCLUDING = [...nasm, ...ca65, ...rgbds, ...c, 'a', 'a80', 'z80', 'i'];

/** A source file must be read as its build reads it, so it may see the other source near it. */
function mayInclude(file: string, home: string, path: string): boolean {
  const isSource = (name: string) => INCLUDING.includes(extensionOf(name));
  const folder = isSource(path) ? dirname(path) : path;
  return isSource(file) && NEAR.some((near) => resolve(home, near) === folder);
}

/** With a `folder`, all of it can be reached and nothing else. Without, only what is granted. */
export function createAccess(confirm: Dialogs['confirm'], folder?: string): Access {
  const granted = { read: new Set<string>(), write: new Set<string>() };
  const consent: v.InferOutput<typeof ConsentSchema>[] = [];
  const confirmed = new Set<string>();
  const readQuestions = new Map<string, Promise<boolean>>();

  function allows(path: string, use: Use = 'read'): boolean {
    if (folder === undefined) return granted[use].has(resolve(path));
    return isInside(folder, destination(folder, path));
  }

  function check(path: string, use: Use): string {
    if (allows(path, use)) return resolve(path);
    const reason = folder
      ? `lies outside ${folder}. Start "tileprobe edit" on a folder that holds it`
      : 'was not chosen in this window';
    throw new InputError(reason, { file: path });
  }

  function grant(path: string, use: Use = 'write'): boolean {
    granted.read.add(resolve(path));
    granted[use].add(resolve(path));
    return allows(path, use);
  }

  function agree(file: string, path: string, use: Use): void {
    if (hasAgreed(file, path, use)) return;
    const entry = {
      file: file && resolve(file),
      path: destination(dirname(file), path),
      write: use === 'write',
    };
    consent.push(entry);
    // If this cannot be kept, the user is merely asked again another day.
    if (file) rememberedConsent.update((entries) => [...entries, entry]).catch(() => {});
  }

  function hasAgreed(file: string, path: string, use: Use): boolean {
    const entries = [...consent, ...rememberedConsent.read()].filter(
      (entry) => entry.file === (file && resolve(file)) && (entry.write || use === 'read'),
    );
    // Leave to read a folder, such as one of included files, covers what is in it.
    const target = destination(dirname(file), path);
    return entries.some((entry) =>
      use === 'read' ? isInside(entry.path, target) : entry.path === target,
    );
  }

  function ask(file: string, path: string, use: Use, again: boolean): Promise<boolean> {
    const question = {
      title: `Let ${basename(file) || 'this level'} ${use} ${basename(path)}?`,
      detail: `It names ${path}, which is not one of the ordinary files in its own folder. Agree only if you trust it.`,
      action: `Allow ${use === 'read' ? 'reading' : 'writing'}`,
    };
    if (use === 'write') return confirm(question);
    // Files are read again and again, so one answer stands for as long as the window does.
    const key = `${file}\0${path}`;
    if (again || !readQuestions.has(key)) readQuestions.set(key, confirm(question));
    return readQuestions.get(key)!;
  }

  function owns(file: string, path: string, use: Use): boolean {
    const target = destination(dirname(file), path);
    const home = file && realPath(dirname(file));
    const isOwn =
      home !== '' &&
      (isOwnFile(home, target, use) || (use === 'read' && mayInclude(file, home, target)));
    return isOwn || hasAgreed(file, path, use);
  }

  async function named(file = '', name: string, use: Use, askAgain = false): Promise<string> {
    if (file) check(file, 'read');
    else if (!isAbsolute(name)) throw new InputError('save the level first', { file: name });
    const path = pathBeside(file, name);
    if (folder !== undefined) check(path, use);
    if (!owns(file, path, use)) {
      if (!(await ask(file, destination(dirname(file), path), use, askAgain))) {
        throw new InputError(`you did not allow the level to ${use} it`, { file: path });
      }
      agree(file, path, use);
    }
    grant(path, use);
    return path;
  }

  async function confirmOnce(key: unknown, question: Question): Promise<boolean> {
    const text = JSON.stringify([question.title, key]);
    if (!confirmed.has(text) && (await confirm(question))) confirmed.add(text);
    return confirmed.has(text);
  }

  const serves = (path: string) => folder === undefined || allows(path);
  return { check, allows, serves, grant, agree, owns, named, confirmOnce };
}
