import { basename, dirname, isAbsolute } from 'pathe';
import type { InputFile } from '../../../src/formats/format.ts';
import type { FileFilter } from '../../../src/host/host.ts';
import { Disk } from '../../../src/project/disk.ts';
import type { Use, WriteGuard } from '../../../src/project/files.ts';
import { MissingError } from '../../../src/project/tables.ts';
import { host, preferences } from '../../host.ts';
import { activeDoc, type DocRef, getDoc } from '../../state/documents.ts';

interface FileChoice {
  title: string;
  filters?: FileFilter[];
  /** A name or a path to offer. */
  suggested?: string;
  /** True when the file is a level of its own, not one that the level in hand will name. */
  standalone?: boolean;
  /** The file is for a level that is about to be made, not for the one in hand. */
  forNewLevel?: boolean;
}

async function choose(dialog: typeof host.files.chooseToOpen, choice: FileChoice) {
  const { title, filters, suggested = '', standalone, forNewLevel } = choice;
  const inHand = activeDoc()?.path;
  const near = isAbsolute(suggested)
    ? suggested
    : (inHand ?? preferences.get<string>('lastChosen'));
  const path = await dialog({
    title,
    filters,
    folder: near && dirname(near),
    name: basename(suggested),
    namedBy: standalone ? undefined : forNewLevel ? '' : (inHand ?? ''),
  });
  if (path) preferences.set('lastChosen', path);
  return path;
}

export function chooseFileToOpen(choice: FileChoice): Promise<string | undefined> {
  return choose(host.files.chooseToOpen, choice);
}

/** The dialog asks before it lets a file be replaced. */
export function chooseFileToSave(choice: FileChoice): Promise<string | undefined> {
  return choose(host.files.chooseToSave, choice);
}

export function readFileIfPresent(path: string): Promise<InputFile | undefined> {
  return new Disk(host.files, path).open(path);
}

export async function readFile(path: string): Promise<InputFile> {
  const file = await readFileIfPresent(path);
  if (!file) throw new MissingError(path);
  return file;
}

export function writeFile(path: string, bytes: Uint8Array, guard: WriteGuard = {}): Promise<void> {
  return host.files.write(path, bytes, guard);
}

/** Hears of every change and of deletion, this window's own writes included. */
export function watchFile(path: string, onChange: () => void): () => void {
  const watching = new AbortController();
  // What keeps a file from being watched also keeps it from being read, and is shown then.
  host.files.watch(path, onChange, watching.signal).catch(() => {});
  return () => watching.abort();
}

/**
 * The file that a level means by `named`. Outside its folder the user is asked, and may refuse.
 * A refusal to read stands, unless `askAgain`.
 */
export function resolveNamed(home: string | undefined, named: string, use: Use, askAgain = false) {
  return host.files.resolveNamed(home, named, use, askAgain);
}

/** How a level should name `path`. One that has no file yet keeps the whole path until it does. */
export async function nameFor(doc: DocRef, path: string): Promise<string> {
  const home = getDoc(doc.id)?.path;
  return home === undefined ? path : host.files.nameFrom(home, path);
}
