import { existsSync } from 'node:fs';
import { type Command, Option } from 'commander';
import type { Format, InputFile, ReadOptions, ReadResult } from '../formats/format.ts';
import { formatOf, FUMEN_START, readLevel, requireFormat } from '../formats/formats.ts';
import { encodeText } from '../formats/text.ts';
import { namedFileReader, readInput } from '../host/read-input.ts';
import { KINDS, type Level } from '../level/level.ts';
import type { OpenDocument } from '../project/document.ts';
import { isProject } from '../project/is-project.ts';
import { artOptions } from './art-options.ts';
import { addBuildOptions, type BuildFlags, buildOf } from './build-options.ts';
import { printNotes, type SaveAnswers } from './front.ts';
import { inflate } from './inflate.ts';
import { integerOption, repeatedOption } from './option-values.ts';
import type { Rules } from './rules-option.ts';
import { settleLevel, type SettleOptions } from './settle-level.ts';
import { storageOptions } from './storage-options.ts';
import { keysOf, noteUnused, unusedBy } from './unused-options.ts';

export interface InputOptions extends ReadOptions, SettleOptions, BuildFlags, SaveAnswers {
  /** A format's id. */
  from?: string;
  /** `auto`, a preset's name or a JSON file. */
  rules?: string;
  /** Which level of a project. */
  level?: string;
  /** Not an option: the options that the command has a use of its own for. */
  alsoUses?: string[];
  /** Not an option: the command writes linked tables, so one that is behind needs no note. */
  writes?: boolean;
}

export interface LoadedInput extends ReadResult {
  format: Format;
  /** IN, with the root source and flags of the options and of its project. */
  file: InputFile;
  /** What reads it so again. */
  options: ReadOptions;
  /** For a level that links to tables, or is a project's. */
  open?: OpenDocument;
  /** Applies --rules to another level. */
  withRules?(level: Level): Level;
}

/** One level of IN, not yet loaded. Only a project's has a name. */
export interface PendingLevel {
  name?: string;
  load(): Promise<LoadedInput>;
}

/** The formats that have a use for each option that not all have. */
const TAKEN_BY = {
  label: ['source'],
  rowPointers: ['source'],
  layer: ['tmx', 'tmj'],
  page: ['fumen'],
};

export const BUILD_FLAGS = ['root', 'define', 'undefine', 'includeDir'];

/** The options that say which table of a file to read, and how. */
export const TABLE_OPTIONS = [
  'kind',
  'from',
  'label',
  'layer',
  'page',
  ...keysOf(storageOptions()),
];

export function levelOption(): Option {
  return new Option('--level <name>', 'which level of a project');
}

export function allowOption(): Option {
  return new Option(
    '--allow <path>',
    'let a level use this file or folder outside its own',
  ).argParser(repeatedOption);
}

/** The options of every command that takes IN. */
export function addInputOptions(command: Command): Command {
  const options = [
    levelOption(),
    new Option('--kind <kind>', 'where the file does not say; 10x20 is a playfield').choices(KINDS),
    new Option('--rules <preset|file>', "auto, a preset's name, a JSON file of rules, or a level"),
    new Option('--label <name>', 'which table of a source file'),
    new Option('--layer <name>', 'which tile layer of a map (default: the first)'),
    new Option('--page <n>', 'which page of a fumen').argParser(integerOption(1, 2 ** 20)),
    ...storageOptions(),
    new Option('--from <format>', 'the format, where the extension does not say'),
    allowOption(),
  ];
  for (const option of options) command.addOption(option.helpGroup('Input options:'));
  for (const option of artOptions()) command.addOption(option.helpGroup('Art options:'));
  return addBuildOptions(command);
}

/** IN is a file, or a fumen or its URL typed in place of one. */
export async function openInput(path: string, options: InputOptions): Promise<InputFile> {
  const readNamed = namedFileReader(path, options.allow);
  if (FUMEN_START.test(path) && !existsSync(path)) {
    return { name: 'input.fumen', bytes: encodeText(path), readBeside: readNamed };
  }
  const file = { ...(await readInput(path)), build: buildOf(options) };
  // Only source may reach outside its folder, for its includes, as its assembler would.
  const isSource = (options.from ?? formatOf(path)?.id) === 'source';
  return isSource ? file : { ...file, readBeside: readNamed };
}

export async function rulesOf({ rules }: InputOptions): Promise<Rules | undefined> {
  return rules === undefined ? undefined : (await import('./rules-option.ts')).loadRules(rules);
}

async function settled(input: LoadedInput, options: InputOptions, rules?: Rules) {
  const isTable = input.format.id !== 'level';
  const { level, notes } = await settleLevel(input.level, input.file, options, { rules, isTable });
  printNotes(input.file.name, notes);
  return { ...input, level, withRules: rules?.apply };
}

function noteUnread(path: string, options: InputOptions, keys: string[], reason: string): void {
  noteUnused(
    path,
    options,
    keys.filter((key) => !options.alsoUses?.includes(key)),
    reason,
  );
}

async function loadLone(file: InputFile, options: InputOptions, rules?: Rules) {
  const read = await readLevel(file, {
    ...options,
    format: options.from,
    kind: options.kind ?? rules?.kind,
    withRules: rules?.apply,
    inflate,
  });
  const { format, level } = read;
  const isLinked = level.links.length > 0 || level.objects !== undefined;
  const hasArt =
    Object.keys(level.art).length > 0 || keysOf(artOptions()).some((key) => key in options);
  const readsSource = format.id === 'source' || isLinked || hasArt || level.game;
  const unused = ['level', ...unusedBy(format.id, TAKEN_BY), ...(readsSource ? [] : BUILD_FLAGS)];
  noteUnread(file.name, options, unused, `on this file (${format.name})`);
  printNotes(file.name, read.notes);
  if (!isLinked) return settled({ ...read, file }, options, rules);
  const { followedLevel, openLone } = await import('./open-levels.ts');
  const followed = await followedLevel(await openLone(file, read, options), options);
  return settled({ ...read, ...followed, file }, options, rules);
}

/** The levels of IN: those of a project, or the one that any other file holds. */
export async function inputsOf(path: string, options: InputOptions): Promise<PendingLevel[]> {
  const file = await openInput(path, options);
  const rules = await rulesOf(options);
  if (!isProject(file)) return [{ load: () => loadLone(file, options, rules) }];
  noteUnread(path, options, TABLE_OPTIONS, 'on a project, which says how its levels are read');
  const { followedLevel, openWhole } = await import('./open-levels.ts');
  const project = await openWhole(file, options);
  const common = {
    format: requireFormat(path, 'level'),
    options: {},
    file: { ...file, build: await project.buildOf() },
  };
  return project.documents.map((open) => ({
    name: open.name,
    load: async () =>
      settled({ ...common, ...(await followedLevel(open, options)) }, options, rules),
  }));
}

/** Reads the one level of IN with the input options, and prints its notes. */
export async function loadInput(path: string, options: InputOptions): Promise<LoadedInput> {
  const inputs = await inputsOf(path, options);
  if (inputs.length === 1) return inputs[0].load();
  const { whichLevel } = await import('./open-levels.ts');
  throw whichLevel(
    path,
    inputs.map(({ name }) => name!),
  );
}

export async function loadLevel(path: string, options: InputOptions): Promise<Level> {
  return (await loadInput(path, options)).level;
}
