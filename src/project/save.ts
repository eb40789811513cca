import { sameBytes } from '../base/bytes.ts';
import { inFile, InputError } from '../base/errors.ts';
import { serializeLevel } from '../formats/level-json/serialize.ts';
import { propertiesOf } from '../level/history.ts';
import type { Level } from '../level/level.ts';
import { linkOf } from '../level/objects.ts';
import type { OpenDocument } from './document.ts';
import { followInTurn } from './follow.ts';
import { sameCells, sameValue } from './merge.ts';
import { type LevelSave, type Plan, planSave, type SaveOptions } from './plan-save.ts';
import { serializeProject } from './project-file.ts';
import type { Project } from './project.ts';
import { readingKey } from './read-level.ts';
import { movedLevel } from './settings.ts';

export interface SaveResult {
  /** The user put off a question, and nothing was written. */
  cancelled: boolean;
  /** Each file that was written, with what the user should know about it. */
  written: { path: string; notes: string[] }[];
  /** If there is none, and it was not cancelled, every file holds the level as it is. */
  failures: InputError[];
}

/** Does one step of a save. Its failure stops no other, but leaves those levels unsaved. */
async function tryWrite(jobs: LevelSave[], path: string, step: () => Promise<void>): Promise<void> {
  try {
    await step();
  } catch (thrown) {
    const error = inFile(path, thrown);
    if (!(error instanceof InputError)) throw error;
    for (const job of jobs) job.failures.push(error);
  }
}

function sameChecksums(a: Level, b: Level): boolean {
  const checksums = ({ links }: Level) => links.map(({ synced }) => synced);
  return sameValue(checksums(a), checksums(b));
}

/** The level as its file, or its entry in the project, is to hold it. */
function keptLevel({ open, level }: LevelSave): Level {
  const own = propertiesOf(open.withChecksums(level), open.keptSettings);
  return {
    ...open.known.kept,
    ...own,
    objects: level.objects?.map(linkOf),
    grid: level.grid,
  } as Level;
}

async function write(project: Project, plan: Plan): Promise<SaveResult['written']> {
  const { disk, file, front } = project;
  const { jobs } = plan;
  const home = project.home!;
  const written: SaveResult['written'] = [];
  const commit = async (path: string, notes: string[] = []) => {
    if (await disk.commit(path)) written.push({ path, notes });
  };

  // Tables go first: if the rest is cut short, they are the newer side, and are taken.
  for (const { paths, notes, jobs: writers, done } of plan.tables) {
    const path = paths.at(-1)!;
    // What else is read from this file may have changed with it.
    if (project.documents.length > 1) disk.merged.clear();
    await tryWrite(writers, path, async () => {
      for (const each of paths) await commit(each, each === path ? notes : []);
      done();
    });
  }

  for (const job of jobs) {
    const { open } = job;
    const path = open.levelFile;
    if (!path) continue;
    await tryWrite([job], path, async () => {
      const [before, kept] = [open.known.kept, keptLevel(job)];
      const isSame = sameCells(before.grid, kept.grid) && !open.hasUnkeptSettings(kept);
      if (isSame && sameChecksums(before, kept) && (await disk.read(path))) return;
      await disk.stage(path, serializeLevel(await movedLevel(front.files, kept, home, path)));
      await commit(path);
      open.known.kept = kept;
      open.known.keptNames = undefined;
      disk.merged.add(readingKey(open));
    });
  }

  // With no level to save, the project's file may be what cannot be read.
  if (file && jobs.length > 0) {
    await tryWrite(jobs, home, async () => {
      const kept = new Map(jobs.map((job) => [job.open.name, keptLevel(job)]));
      const data = file.dataWith(kept);
      const bytes = serializeProject(data);
      const isSame = sameBytes(bytes, serializeProject(file.saved));
      if (!isSame || !(await disk.read(home))) await disk.stage(home, bytes);
      await commit(home);
      file.saved = data;
      for (const { open } of jobs) if (!open.levelFile) open.known.kept = kept.get(open.name)!;
    });
  }

  for (const { job, output } of plan.exports) {
    await tryWrite([job], output.path, async () => {
      if (await plan.exporter.write(job.open, output)) written.push(output);
    });
  }
  return written;
}

/** As `save`, for work that already has the project's turn. */
export async function saveInTurn(
  project: Project,
  levels: OpenDocument[],
  options: SaveOptions = {},
): Promise<SaveResult> {
  try {
    let plan: Plan | 'again' | undefined;
    do {
      project.disk.unstage();
      await followInTurn(project);
      plan = levels.some(({ isUndecided }) => isUndecided)
        ? undefined
        : await planSave(project, levels, options);
    } while (plan === 'again');
    if (!plan) return { cancelled: true, written: [], failures: [] };

    const written = await write(project, plan);
    for (const { open, level, state, failures } of plan.jobs) {
      open.known.lastOutsideEdit = undefined;
      if (failures.length === 0) open.isLost = false;
      if (failures.length > 0 || (open.isBare && open.hasUnkeptSettings(level))) open.markUnsaved();
      else open.markSaved(state);
    }
    if (project.file) project.share();
    const failures = [...plan.refusals, ...plan.jobs.flatMap((job) => job.failures)];
    return { cancelled: false, written, failures: [...new Set(failures)] };
  } finally {
    project.disk.unstage();
  }
}

/**
 * The one save. It merges every outside edit, asks all its questions, and only then writes: the
 * tables, the level files, the project file and the exports.
 */
export function save(
  project: Project,
  levels = project.documents,
  options?: SaveOptions,
): Promise<SaveResult> {
  return project.inTurn(() => saveInTurn(project, levels, options));
}
