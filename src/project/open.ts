import { basename } from 'pathe';
import type { InputFile, ReadOptions, ReadResult } from '../formats/format.ts';
import { formatOf, identify } from '../formats/formats.ts';
import type { Build } from '../formats/source/build.ts';
import { copyGrid } from '../level/grid.ts';
import type { Level } from '../level/level.ts';
import { keyOfLink, linkTo, type SourceLink } from '../level/links.ts';
import { type OpenDocument, WHOLE_LEVEL } from './document.ts';
import type { Files } from './files.ts';
import { parseProject, ProjectFile } from './project-file.ts';
import { type FrontEnd, Project } from './project.ts';
import { readingKey } from './read-level.ts';

/** A level that has no file yet. */
export function openUntitled(front: FrontEnd, name: string, level: Level): OpenDocument {
  return new Project(front).add(name, level);
}

/** Its levels are read when it is first followed. */
export function openProject(front: FrontEnd, { name, bytes }: InputFile): Project {
  const project = new Project(front, name);
  project.file = new ProjectFile(parseProject(name, bytes));
  project.disk.note(name, bytes);
  return project;
}

/** A level as it was read from a file, or chosen from one in a dialog. */
export interface Opened extends ReadResult {
  /** The options that read the same level again. */
  options: ReadOptions;
  /** The file that holds the table, if that is one which the opened file includes. */
  path?: string;
  /** The source that its build starts from. */
  root?: string;
}

/** A build as the file at `home` states it. Undefined if there is nothing to state. */
export async function statedBuild(
  files: Files,
  home: string,
  build: Build = {},
): Promise<Build | undefined> {
  const named = (path: string) => files.nameFrom(home, path);
  const root = build.root && (await named(build.root));
  const includeDirs = await Promise.all((build.includeDirs ?? []).map(named));
  const stated = Object.entries({ ...build, root, includeDirs }).filter(
    ([, value]) => value?.length,
  );
  return stated.length > 0 ? Object.fromEntries(stated) : undefined;
}

/** The link from `home` to the table at `path`, with no build of its own. */
export async function plainLink(files: Files, home: string, path: string, options: ReadOptions) {
  const format = options.format === formatOf(path)?.id ? undefined : options.format;
  return linkTo(await files.nameFrom(home, path), { ...options, format });
}

/** The link from `home` to a table that was read from `file`, or from a file that it includes. */
export async function linkFor(
  files: Files,
  home: string,
  file: InputFile,
  { options, path = file.name, root = file.name }: Opened,
): Promise<SourceLink> {
  // A level file may not search for the root as an opened source does, so its link names it.
  const build = await statedBuild(files, home, {
    ...file.build,
    root: file.build?.root ?? (root === path ? undefined : root),
  });
  return { ...(await plainLink(files, home, path, options)), ...(build && { build }) };
}

/** As `linkFor`, with the table's full label, and without options that reading would find anyway. */
export async function linkToRead(files: Files, home: string, file: InputFile, opened: Opened) {
  const { options } = opened;
  if (identify(file, options).id !== 'source') return linkFor(files, home, file, opened);
  const { openRows } = await import('../formats/source/codec.ts');
  const { scanFile } = await import('../formats/source/scan.ts');
  const scanned = await scanFile(file);
  const view = openRows(scanned, options);
  const fewest = { format: options.format, ...view.fewestOptions() };
  const path = view.table.at.source.name;
  return linkFor(files, home, file, { ...opened, options: fewest, path, root: scanned.root });
}

/** A lone level. Follow its project next, for the tables that it links to. */
export async function openLevel(
  front: FrontEnd,
  file: InputFile,
  opened: Opened,
): Promise<OpenDocument> {
  const { level, options, placeOfCell, placeOfCase, path = file.name } = opened;
  const project = new Project(front, file.name);
  const format = identify(file, options);
  const grid = copyGrid(level.grid);
  project.disk.note(file.name, file.bytes);
  if (format.id === 'level') {
    const open = project.add(basename(path), level);
    open.levelFile = path;
    open.known.kept = { ...level, grid };
    open.places.set(WHOLE_LEVEL, { placeOfCell, placeOfCase });
    project.disk.merged.add(readingKey(open));
    return open;
  }
  const link = await linkFor(front.files, file.name, file, opened);
  const isInPlace = (await format.load()).update !== undefined;
  const name = basename(path) + (options.label ? `: ${options.label}` : '');
  const open = project.add(name, isInPlace ? { ...level, links: [link] } : level);
  if (!isInPlace) open.imported = { ...options, ...link };
  open.known.tables[keyOfLink(link)] = { grid };
  if (path === file.name) open.known.bytes = file.bytes;
  // Source is read once more, to learn which files it depends on.
  if (format.id !== 'source') project.disk.merged.add(readingKey(open, open.imported ?? link));
  return open;
}
