import { basename, dirname, extname, join } from 'pathe';
import { formatOf, identify, updateFile, writeLevel } from '../../../src/formats/formats.ts';
import { rebasePaths } from '../../../src/formats/level-json/rebase-paths.ts';
import { InputError } from '../../../src/level/errors.ts';
import { withProperties } from '../../../src/level/history.ts';
import type { Level } from '../../../src/level/level.ts';
import { disconnected } from '../../host.ts';
import { getDoc, markSaved, updateDocument } from '../../state/documents.ts';
import { amendLevel } from '../../state/edits.ts';
import { ask } from '../../ui/dialogs.tsx';
import { notify } from '../../ui/notices.ts';
import { sameBytes, settingsText } from './compare.ts';
import { hooks, prepareLevel, tell } from './hooks.ts';
import { chooseFileToSave, inputFileAt, readFileIfPresent, writeFile } from './io.ts';
import { showNotes } from './open.ts';
import { inTurn, isLevelFile, type Origin, originOf, setOrigin } from './origins.ts';
import { reconcile } from './outside-changes.ts';
import { refreshRecent } from './recent.ts';

const LEVEL_FILES = [{ name: 'tileprobe level', extensions: ['json'] }];

/** The user may paint on while a save is under way. */
function snapshot(id: number) {
  const { level, history, dirty } = getDoc(id)!;
  const grid = { ...level.grid, cells: level.grid.cells.slice() };
  return { level: withProperties(level, { grid }), state: history.state, dirty };
}

function announce(id: number, path: string, level: Level): Promise<boolean> {
  notify(`Saved ${basename(path)}`);
  return tell(hooks.afterSave, { id, path, level });
}

function suggestedPath(id: number): string {
  const origin = originOf(id);
  const name = origin?.options.label ?? basename(origin?.path ?? getDoc(id)!.name);
  const stem = name.slice(0, name.length - extname(name).length).replace(/[^\p{L}\p{N} ._-]/gu, '');
  const path = join(dirname(origin?.path ?? ''), `${stem || 'level'}.json`);
  // A Tiled map may end in .json too.
  return path === origin?.path && !origin.inPlace ? path.replace(/\.json$/, '-level.json') : path;
}

/** What has to change in a level for it to live at `path` and still name the same files. */
function changesForMove(level: Level, origin: Origin | undefined, path: string): Partial<Level> {
  if (origin && !isLevelFile(origin)) {
    for (const amend of hooks.saveAsLevel)
      level = withProperties(level, amend(origin, level) ?? {});
  }
  const { art, links, exports, schemaPath } = rebasePaths(level, origin?.path, path);
  return { art, links, exports, schemaPath };
}

async function saveAsLevel(id: number): Promise<boolean> {
  const choice = { title: 'Save as', filters: LEVEL_FILES, suggested: suggestedPath(id) };
  const path = await chooseFileToSave({ ...choice, standalone: true });
  if (!path) return false;
  const replaced = await readFileIfPresent(path);
  if (formatOf(path)?.id !== 'level' || (replaced && identify(replaced).id !== 'level')) {
    const reason = 'a level is saved as a .json file of its own; Export writes other formats';
    throw new InputError(reason, { file: path });
  }
  const { level: before, state } = snapshot(id);
  const moved = changesForMove(before, originOf(id), path);
  const prepared = await prepareLevel({ id, path, level: withProperties(before, moved) });
  const changes = Object.assign(moved, prepared.changes);
  const level = withProperties(before, changes);
  const { bytes } = await writeLevel(level, { name: path, force: true }, replaced);
  await writeFile(path, bytes, { expected: replaced?.bytes ?? null });

  // Otherwise an undo would bring back a path that counts from the old folder.
  const from = originOf(id)?.path;
  getDoc(id)!.history.rewrite(before, (earlier) => rebasePaths(earlier, from, path));
  setOrigin(id, { path, formatId: 'level', options: {}, bytes, inPlace: true });
  amendLevel({ id }, changes);
  updateDocument(id, { name: basename(path), savedState: state });
  refreshRecent(path);
  return (await announce(id, path, level)) && prepared.fine;
}

/** The origin with `level` put into it. Undefined if the user would rather not. */
async function updated(origin: Origin, level: Level): Promise<Origin | undefined> {
  if (isLevelFile(origin)) {
    return { ...origin, bytes: (await writeLevel(level, { name: origin.path })).bytes };
  }
  const file = inputFileAt(origin.path, origin.bytes);
  const result = await updateFile(file, level, origin.options);
  for (const check of hooks.beforeUpdate) if (!(await check(file, result, level))) return undefined;
  showNotes(origin.path, result.notes);
  // After a resize, the file has to be read at its new size.
  const { width, height } = origin.options;
  const size = { width: width && level.grid.width, height: height && level.grid.height };
  return { ...origin, bytes: result.bytes, options: { ...origin.options, ...size } };
}

/** A bare table has taken the cells. The rest needs a level file, or the user's leave to go. */
async function saveSettings(id: number, origin: Origin, settings: string, state: object) {
  const answer = await ask(
    `${basename(origin.path)} holds only the cells`,
    'They are saved. Rules, tile names, art, exports and cases need a level file, and without one they last until this tab is closed.',
    ['Save a level file…', 'Cells only'],
  );
  if (answer !== 'Cells only') return answer !== undefined && saveAsLevel(id);
  setOrigin(id, { ...origin, settings });
  markSaved(id, state);
  return true;
}

async function saveInPlace(id: number): Promise<boolean> {
  const standing = await reconcile(id);
  if (standing === 'unsettled') return false;
  const before = originOf(id)!;
  const { level: taken, state, dirty } = snapshot(id);
  const prepared = isLevelFile(before)
    ? await prepareLevel({ id, path: before.path, level: taken })
    : { fine: true, changes: {} };
  const level = withProperties(taken, prepared.changes);
  const settings = settingsText(level);
  const isAmended = settings !== settingsText(taken);
  if (isAmended) {
    amendLevel({ id }, prepared.changes);
    markSaved(id, undefined);
  }
  const origin = dirty || isAmended ? await updated(before, level) : before;
  if (!origin) return false;
  if (standing === 'missing' || !sameBytes(origin.bytes, before.bytes)) {
    const expected = standing === 'missing' ? null : before.bytes;
    await writeFile(origin.path, origin.bytes, { expected });
  }
  setOrigin(id, origin);
  const isWhole = isLevelFile(origin) || settings === origin.settings;
  markSaved(id, isWhole ? state : undefined);
  const fine = (await announce(id, origin.path, level)) && prepared.fine;
  return (isWhole || (await saveSettings(id, origin, settings, state))) && fine;
}

/** With the server gone, the browser's downloads are the one place left for the work. */
async function download(id: number): Promise<boolean> {
  const name = basename(suggestedPath(id));
  const { bytes } = await writeLevel(getDoc(id)!.level, { name });
  const href = URL.createObjectURL(new Blob([bytes.slice()]));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  notify(`A copy went to your downloads, as ${name}.`, 'note');
  return false;
}

/** True once all is on the disk. False if the user cancels, or a linked file fails. */
export function saveDocument(id: number): Promise<boolean> {
  if (disconnected.aborted) return download(id);
  return inTurn(id, () => (originOf(id)?.inPlace ? saveInPlace(id) : saveAsLevel(id)));
}

export function saveDocumentAs(id: number): Promise<boolean> {
  return disconnected.aborted ? download(id) : inTurn(id, () => saveAsLevel(id));
}
