import { basename } from 'pathe';
import type { InputFile } from '../../../src/formats/format.ts';
import { readLevel } from '../../../src/formats/formats.ts';
import { messageOf } from '../../../src/level/errors.ts';
import type { Level } from '../../../src/level/level.ts';
import { getDoc, markSaved } from '../../state/documents.ts';
import { changeLevel } from '../../state/edits.ts';
import { ask } from '../../ui/dialogs.tsx';
import { notify } from '../../ui/notices.ts';
import { sameBytes, sameCells, settingsText } from './compare.ts';
import { hooks, tell } from './hooks.ts';
import { inputFileAt, readFileIfPresent, watchFile } from './io.ts';
import { inTurn, isLevelFile, type Origin, originOf, setOrigin, useOrigins } from './origins.ts';

/** Whether a save may now go ahead, and if so whether it has to make the file anew. */
type Standing = 'agreed' | 'missing' | 'unsettled';

/** For each document whose file has vanished, the state that the file held. */
const savedBeforeLoss = new Map<number, object | undefined>();

function noteLoss(id: number, { path }: Origin): void {
  if (savedBeforeLoss.has(id) && !getDoc(id)?.savedState) return;
  savedBeforeLoss.set(id, getDoc(id)?.savedState);
  markSaved(id, undefined);
  notify(`${basename(path)} is no longer on the disk. Save the level to keep it.`, 'note');
}

function noteReturn(id: number): void {
  if (savedBeforeLoss.has(id)) markSaved(id, getDoc(id)?.savedState ?? savedBeforeLoss.get(id));
  savedBeforeLoss.delete(id);
}

/** Whether two levels are alike in all that this file can hold. */
function areAlike(origin: Origin, a: Level, b: Level): boolean {
  if (!sameCells(a.grid, b.grid)) return false;
  return (
    !isLevelFile(origin) ||
    settingsText(a) + JSON.stringify(a.table) === settingsText(b) + JSON.stringify(b.table)
  );
}

/** An edit elsewhere in a source file is no change to this table. */
async function differsFromOrigin(theirs: Level, origin: Origin): Promise<boolean> {
  const { level: before } = await readLevel(inputFileAt(origin.path, origin.bytes), origin.options);
  return !areAlike(origin, before, theirs);
}

/** A reload is a step in the history, so that Undo brings back what it replaced. */
function reload(id: number, origin: Origin, theirs: Level): void {
  const { grid, table } = theirs;
  changeLevel({ id }, 'Reload', isLevelFile(origin) ? theirs : { grid, table });
  const { history, level } = getDoc(id)!;
  if (isLevelFile(origin) || settingsText(level) === origin.settings) markSaved(id, history.state);
  notify(`Reloaded ${basename(origin.path)}, which was changed outside.`);
  void tell(hooks.afterOpen, { id, path: origin.path, level });
}

async function takeChange(id: number, origin: Origin, file: InputFile): Promise<Standing> {
  const { level: theirs } = await readLevel(file, origin.options);
  if (await differsFromOrigin(theirs, origin).catch(() => true)) {
    const doc = getDoc(id);
    const answer =
      !doc?.dirty || areAlike(origin, doc.level, theirs)
        ? 'Reload'
        : await ask(
            `${basename(origin.path)} was changed outside`,
            'This tab has unsaved changes too. Reload takes the file as it is now, and Undo brings yours back. Keep mine lets a save replace it.',
            ['Reload', 'Keep mine'],
          );
    if (!answer || !getDoc(id)) return 'unsettled';
    if (answer === 'Reload') reload(id, origin, theirs);
    else markSaved(id, undefined);
  }
  setOrigin(id, { ...origin, bytes: file.bytes });
  return 'agreed';
}

/** Brings a document and its file to terms. Throws if the file has become unreadable. */
export async function reconcile(id: number): Promise<Standing> {
  const origin = originOf(id);
  if (!origin) return 'unsettled';
  const file = await readFileIfPresent(origin.path);
  if (!file) return 'missing';
  noteReturn(id);
  return sameBytes(file.bytes, origin.bytes) ? 'agreed' : takeChange(id, origin, file);
}

function checkOrigin(id: number): void {
  inTurn(id, async () => {
    const standing = await reconcile(id);
    const origin = originOf(id);
    if (origin && standing === 'missing') noteLoss(id, origin);
  }).catch((error: unknown) => {
    notify(`The file changed, but was not reloaded.\n${messageOf(error)}`, 'note');
  });
}

export function watchOrigins(): void {
  const watches = new Map<number, () => void>();
  useOrigins.subscribe((origins, before) => {
    for (const id of Object.keys(origins).map(Number)) {
      const path = origins[id]?.path;
      if (path === before[id]?.path) continue;
      watches.get(id)?.();
      watches.delete(id);
      if (!path) continue;
      watches.set(
        id,
        watchFile(path, () => checkOrigin(id)),
      );
      // The file may have changed while a dialog was open, or since a crash.
      checkOrigin(id);
    }
  });
}
