import { dirname, join, parse } from 'node:path';
import type { Command } from 'commander';
import { InputError } from '../../base/errors.ts';
import { counted } from '../../base/words.ts';
import type { InputFile } from '../../formats/format.ts';
import { identify, readLevel } from '../../formats/formats.ts';
import type { Level } from '../../level/level.ts';
import type { NewLevel } from '../../project/init.ts';
import { PROJECT_NAME } from '../../project/is-project.ts';
import { frontFor, printNotes } from '../front.ts';
import { addInputOptions, type InputOptions, openInput, rulesOf } from '../level-input.ts';
import { saveOutputs } from '../level-output.ts';
import { settleLevel } from '../settle-level.ts';
import { noteUnused } from '../unused-options.ts';
import { expandWildcards } from '../wildcards.ts';

interface InitOptions extends InputOptions {
  out?: string;
  force?: boolean;
}

const MOST_NOTES = 8;

const EXAMPLES = `
The first source file is the game's root: the tables of the files that it includes count too.
Each other file, such as a .bin, a .csv or a level, is one level, and a set of text pictures gives all
of its own.

Examples:
  tileprobe init main.asm --label 'level*' --rules auto
  tileprobe init game.c -D HARD -I include --label 'Room*' --metatiles metatiles1
  tileprobe init rooms/*.bin --width 16 --out tileprobe.json`;

const formatIn = (file: InputFile, options: InitOptions) =>
  identify(file, { ...options, format: options.from }).id;

async function membersOf(file: InputFile, out: string, options: InitOptions): Promise<NewLevel[]> {
  const { files } = frontFor(out, options);
  if (formatIn(file, options) === 'source') {
    const {
      findTables,
      labelMatcher,
      newLevelsFor: membersFor,
    } = await import('../../project/find-tables.ts');
    const { tables, refused } = await findTables(file, labelMatcher(options.label), options);
    const more = refused.length - MOST_NOTES;
    printNotes(file.name, [
      ...refused.slice(0, MOST_NOTES),
      ...(more > 0 ? [`and so are ${more} more`] : []),
    ]);
    return membersFor(files, out, tables);
  }
  const { listPictures } = await import('../../formats/text-picture/codec.ts');
  const set = formatIn(file, options) === 'picture' ? listPictures(file) : [];
  const labels = set.length > 1 ? set.map(({ label }) => label) : [undefined];
  return Promise.all(labels.map((label) => memberOf(file, out, { ...options, label })));
}

/** The level that a whole file is or, with a label, one of a set of text pictures. */
async function memberOf(file: InputFile, out: string, options: InitOptions): Promise<NewLevel> {
  const { files } = frontFor(out, options);
  const read = await readLevel(file, { ...options, format: options.from });
  const name = [parse(file.name).name, options.label].filter(Boolean).join('-');
  printNotes(file.name, read.notes);
  if (read.format.id === 'level') {
    const { movedLevel } = await import('../../project/settings.ts');
    const level = await movedLevel(files, read.level, file.name, out);
    return { name, level, path: await files.nameFrom(out, file.name) };
  }
  if (!(await read.format.load()).update) {
    const reason = `a project cannot write this format (${read.format.name}); convert it to a level first`;
    throw new InputError(reason, { file: file.name });
  }
  const { plainLink } = await import('../../project/open.ts');
  return { name, level: read.level, link: await plainLink(files, out, file.name, read.options) };
}

async function init(paths: string[], given: InitOptions): Promise<void> {
  const rules = await rulesOf(given);
  const options = { ...given, kind: given.kind ?? rules?.kind };
  const files = await Promise.all(
    (await expandWildcards(paths)).map((path) => openInput(path, options)),
  );
  const source = files.find((file) => formatIn(file, options) === 'source');
  const root = options.root ?? source?.name;
  const out = options.out ?? join(dirname((source ?? files[0]).name), PROJECT_NAME);
  if (parse(out).ext.toLowerCase() !== '.json')
    throw new InputError('a project is a .json file', { file: out });
  noteUnused(
    out,
    options,
    ['level', 'layer', 'page', ...(source ? [] : ['label'])],
    'on a new project',
  );
  const found: NewLevel[] = [];
  for (const file of files) found.push(...(await membersOf(file, out, options)));
  if (found.length === 0) {
    const cause = options.label
      ? `no table of rows matches ${options.label}`
      : 'there is no table of rows';
    throw new InputError(`${cause}; tileprobe tables lists what there is`, { file: files[0].name });
  }

  const { newProject, withCommonProposal } = await import('../../project/init.ts');
  const { statedBuild } = await import('../../project/open.ts');
  const { serializeProject } = await import('../../project/project-file.ts');
  const build = { ...files[0].build, root };
  const home = { ...(source ?? files[0]), name: out, build };
  const grids = found.map(({ level }) => level.grid);
  const common = (first: Level) => withCommonProposal(grids.map((grid) => ({ ...first, grid })));
  const shared = options.rules?.toLowerCase() === 'auto' ? { ...rules, apply: common } : rules;
  const settling = {
    ...options,
    root,
    allow: [...(options.allow ?? []), ...files.map(({ name }) => dirname(name))],
  };
  const model = await settleLevel(found[0].level, home, settling, {
    rules: shared,
    isTable: 'link' in found[0],
  });
  printNotes(out, model.notes);
  const { kind } = model.level;
  const members = found.map((member) => {
    if ('link' in member) return member;
    if (member.level.kind !== kind)
      throw new InputError(`it is no ${kind}, as the first level is`, { file: member.path });
    return rules ? { ...member, level: { ...model.level, grid: member.level.grid } } : member;
  });
  const stated = await statedBuild(frontFor(out, options).files, out, build);
  const data = newProject(model.level, members, { build: stated, keepsStart: rules?.statesStart });
  await saveOutputs([{ path: out, bytes: serializeProject(data) }], options);
  console.log(`${out}: ${counted(members.length, 'level')}`);
}

export function register(program: Command): void {
  const command = program
    .command('init')
    .summary("make a project of a game's levels")
    .description(
      'Makes a project of the tables whose labels match --label, which may hold * and ?.',
    )
    .argument('<source...>', "the game's root source, and any other files of levels")
    .option('--out <file>', `where to write it (default: ${PROJECT_NAME} beside the source)`)
    .option('--force', 'replace a project that is there')
    .addHelpText('after', EXAMPLES)
    .action(init);
  addInputOptions(command);
}
