import { basename } from 'pathe';
import { create } from 'zustand';
import type { InputFile } from '../../../src/formats/format.ts';
import { extensionOf, FORMATS, identify, readLevel } from '../../../src/formats/formats.ts';
import type { FileFilter } from '../../../src/host/host.ts';
import { inFile } from '../../../src/level/errors.ts';
import { startup } from '../../host.ts';
import { activate, addDocument, useDocuments } from '../../state/documents.ts';
import { notify } from '../../ui/notices.ts';
import { settingsText } from './compare.ts';
import { hooks, type Imported, tell } from './hooks.ts';
import { chooseFileToOpen, readFile } from './io.ts';
import { isLevelFile, type Origin, originOf, setOrigin } from './origins.ts';
import { refreshRecent } from './recent.ts';

/** True while the files named at the start are being opened. */
export const useIsStarting = create(() => startup.files.length > 0);

export function showNotes(path: string, notes: string[]): void {
  if (notes.length > 0) notify(`${basename(path)}: ${notes.join('\n')}`, 'note');
}

async function importFile(file: InputFile): Promise<Imported | undefined> {
  const importer = hooks.importers.get(
    extensionOf(file.name) === 'png' ? 'png' : identify(file).id,
  );
  try {
    return importer ? await importer(file) : { ...(await readLevel(file)), options: {} };
  } catch (error) {
    throw inFile(file.name, error);
  }
}

function tabName(path: string, { options }: Imported): string {
  return options.label ? `${basename(path)}: ${options.label}` : basename(path);
}

/** Brings forward the tab whose origin `matches`, if there is one. */
function showIfOpen(matches: (origin: Origin) => boolean): boolean {
  const open = useDocuments.getState().docs.find(({ id }) => {
    const origin = originOf(id);
    return origin !== undefined && matches(origin);
  });
  if (open) activate(open.id);
  return open !== undefined;
}

export async function openPath(path: string): Promise<void> {
  if (showIfOpen((origin) => origin.path === path && isLevelFile(origin))) return;
  const file = await readFile(path);
  const imported = await importFile(file);
  if (!imported) return;
  const { level, notes, options } = imported;
  const format = identify(file, options);
  const { update } = await format.load();
  const isSameTable = (origin: Origin) =>
    origin.path === path && JSON.stringify(origin.options) === JSON.stringify(options);
  if (showIfOpen(isSameTable)) return;

  const { id } = addDocument(tabName(path, imported), level);
  const origin = { path, formatId: format.id, options, bytes: file.bytes };
  const inPlace = isLevelFile(origin) || update !== undefined;
  setOrigin(id, { ...origin, inPlace, settings: settingsText(level) });
  refreshRecent(path);
  showNotes(path, notes);
  await tell(hooks.afterOpen, { id, path, level });
}

/** For a file whose path is not known, such as one dropped on a browser. */
export async function openCopy(name: string, bytes: Uint8Array): Promise<void> {
  const imported = await importFile({ name, bytes, readBeside: async () => undefined });
  if (!imported) return;
  addDocument(tabName(name, imported), imported.level, { dirty: true });
  showNotes(name, ['opened as an unsaved copy, since its folder is not known', ...imported.notes]);
}

export async function chooseAndOpen(filters?: FileFilter[]): Promise<void> {
  filters ??= [
    { name: 'Levels, tables and maps', extensions: FORMATS.flatMap((f) => f.extensions) },
  ];
  const path = await chooseFileToOpen({ title: 'Open', filters, standalone: true });
  if (path) await openPath(path);
}
