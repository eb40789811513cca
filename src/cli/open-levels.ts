import { dirname } from 'node:path';
import { InputError } from '../base/errors.ts';
import { counted } from '../base/words.ts';
import type { InputFile, ReadResult } from '../formats/format.ts';
import { readLevel } from '../formats/formats.ts';
import { readInput } from '../host/read-input.ts';
import { keyOfLink, nameOfLink } from '../level/links.ts';
import { keyOfList, type OpenDocument, WHOLE_LEVEL } from '../project/document.ts';
import { follow } from '../project/follow.ts';
import { isProject } from '../project/is-project.ts';
import { openLevel, openProject } from '../project/open.ts';
import type { FrontEnd, Project } from '../project/project.ts';
import { MissingError } from '../project/tables.ts';
import { type BuildFlags, buildOf } from './build-options.ts';
import { frontFor, type SaveAnswers } from './front.ts';

export interface OpenOptions extends SaveAnswers, BuildFlags {
  level?: string;
  /** Not an option: in place of some of the command line's usual side. */
  front?(usual: FrontEnd): FrontEnd;
}

const MOST_NAMED = 12;

/** For a project with other than one level, where `wanted` is not among them. */
export function whichLevel(file: string, names: string[], wanted?: string): InputError {
  const more = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : '';
  const cause = wanted
    ? `there is no level ${wanted}`
    : `there are ${counted(names.length, 'level')}`;
  const advice = `; choose one with --level: ${names.slice(0, MOST_NAMED).join(', ')}${more}`;
  return new InputError(names.length > 0 ? cause + advice : cause, { file });
}

function frontOf(path: string, options: OpenOptions): FrontEnd {
  // What the user names on the command line needs no further leave.
  const { allow = [], includeDir = [], root, front = (usual) => usual } = options;
  const named = [...allow, ...includeDir, ...(root ? [dirname(root)] : [])];
  return front(frontFor(path, { ...options, allow: named }));
}

async function followed(project: Project, options: OpenOptions): Promise<Project> {
  project.withFlags = (build) => buildOf(options, build);
  await follow(project);
  return project;
}

/** A level file that has been read, in step with the tables that it links to. */
export async function openLone(file: InputFile, read: ReadResult, options: OpenOptions) {
  const opened = { ...read, options: { format: 'level' } };
  const open = await openLevel(frontOf(file.name, options), file, opened);
  await followed(open.project, options);
  return open;
}

/** A project with all its levels, or with the one that --level names. */
export async function openWhole(file: InputFile, options: OpenOptions): Promise<Project> {
  const project = openProject(frontOf(file.name, options), file);
  const names = project.file!.saved.levels.map(({ name }) => name);
  const { level } = options;
  if (level !== undefined && !names.includes(level)) throw whichLevel(file.name, names, level);
  project.only = level;
  return followed(project, options);
}

/** A project, or a level file as a project of one. */
export async function openEither(path: string, options: OpenOptions): Promise<Project> {
  const file = await readInput(path);
  if (isProject(file)) return openWhole(file, options);
  return (await openLone(file, await readLevel(file, { format: 'level' }), options)).project;
}

/** For a command that only reads: the newest cells, with notes on the tables that lack them. */
export async function followedLevel(
  open: OpenDocument,
  { writes = false },
): Promise<ReadResult & { open: OpenDocument }> {
  const { level, problems, places, behind, project } = open;
  const fatal = [...problems].find(
    ([key, error]) => key === WHOLE_LEVEL || !(error instanceof MissingError),
  );
  if (fatal) throw problems.get(WHOLE_LEVEL) ?? fatal[1];
  const missing = level.links.filter((link) => problems.has(keyOfLink(link)));
  const lists = (level.objects ?? []).filter((list) => problems.has(keyOfList(list)));
  const notes = [
    ...lists.map(({ path, label }) => `${path} is not there, so ${label} could not be read`),
    ...missing.map(
      ({ path }) => `${path} is not there, so its cells could not be compared with these`,
    ),
    ...behind.map(
      (link) =>
        `${nameOfLink(link)} is behind; to write it, run: tileprobe build "${project.home}"`,
    ),
  ];
  for (const note of writes ? [] : notes) project.front.tell(open, note);
  const holder = level.links.find((link) => !behind.includes(link) && !missing.includes(link));
  const inFile = (key: string, file = open.levelFile) => ({ file, ...places.get(key) });
  const [cells, own] = [inFile(holder ? keyOfLink(holder) : WHOLE_LEVEL), inFile(WHOLE_LEVEL)];
  return {
    open,
    level,
    notes,
    placeOfCell: (cell) => ({ file: cells.file, ...cells.placeOfCell?.(cell) }),
    placeOfCase: (index) => ({ file: own.file, ...own.placeOfCase?.(index) }),
  };
}
