import { InputError } from '../base/errors.ts';
import type { ReadOptions } from '../formats/format.ts';
import { copyGrid } from '../level/grid.ts';
import type { Level } from '../level/level.ts';
import { keyOfLink, linkTo, type SourceLink } from '../level/links.ts';
import { recordsOf } from '../level/object-places.ts';
import type { ObjectList } from '../level/objects.ts';
import type { Asker } from './asker.ts';
import { keyOfList, type OpenDocument, WHOLE_LEVEL } from './document.ts';
import { Exporter, type PlannedFile } from './export.ts';
import { sameCells, sameSize } from './merge.ts';
import type { Project } from './project.ts';
import { isInSource, openLinked, optionsOf } from './tables.ts';
import { rewriteTables } from './write-tables.ts';

export interface SaveOptions {
  /** Which remembered exports are written. By default, those that repeat on every save. */
  exports?: 'all' | 'none';
  /** The one table to write, if not all are. */
  only?: SourceLink;
}

/** One level's part in a save. The user may paint on meanwhile, so `level` is a copy. */
export interface LevelSave {
  open: OpenDocument;
  level: Level;
  state: object;
  failures: InputError[];
}

/** A file of tables or objects that is staged on the disk. */
export interface TableWrite {
  /** Any files that hold its data, and last itself. */
  paths: string[];
  notes: string[];
  /** The levels that it is written for. */
  jobs: LevelSave[];
  /** Notes what it holds, once it is written. */
  done(): void;
}

export interface Plan {
  jobs: LevelSave[];
  /** Why the other levels cannot be saved at all. */
  refusals: InputError[];
  tables: TableWrite[];
  exports: { job: LevelSave; output: PlannedFile }[];
  exporter: Exporter;
}

type StaleTable = { job: LevelSave; link: SourceLink };

function levelSaveOf(open: OpenDocument): LevelSave {
  open.finishStroke?.();
  const level = { ...open.level, grid: copyGrid(open.level.grid) };
  return { open, level, state: open.history.state, failures: [] };
}

/** The tables that do not hold their level's cells, file by file. */
async function staleTables(
  { disk }: Project,
  jobs: LevelSave[],
  { only }: SaveOptions,
): Promise<StaleTable[][]> {
  const byFile = new Map<string, StaleTable[]>();
  for (const job of jobs) {
    const { known, problems, isBare, isLost } = job.open;
    for (const link of job.level.links) {
      const key = keyOfLink(link);
      if (only && keyOfLink(only) !== key) continue;
      const isRecreated = isBare && isLost && known.bytes;
      if (isRecreated) await disk.stage(await disk.locate(link.path), known.bytes!);
      else if (problems.has(key)) job.failures.push(problems.get(key)!);
      if (!isRecreated && (problems.has(key) || sameCells(known.tables[key]?.grid, job.level.grid)))
        continue;
      // Only plain tables of source are rewritten several at a time.
      const alone = !isInSource(link) || link.rowPointers ? key : undefined;
      const file = JSON.stringify([await disk.locate(link.path), link.build, alone]);
      byFile.set(file, [...(byFile.get(file) ?? []), { job, link }]);
    }
  }
  return [...byFile.values()];
}

/** `options` read the table as it now is. */
function noteWritten({ job, link }: StaleTable, options: ReadOptions): void {
  const { open } = job;
  const key = keyOfLink(link);
  const { grid, names } = open.known.tables[key]!;
  open.known.tables[key] = { grid: job.level.grid, names };
  if (sameSize(grid, job.level.grid)) return;
  const { label, format, build, skip } = link;
  const resized = linkTo(link.path, { ...options, label, format, build, skip });
  const replaced = ({ links }: Level) =>
    links.map((each) => (keyOfLink(each) === key ? resized : each));
  job.level = { ...job.level, links: replaced(job.level) };
  open.amend({ links: replaced(open.level) });
}

