import { basename, dirname, extname, join } from 'pathe';
// Not loaded on demand: it is needed once the server has stopped, when no code can be fetched.
import { serializeLevel } from '../../../src/formats/level-json/serialize.ts';
import type { OpenDocument } from '../../../src/project/document.ts';
import { saveAs } from '../../../src/project/save-as.ts';
import { save, type SaveResult } from '../../../src/project/save.ts';
import { disconnected } from '../../host.ts';
import { openProjects, unsavedUnseen } from '../../state/documents.ts';
import { ask } from '../../ui/dialogs.tsx';
import { notify, retract } from '../../ui/notices.ts';
import { chooseFileToSave } from './io.ts';
import { openPath, showNotes } from './open.ts';
import { refreshRecent } from './recent.ts';
import { keepDrafts } from './recovery.ts';

const LEVEL_FILES = [{ name: 'tileprobe level', extensions: ['json'] }];
const MOST_NAMED = 4;

/** A name for the level's files, without a folder or an extension. */
export function stemOf({ name, isBare, level }: OpenDocument): string {
  const own =
    (isBare && level.links[0]?.label) || name.slice(0, name.length - extname(name).length);
  return own.replace(/[^\p{L}\p{N} ._-]/gu, '') || 'level';
}

function suggestedPath(open: OpenDocument): string {
  const home = open.levelFile ?? open.project.home;
  const path = join(dirname(home ?? ''), `${stemOf(open)}.json`);
  // A Tiled map may end in .json too.
  return path === home && !open.levelFile ? path.replace(/\.json$/, '-level.json') : path;
}

/** Says what became of a save. True if every file holds its level. */
function report({ id, name }: OpenDocument, { cancelled, written, failures }: SaveResult): boolean {
  void keepDrafts();
  if (cancelled) return false;
  for (const { path, notes } of written) showNotes(path, notes);
  const names = written.map(({ path }) => basename(path));
  const files = names.length > MOST_NAMED ? `${names.length} files` : names.join(', ');
  const cause = { topic: `saving ${id}` };
  if (failures.length === 0) {
    retract(cause.topic);
    notify(`Saved ${files || name}`);
    return true;
  }
  const head = files ? `Only ${files} could be saved.` : 'Nothing was saved.';
  notify([head, ...failures.map(({ message }) => message)].join('\n'), 'error', cause);
  return false;
}

/** With the server gone, the browser's downloads are the one place left for the work. */
function download(open: OpenDocument): false {
  const name = `${stemOf(open)}.json`;
  const href = URL.createObjectURL(new Blob([serializeLevel(open.withChecksums(open.level))]));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  notify(`A copy went to your downloads, as ${name}.`, 'note');
  return false;
}

export async function saveDocumentAs(open: OpenDocument): Promise<boolean> {
  if (disconnected.aborted) return download(open);
  const choice = { title: 'Save as', filters: LEVEL_FILES, suggested: suggestedPath(open) };
  const path = await chooseFileToSave({ ...choice, standalone: true });
  if (!path) return false;
  const isSaved = report(open, await saveAs(open, path, openProjects()));
  refreshRecent(path);
  if (open.project.file) await openPath(path);
  return isSaved;
}

/** A table without a level file holds only the cells. Asks whether to keep the rest. */
async function saveSettings(open: OpenDocument): Promise<boolean> {
  const answer = await ask(
    `${basename(open.level.links[0].path)} holds only the cells`,
    'They are saved. Rules, tile names, art, exports and cases need a level file, and without one they last until this tab is closed.',
    ['Save a level file…', 'Cells only'],
  );
  if (answer !== 'Cells only') return answer !== undefined && saveDocumentAs(open);
  open.forgoSettings();
  return true;
}

/** True once all is on the disk. False if the user cancels, or any file fails. */
export async function saveDocument(open: OpenDocument): Promise<boolean> {
  if (disconnected.aborted) return download(open);
  if (!open.hasFile) return saveDocumentAs(open);
  if (!report(open, await save(open.project, [open, ...unsavedUnseen(open.project)]))) return false;
  return !(open.isBare && open.hasUnkeptSettings()) || saveSettings(open);
}

/** Every level of each open project, and each other level that has unsaved work. */
export async function saveAll(): Promise<void> {
  for (const project of openProjects()) {
    const { file, documents } = project;
    if (file && !disconnected.aborted) {
      const levels = documents.filter(({ isRead }) => isRead);
      report(levels[0], await save(project, levels));
    } else for (const open of documents) if (open.dirty) await saveDocument(open);
  }
}
