import { existsSync } from 'node:fs';
import { basename, dirname, parse } from 'node:path';
import { type Command, Option } from 'commander';
import { InputError } from '../../base/errors.ts';
import { formatOf } from '../../formats/formats.ts';
import { checksumOf, keyOfLink, type SourceLink } from '../../level/links.ts';
import type { OpenDocument } from '../../project/document.ts';
import { follow } from '../../project/follow.ts';
import { isProject, PROJECT_NAME } from '../../project/is-project.ts';
import { type FrontEnd, Project } from '../../project/project.ts';
import { save } from '../../project/save.ts';
import { movedLevel } from '../../project/settings.ts';
import { artOptions } from '../art-options.ts';
import { buildOf } from '../build-options.ts';
import { frontFor, printNotes, printSave } from '../front.ts';
import {
  addInputOptions,
  BUILD_FLAGS,
  type InputOptions,
  type LoadedInput,
  loadInput,
  openInput,
  rulesOf,
  TABLE_OPTIONS,
} from '../level-input.ts';
import { settleLevel } from '../settle-level.ts';
import { sharedRowsOption } from '../storage-options.ts';
import { keysOf, noteUnused } from '../unused-options.ts';

interface LinkOptions extends InputOptions {
  take?: 'source' | 'level';
}

const SETTING_OPTIONS = ['rules', ...keysOf(artOptions())];

const EXAMPLES = `
With SOURCE, the table is added to the level's links, and the level is made if there is none.
Then whichever side has changed is copied to the other. In a project, the table becomes a new
level, unless --level names one that is there.

Examples:
  tileprobe link maze.json game.asm --label mazeModel --rules two-corners
  tileprobe link maze.json game.asm --label mazeModelSave
  tileprobe link maze.json
  tileprobe link tileprobe.json title.h --label title --packed tag --width 32`;

async function linkInto(path: string, table: LoadedInput): Promise<SourceLink> {
  if (!(await table.format.load()).update) {
    const reason = 'this is not a source file, or a table that can be written in place';
    throw new InputError(reason, { file: table.file.name });
  }
  const { linkToRead } = await import('../../project/open.ts');
  return linkToRead(frontFor(path, {}).files, path, table.file, table);
}

/** With --take, every difference is settled afterwards, so none is a question or worth a note. */
function unasking(usual: FrontEnd): FrontEnd {
  return { ...usual, tell() {}, ask: { ...usual.ask, conflict: async () => 'mine' } };
}

/** The cells of the tables that have changed or, if none has, of the first. */
function cellsInSource({ level, known, project }: OpenDocument) {
  const tables = level.links.flatMap((link) => {
    const grid = known.tables[keyOfLink(link)]?.grid;
    return grid ? { grid, checksum: checksumOf(grid), synced: link.synced } : [];
  });
  const changed = tables.filter(({ checksum, synced }) => checksum !== synced);
  if (changed.every(({ checksum }) => checksum === changed[0].checksum))
    return (changed[0] ?? tables[0])?.grid;
  const reason =
    'the linked tables have been changed apart; open the level in the editor to choose one';
  throw new InputError(reason, { file: project.home });
}

async function openExisting(path: string, options: LinkOptions, source?: string) {
  const { openEither, whichLevel } = await import('../open-levels.ts');
  const front = options.take && unasking;
  const { documents, file } = await openEither(path, { ...options, front });
  if (documents.length !== 1)
    throw whichLevel(
      path,
      documents.map(({ name }) => name),
    );
  const [open] = documents;
  const unused = [...(source ? ['kind'] : TABLE_OPTIONS), ...(file ? [] : ['level'])];
  noteUnused(path, options, unused, 'on a level that exists');
  const [input, rules] = [await openInput(path, options), await rulesOf(options)];
  const { level, notes } = await settleLevel(open.level, input, options, { rules, isTable: false });
  printNotes(path, notes);
  if (file) file.scope = 'level';
  const { grid: _, ...settings } = level;
  open.change('Rules', settings);
  return open;
}

