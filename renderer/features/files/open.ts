import { basename } from 'pathe';
import { create } from 'zustand';
import { InputError } from '../../../src/base/errors.ts';
import type { InputFile } from '../../../src/formats/format.ts';
import { FORMATS } from '../../../src/formats/formats.ts';
import type { FileFilter } from '../../../src/host/host.ts';
import { type OpenDocument, WHOLE_LEVEL } from '../../../src/project/document.ts';
import { follow } from '../../../src/project/follow.ts';
import { isProject } from '../../../src/project/is-project.ts';
import { sameValue } from '../../../src/project/merge.ts';
import { openLevel, openProject } from '../../../src/project/open.ts';
import { detached } from '../../../src/project/settings.ts';
import { host, startup } from '../../host.ts';
import {
  addDocument,
  front,
  openProjects,
  showDocument,
  useDocuments,
} from '../../state/documents.ts';
import { notify } from '../../ui/notices.ts';
import { importFile } from './importers.ts';
import { chooseFileToOpen, readFile } from './io.ts';
import { refreshRecent } from './recent.ts';

/** For the command palette, so that "bin" finds Open and Export. */
export const FORMAT_WORDS = FORMATS.flatMap(({ name, extensions }) => [name, ...extensions]);

export const SOURCE_FILES: FileFilter[] = FORMATS.filter(({ id }) => id === 'source').map(
  ({ name, extensions }) => ({ name, extensions }),
);

/** True while the files named at the start are being opened. */
export const useIsStarting = create(() => startup.files.length > 0);

export function showNotes(path: string, notes: string[]): void {
  if (notes.length > 0) notify(`${basename(path)}: ${notes.join('\n')}`, 'note');
}

/** Brings forward the first of `levels` whose file, as `pathOf` gives it, is the one at `path`. */
async function showIfOpen(
  path: string,
  levels: OpenDocument[],
  pathOf: (open: OpenDocument) => string | undefined,
): Promise<boolean> {
  const identityOf = (each?: string) => each && host.files.identity(each);
  const [wanted, ...identities] = await Promise.all([path, ...levels.map(pathOf)].map(identityOf));
  const found = levels[identities.indexOf(wanted)];
  if (found) showDocument(found);
  return found !== undefined;
}

async function openWhole(file: InputFile): Promise<void> {
  const project = openProject(front, file);
  await follow(project);
  const first = project.documents.find(({ isRead }) => isRead);
  if (first) return void showDocument(first);
  project.close();
  const empty = new InputError('this project has no levels', { file: file.name });
  throw project.documents[0]?.problems.get(WHOLE_LEVEL) ?? empty;
}

async function openLone(file: InputFile, tabs: OpenDocument[]): Promise<boolean> {
  const imported = await importFile(file);
  if (!imported) return false;
  const open = await openLevel(front, file, imported);
  const tableOf = ({ imported, level }: OpenDocument) => imported ?? level.links;
  const twins = tabs.filter((each) => each.isBare && sameValue(tableOf(each), tableOf(open)));
  if (open.isBare && (await showIfOpen(file.name, twins, ({ project }) => project.home)))
    return true;
  showDocument(open);
  showNotes(file.name, imported.notes);
  await follow(open.project);
  return true;
}

export async function openPath(path: string): Promise<void> {
  const levels = openProjects().flatMap(({ documents }) =>
    documents.filter(({ isRead }) => isRead),
  );
  const tabs = useDocuments.getState().docs.map(({ open }) => open);
  if (await showIfOpen(path, levels, ({ levelFile }) => levelFile)) return;
  if (await showIfOpen(path, tabs, ({ project }) => project.file && project.home)) return;
  const file = await readFile(path);
  if (isProject(file)) await openWhole(file);
  else if (!(await openLone(file, tabs))) return;
  refreshRecent(path);
}

/** For a file whose path is not known, such as one dropped on a browser. */
export async function openCopy(name: string, bytes: Uint8Array): Promise<void> {
  if (isProject({ name, bytes }))
    throw new InputError('a project needs its folder: use File > Open', { file: name });
  const imported = await importFile({ name, bytes, readBeside: async () => undefined });
  if (!imported) return;
  const { level, options, notes } = imported;
  const tab = options.label ? `${name}: ${options.label}` : name;
  addDocument(tab, detached({ ...level, exports: [] }).level, { dirty: true });
  showNotes(name, ['opened as an unsaved copy, since its folder is not known', ...notes]);
}

export async function chooseAndOpen(filters?: FileFilter[]): Promise<void> {
  filters ??= [
    { name: 'Projects, levels, tables and maps', extensions: FORMATS.flatMap((f) => f.extensions) },
  ];
  const path = await chooseFileToOpen({ title: 'Open', filters, standalone: true });
  if (path) await openPath(path);
}
