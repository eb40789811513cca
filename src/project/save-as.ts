import { basename } from 'pathe';
import { InputError } from '../base/errors.ts';
import { formatOf } from '../formats/formats.ts';
import { parseLevel, serializeLevel } from '../formats/level-json/index.ts';
import { copyGrid } from '../level/grid.ts';
import { propertiesOf } from '../level/history.ts';
import type { Level } from '../level/level.ts';
import { checksumOf, keyOfLink } from '../level/links.ts';
import { keyOfList, type OpenDocument } from './document.ts';
import { keptIn } from './export.ts';
import type { Project } from './project.ts';
import { saveInTurn, type SaveResult } from './save.ts';
import { detached, pathMover, SETTINGS } from './settings.ts';

/** What is at `path` now. Only a level is replaced, and not one that is open. */
async function replacedAt({ front: { files } }: Project, path: string, inUse: Project[]) {
  const refuse = (reason: string) => new InputError(reason, { file: path });
  const ownFile = 'a level is saved as a .json file of its own';
  if (formatOf(path)?.id !== 'level') throw refuse(`${ownFile}; Export writes other formats`);
  const bytes = await files.read(path);
  try {
    if (bytes?.length) parseLevel({ name: path, bytes });
  } catch {
    throw refuse(`this is not a level that can be opened, so it is not replaced: ${ownFile}`);
  }
  const identity = await files.identity(path);
  for (const project of inUse) {
    if ((await keptIn(project)).has(identity))
      throw refuse('this level is open. Close it first, or choose another name');
  }
  return bytes;
}

async function saveAsInTurn(
  open: OpenDocument,
  path: string,
  inUse: Project[],
): Promise<SaveResult> {
  const { project, levelFile, known, history } = open;
  const { files } = project.front;
  if (levelFile && (await files.identity(levelFile)) === (await files.identity(path)))
    return saveInTurn(project, [open]);
  const replaced = await replacedAt(project, path, [project, ...inUse]);
  const isCopy = project.file || (levelFile && (await files.read(levelFile)));
  const states = [open.level, ...history.states(open.level)].map((each) =>
    propertiesOf(each, SETTINGS),
  );
  const move = await pathMover(files, project.home, path, states);
  const moved = (level: Level) => ({ ...level, ...move(propertiesOf(level, SETTINGS)) }) as Level;

  open.finishStroke?.();
  const { level: before, notes } = isCopy ? detached(open.level) : { level: open.level, notes: [] };
  const tables = before.links.map((link) => known.tables[keyOfLink(link)]);
  const links = moved(before).links.map((link, at) => ({
    ...link,
    synced: tables[at] && checksumOf(tables[at].grid),
  }));
  const kept = { ...moved(before), links, grid: copyGrid(before.grid) };
  await files.write(path, serializeLevel(kept), { expected: replaced ?? null });
  const written = [{ path, notes }];
  // A project's level stays in its project.
  if (project.file) return { cancelled: false, written, failures: [] };

  // Otherwise an undo would bring back a path that counts from the old folder, or the original's lists.
  history.rewrite(open.level, (level) =>
    isCopy ? { ...moved(level), objects: undefined } : moved(level),
  );
  project.home = open.levelFile = path;
  project.forgetDisk();
  const byKey = links.map((link, at) => [keyOfLink(link), tables[at]]);
  const lists = (kept.objects ?? []).map((list, at) => [
    keyOfList(list),
    known.lists[keyOfList(before.objects![at])],
  ]);
  open.known = { kept, tables: Object.fromEntries(byKey), lists: Object.fromEntries(lists) };
  Object.assign(open, { name: basename(path), imported: undefined, isLost: false });
  open.problems.clear();
  open.amend({ ...moved(open.level), links, exports: kept.exports, objects: kept.objects });
  open.markUnsaved();
  const rest = await saveInTurn(project, [open]);
  return { ...rest, written: [...written, ...rest.written.filter((each) => each.path !== path)] };
}

/**
 * Gives a level a file of its own at `path`. A table's first level file stays linked to it, and a
 * copy of a level is linked to nothing. `inUse` are the other projects that are open.
 */
export function saveAs(
  open: OpenDocument,
  path: string,
  inUse: Project[] = [],
): Promise<SaveResult> {
  return open.project.inTurn(() => saveAsInTurn(open, path, inUse));
}