/** The project at `path`, if it is one. */
async function projectAt(path: string, options: LinkOptions): Promise<Project | undefined> {
  const file = await openInput(path, options);
  if (!isProject(file)) return undefined;
  return (await import('../open-levels.ts')).openWhole(file, { ...options, level: undefined });
}

/** A table for a level that exists, of which only the way to read it is wanted. */
async function readTable(source: string, options: LinkOptions, project?: Project) {
  const given = Object.entries(options).filter(([key]) => !SETTING_OPTIONS.includes(key));
  const { root, defines, undefines, includeDirs } = (await project?.buildOf()) ?? buildOf(options);
  const flags = { root, define: defines, undefine: undefines, includeDir: includeDirs };
  const alsoUses = ['level', ...BUILD_FLAGS];
  return loadInput(source, {
    ...Object.fromEntries(given),
    ...flags,
    ignoresRules: true,
    alsoUses,
  });
}

async function newLevel(path: string, source: string, options: LinkOptions): Promise<OpenDocument> {
  if (basename(path) === PROJECT_NAME)
    throw new InputError('there is no such project; tileprobe init makes one', { file: path });
  const table = await loadInput(source, options);
  const front = frontFor(path, options);
  const level = await movedLevel(front.files, table.level, source, path);
  const open = new Project(front, path).add(basename(path), level);
  open.levelFile = path;
  open.link(await linkInto(path, table));
  return open;
}

/** The level that the table is now linked to. Undefined if it became a new level of a project. */
async function withTable(path: string, source: string, options: LinkOptions) {
  if (!existsSync(path)) return newLevel(path, source, options);
  const project = await projectAt(path, options);
  const table = await readTable(source, options, project);
  const found = await linkInto(path, table);
  const link = project?.file!.saved.build ? { ...found, build: undefined } : found;
  const name = options.level ?? link.label ?? parse(link.path).name;
  if (!project || project.file!.entry(name)) {
    const open = await openExisting(
      path,
      { ...options, level: project ? name : options.level },
      source,
    );
    open.link(link);
    return open;
  }
  noteUnused(path, options, ['kind', 'take', ...SETTING_OPTIONS], 'on a level that is being added');
  const { addLevel } = await import('../../project/add-level.ts');
  await addLevel(project, { name, link, level: table.level });
  printNotes(path, [`has a new level, ${name}`]);
  return undefined;
}

async function link(path: string, source: string | undefined, given: LinkOptions): Promise<void> {
  if (formatOf(path)?.id !== 'level')
    throw new InputError('a level is a .json file', { file: path });
  const options = {
    ...given,
    allow: [...(given.allow ?? []), ...(source ? [dirname(source)] : [])],
  };
  const open = await (source ? withTable(path, source, options) : openExisting(path, options));
  if (!open) return;
  if (open.level.links.length === 0)
    throw new InputError('it has no links; name a source file', { file: path });
  const own = open.levelFile ? open.known.kept.grid : open.level.grid;
  await follow(open.project);
  const grid = options.take && (options.take === 'level' ? own : cellsInSource(open));
  if (grid) open.change('Take', { grid });
  printSave(await save(open.project, [open], { exports: 'none' }));
}

export function register(program: Command): void {
  const command = program
    .command('link')
    .summary('tie a level to tables in source, and keep them in step')
    .description('Keeps rules in a JSON level whose cells live in tables of your source.')
    .argument('<level>', 'a .json level, or a project')
    .argument('[source]', 'a source file with a table to link, a .bin or a .csv')
    .addOption(
      new Option('--take <side>', 'whose cells count, where both have changed').choices([
        'source',
        'level',
      ]),
    )
    .addOption(sharedRowsOption())
    .addHelpText('after', EXAMPLES)
    .action(link);
  addInputOptions(command);
}
