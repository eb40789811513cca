import { basename } from 'pathe';
import { create } from 'zustand';
import type { WriteOptions } from '../../../src/formats/format.ts';
import { formatOf, isGuarded, writeLevel } from '../../../src/formats/formats.ts';
import { rebasePaths } from '../../../src/formats/level-json/rebase-paths.ts';
import { withoutSeal } from '../../../src/formats/seal.ts';
import { decodeText } from '../../../src/formats/text.ts';
import { InputError } from '../../../src/level/errors.ts';
import type { RememberedExport } from '../../../src/level/exports.ts';
import type { Level } from '../../../src/level/level.ts';
import { type Doc, getDoc } from '../../state/documents.ts';
import { changeLevel } from '../../state/edits.ts';
import { confirmAction } from '../../ui/dialogs.tsx';
import { attempt, notify } from '../../ui/notices.ts';
import {
  type FileEvent,
  originOf,
  readFileIfPresent,
  resolveNamed,
  writeFile,
} from '../files/api.ts';

/** By document: exports that last until it is closed, since its file can hold only cells. */
export const usePassingExports = create<Record<number, RememberedExport[] | undefined>>(() => ({}));

/** Paths that the user has chosen, or agreed to, since the window opened. */
const agreedPaths = new Set<string>();

export function exportsOf({ id, level }: Doc): RememberedExport[] {
  return [...level.exports, ...(usePassingExports.getState()[id] ?? [])];
}

export function setExports(id: number, all: RememberedExport[]): void {
  const { level } = getDoc(id)!;
  const isLevelFile = (originOf(id)?.formatId ?? 'level') === 'level';
  const exports = all.filter(({ onSave }) => isLevelFile || onSave);
  usePassingExports.setState({ [id]: all.filter((each) => !exports.includes(each)) });
  const textOf = (list: object[]) =>
    JSON.stringify(
      list.map((each) =>
        Object.entries(each)
          .filter(([, value]) => value !== undefined)
          .sort(),
      ),
    );
  if (textOf(exports) !== textOf(level.exports)) changeLevel({ id }, 'Change exports', { exports });
}

export async function exportTo(id: number, level: Level, options: WriteOptions): Promise<string[]> {
  const { name } = options;
  const origin = originOf(id)?.path;
  if (name === origin) {
    throw new InputError('this is the file that the level was opened from: choose another', {
      file: name,
    });
  }
  const replaced = (await isGuarded(options)) ? await readFileIfPresent(name) : undefined;
  const { bytes, notes } = await writeLevel(rebasePaths(level, origin, name), options, replaced);
  await writeFile(name, bytes, { expected: replaced?.bytes });
  agreedPaths.add(name);
  return notes;
}

/** A level may come from anyone, and raw cells under another name could be a script or a Makefile. */
async function mayWrite(path: string, format: string): Promise<boolean> {
  if (agreedPaths.has(path) || formatOf(path)?.id === format) return true;
  const message = `This level exports "${format}" to ${path}, which is not a usual name for that format.`;
  return confirmAction(`Write ${basename(path)}?`, message, 'Write it');
}

/** False if the user would rather not. */
export async function repeat(
  id: number,
  level: Level,
  remembered: RememberedExport,
): Promise<boolean> {
  const name = await resolveNamed(originOf(id)?.path, remembered.path, 'write');
  if (!(await mayWrite(name, remembered.format))) return false;
  await exportTo(id, level, { ...remembered, name });
  notify(`Exported ${basename(name)}`);
  return true;
}

export async function exportAgain(doc: Doc): Promise<void> {
  for (const each of exportsOf(doc)) await attempt(() => repeat(doc.id, doc.level, each));
}

export async function repeatOnSave({ id, level }: FileEvent): Promise<void> {
  const due = level.exports.filter(({ onSave }) => onSave);
  for (const each of due) await attempt(() => repeat(id, level, each));
}

export async function copyExport(level: Level, options: WriteOptions): Promise<void> {
  const { bytes, notes } = await writeLevel(level, options);
  const text = decodeText(bytes);
  const format = options.format ?? formatOf(options.name)?.id;
  await navigator.clipboard.writeText(
    format === 'source' ? withoutSeal(text) : format === 'fumen' ? text.trim() : text,
  );
  notify(['Copied to the clipboard', ...notes].join('\n'), notes.length > 0 ? 'note' : 'done');
}
