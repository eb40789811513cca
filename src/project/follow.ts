import { basename } from 'pathe';
import { InputError } from '../base/errors.ts';
import { type OpenDocument, WHOLE_LEVEL } from './document.ts';
import { followLevel } from './follow-level.ts';
import { mergeValues } from './merge.ts';
import { blankLevel, layersOf, parseProject, type ProjectFile } from './project-file.ts';
import type { ProjectEntry } from './project-schema.ts';
import { Project } from './project.ts';
import { TableReader } from './tables.ts';

/** A level that its project no longer lists goes on alone, so that no unsaved work is lost. */
function release(open: OpenDocument): void {
  const { front, home } = open.project;
  const wasUnsaved = open.dirty;
  open.project = Object.assign(new Project(front, home), { documents: [open] });
  if (wasUnsaved) open.markUnsaved();
  else open.publish();
}

function wantedLevels({ file, only }: Project): ProjectEntry[] {
  return file!.saved.levels.filter(({ name }) => (only ?? name) === name);
}

/** Gives the project a document for each level that its file lists. */
async function listLevels(project: Project, { saved }: ProjectFile): Promise<void> {
  const earlier = new Map(project.documents.map((open) => [open.name, open]));
  const listed: OpenDocument[] = [];
  for (const { name, path } of wantedLevels(project)) {
    const levelFile = path && (await project.disk.pathOf(path));
    const open = earlier.get(name);
    const isSame = open && open.levelFile === levelFile && open.level.kind === saved.kind;
    if (isSame) earlier.delete(name);
    const unread = { levelFile, isRead: false };
    listed.push(isSame ? open : Object.assign(project.add(name, blankLevel(saved.kind)), unread));
  }
  project.documents = listed;
  earlier.forEach(release);
}

/** Whether a question was asked. Undefined if it was not answered. */
async function followProjectFile(project: Project, file: ProjectFile) {
  const { disk, front } = project;
  const home = project.home!;
  const bytes = await disk.read(home);
  if (!bytes || disk.merged.has(home)) return false;
  const theirs = parseProject(home, bytes);
  const merged = (side: 'mine' | 'theirs') =>
    mergeValues(layersOf(file.saved), file.layers, layersOf(theirs), side);
  const settings = merged('mine').clashes.map((path) => path.replace(/^(shared|levels)\./, ''));
  const conflict = {
    level: 'the project',
    place: basename(home),
    cells: 0,
    settings,
    isFinal: true,
  };
  const side = settings.length > 0 ? await front.ask.conflict(conflict) : 'mine';
  if (!side) return undefined;
  file.layers = merged(side).value;
  file.saved = theirs;
  await listLevels(project, file);
  disk.merged.add(home);
  return settings.length > 0;
}

/** A failure of `work` becomes a problem of `levels`, and stops no others. */
async function failingAlone<T>(levels: OpenDocument[], work: () => Promise<T>) {
  try {
    const outcome = await work();
    for (const open of levels) open.isUndecided ||= outcome === undefined;
    return outcome;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    for (const open of levels) open.problems.set(WHOLE_LEVEL, error);
    return undefined;
  }
}

/** One reading of every file. True if the user was asked, since files may have changed meanwhile. */
async function followOnce(project: Project): Promise<boolean> {
  const { file } = project;
  const waiting = (open: OpenDocument) => !open.isUndecided && !open.problems.has(WHOLE_LEVEL);
  let asked = false;
  if (file) {
    const outcome = await failingAlone(project.documents, () => followProjectFile(project, file));
    if (outcome === undefined) return false;
    asked = outcome;
  }
  const tables = new TableReader(project);
  if (file)
    await project.disk.readAhead(
      wantedLevels(project).flatMap(
        ({ path, links = [] }) => path ?? links.map((link) => link.path),
      ),
    );
  for (const open of project.documents.filter(waiting))
    if (await failingAlone([open], () => followLevel(open, tables))) asked = true;
  return asked;
}

/**
 * Reads every file that the levels depend on, and merges what has changed outside. It asks where
 * edits clash. What cannot be read is left in each level's `problems`. Call it in the project's turn.
 */
export async function followInTurn(project: Project): Promise<void> {
  if (project.home === undefined || project.isClosed) return;
  for (const open of project.documents) {
    open.problems.delete(WHOLE_LEVEL);
    open.isUndecided = false;
  }
  do {
    if (!(await project.disk.isCurrent())) project.forgetDisk();
  } while (await followOnce(project));
  if (project.file) project.share();
  else project.documents[0].publish();
  // A file may have changed between its reading and the start of its watch.
  if (project.watchDisk(() => followChanges(project))) followChanges(project);
}

export function follow(project: Project): Promise<void> {
  return project.inTurn(() => followInTurn(project));
}

/** Does nothing if no file differs, as after the project's own save. */
function followChanges(project: Project): void {
  // A `follow` that is waiting will see this change too.
  if (project.isFollowQueued) return;
  project.isFollowQueued = true;
  void project.inTurn(async () => {
    project.isFollowQueued = false;
    if (project.isClosed || (await project.disk.isCurrent())) return;
    project.forgetDisk();
    await followInTurn(project);
  });
}
