import { dirname, extname, join } from 'pathe';
import { InputError } from '../base/errors.ts';
import { serializeLevel } from '../formats/level-json/serialize.ts';
import { copyGrid } from '../level/grid.ts';
import { type OpenDocument, WHOLE_LEVEL } from './document.ts';
import { followInTurn } from './follow.ts';
import { entryOf, type NewLevel } from './init.ts';
import { sameCells } from './merge.ts';
import { serializeProject } from './project-file.ts';
import type { ProjectEntry } from './project-schema.ts';
import type { Project } from './project.ts';
import { detached, movedLevel } from './settings.ts';
import { isInSource, openLinked, optionsOf } from './tables.ts';

/** Stages the files of a new level, and gives its entry and their paths. Undefined cancels. */
type Preparation = () => Promise<{ entry: ProjectEntry; paths: string[] } | undefined>;

/** Writes the project file with one more level. Unsaved work stays unsaved. */
function add(
  project: Project,
  prepare: Preparation,
  after?: string,
): Promise<OpenDocument | undefined> {
  return project.inTurn(async () => {
    await followInTurn(project);
    const { disk, file, home } = project;
    if (!disk.merged.has(home!))
      throw (
        project.documents[0]?.problems.get(WHOLE_LEVEL) ?? new InputError('save the project first')
      );
    let name: string;
    try {
      const prepared = await prepare();
      if (!prepared) return undefined;
      const { levels } = file!.saved;
      const place = levels.findIndex((entry) => entry.name === after) + 1 || levels.length;
      await disk.stage(
        home!,
        serializeProject({ ...file!.saved, levels: levels.toSpliced(place, 0, prepared.entry) }),
      );
      for (const path of [...prepared.paths, home!]) await disk.commit(path);
      name = prepared.entry.name;
    } finally {
      project.forgetDisk();
    }
    project.only &&= name;
    await followInTurn(project);
    return project.documents.find((open) => open.name === name);
  });
}

/** Adds a table or a level file that is there already. */
export function addLevel(project: Project, member: NewLevel): Promise<OpenDocument | undefined> {
  return add(project, async () => {
    const { layers, saved } = project.file!;
    return { entry: entryOf(saved.kind, layers.shared, member), paths: [] };
  });
}

/** Stages a new file beside `original`, and gives its path and its name in the project. */
async function stageBeside(
  { disk }: Project,
  original: string,
  name: string,
  bytesFor: (path: string) => Promise<Uint8Array>,
) {
  if (/[/\\:]|^\./.test(name)) throw new InputError(`${name} cannot be the name of a file`);
  const named = join(dirname(original), name + extname(original));
  const path = await disk.locate(named);
  if (await disk.read(path)) throw new InputError('a file of this name exists', { file: path });
  await disk.stage(path, await bytesFor(path));
  return { named, paths: [path] };
}

async function stageCopy({ project, level, name: original }: OpenDocument, name: string) {
  const { disk, front, file, home } = project;
  const levelFile = file!.entry(original)?.path;
  if (levelFile) {
    const copy = detached({ ...level, exports: [] }).level;
    const bytesFor = async (path: string) =>
      serializeLevel(await movedLevel(front.files, copy, home, path));
    const { named, paths } = await stageBeside(project, levelFile, name, bytesFor);
    return { place: { path: named }, paths };
  }
  const link = { ...level.links[0], synced: undefined };
  const input = await openLinked(project, link);
  if (!isInSource(link)) {
    const { named, paths } = await stageBeside(project, link.path, name, async () => input.bytes);
    return { place: { links: [{ ...link, path: named }] }, paths };
  }
  const { duplicateTable } = await import('../formats/source/write/duplicate.ts');
  const written = await duplicateTable(input, optionsOf(link), name);
  if (!(await front.ask.review(input, written))) return undefined;
  return {
    place: { links: [{ ...link, label: name }] },
    paths: await disk.stageAll(input, written),
  };
}

/** Adds a copy of a level: a table below its own in the source, or a file beside its own. */
export async function duplicateLevel(
  open: OpenDocument,
  name: string,
): Promise<OpenDocument | undefined> {
  const { project } = open;
  const prepare = async () => {
    const copy = await stageCopy(open, name);
    const layer = project.file!.layers.levels[open.name];
    return copy && { entry: { name, ...copy.place, ...layer } as ProjectEntry, paths: copy.paths };
  };
  const added = await add(project, prepare, open.name);
  // The table was copied as it is saved.
  const { grid } = open.level;
  if (added?.isRead && !sameCells(added.level.grid, grid))
    added.change('Duplicate', { grid: copyGrid(grid) });
  return added;
}

/** The name with its last number raised until it is free, as level2 for level1. */
export function nextName({ documents }: Project, name: string): string {
  const [, stem, digits] = /^(.*?)(\d*)$/.exec(name)!;
  for (let number = Number(digits || 1) + 1; ; number++) {
    const next = stem + String(number).padStart(digits.length, '0');
    if (documents.every((open) => open.name !== next)) return next;
  }
}