async function planFile(project: Project, stale: StaleTable[], ask: Asker) {
  const { disk } = project;
  const file = await openLinked(project, stale[0].link);
  const targets = stale.map(({ job, link }) => {
    // The size that it has now, so that no more and no less of the file is taken for the table.
    const { width, height } = job.open.known.tables[keyOfLink(link)]!.grid;
    return { level: job.level, options: { ...optionsOf(link), width, height } };
  });
  const written = await rewriteTables(file, targets, ask);
  if (!written) return undefined;
  const [{ job: first }] = stale;
  if (written.grid && !sameCells(written.grid, first.level.grid)) {
    first.open.change('Paint the shared rows', { grid: written.grid });
    return 'again';
  }
  const paths = await disk.stageAll(file, written);
  const done = () => {
    stale.forEach((each, at) => noteWritten(each, written.options[at]));
    if (first.open.isBare) first.open.known.bytes = written.bytes;
  };
  return { paths, notes: written.notes, jobs: stale.map(({ job }) => job), done };
}

async function planList(project: Project, job: LevelSave, list: ObjectList, ask: Asker) {
  const { writeObjects } = await import('../formats/source/objects/write.ts');
  const file = await openLinked(project, { ...list, build: job.level.links[0]?.build });
  const records = recordsOf(job.level, list)!;
  const written = await writeObjects(file, list, records);
  if (written.needsReview && !(await ask.review(file, written))) return undefined;
  const paths = await project.disk.stageAll(file, written);
  const done = () => void (job.open.known.lists[keyOfList(list)] = records);
  return { paths, notes: written.notes, jobs: [job], done };
}

/** Adds a failure of `work` to those of the levels that it concerns. */
async function failing<T>(jobs: LevelSave[], work: Promise<T>): Promise<T | 'failed'> {
  try {
    return await work;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    for (const job of jobs) job.failures.push(error);
    return 'failed';
  }
}

/** Works out every byte and asks every question. Undefined if the user cancels. */
export async function planSave(
  project: Project,
  levels: OpenDocument[],
  options: SaveOptions,
): Promise<Plan | 'again' | undefined> {
  const listed = levels.filter((open) => open.project === project);
  const jobs = listed.filter(({ problems }) => !problems.has(WHOLE_LEVEL)).map(levelSaveOf);
  const refusals = levels.flatMap(({ problems, name, project: own }) =>
    own === project
      ? (problems.get(WHOLE_LEVEL) ?? [])
      : new InputError(`${name} is no longer in the project`),
  );
  const exporter = new Exporter(project);
  const plan: Plan = { jobs, refusals, tables: [], exports: [], exporter };
  const { ask } = project.front;
  let hasAsked = false;
  const noting: Asker = {
    ...ask,
    review: (...args) => ((hasAsked = true), ask.review(...args)),
    sharedRows: (...args) => ((hasAsked = true), ask.sharedRows(...args)),
  };

  for (const stale of await staleTables(project, jobs, options)) {
    const writers = stale.map(({ job }) => job);
    const write = await failing(writers, planFile(project, stale, noting));
    if (!write || write === 'again') return write;
    if (write !== 'failed') plan.tables.push(write);
  }
  for (const job of options.only ? [] : jobs) {
    const { open, level, failures } = job;
    failures.push(
      ...(level.objects ?? []).flatMap((list) => open.problems.get(keyOfList(list)) ?? []),
    );
    for (const list of open
      .listsBehind(level)
      .filter((each) => !open.problems.has(keyOfList(each)))) {
      const write = await failing([job], planList(project, job, list, noting));
      if (!write) return undefined;
      if (write !== 'failed') plan.tables.push(write);
    }
  }
  for (const job of options.exports === 'none' ? [] : jobs) {
    for (const remembered of job.level.exports.filter(({ onSave }) => onSave || options.exports)) {
      const output = await failing([job], exporter.planAgain(job.open, job.level, remembered));
      if (output !== 'failed') plan.exports.push({ job, output });
    }
  }
  // A question may have stood for long enough for a file to change.
  return hasAsked && !(await project.disk.isCurrent()) ? 'again' : plan;
}
