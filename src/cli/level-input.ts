import { existsSync } from 'node:fs';
import { type Command, Option } from 'commander';
import type { Format, InputFile, ReadOptions, ReadResult } from '../formats/format.ts';
import { formatOf, FUMEN_START, readLevel } from '../formats/formats.ts';
import { encodeText } from '../formats/text.ts';
import { namedFileReader, readInput } from '../host/read-input.ts';
import { InputError } from '../level/errors.ts';
import { KINDS, type Level } from '../level/level.ts';
import { MAX_INPUT_BYTES, MAX_SIDE } from '../level/limits.ts';
import { inflate } from './inflate.ts';
import { bitsOption, integerOption } from './option-values.ts';

export { integerOption, pairOption } from './option-values.ts';

export interface InputOptions extends ReadOptions {
  /** A format's id. */
  from?: string;
  /** A preset's name or a JSON file. */
  rules?: string;
  /** Paths outside its folder that a level may name. */
  allow?: string[];
  /** Not an option: whether to load art. Left out, it is loaded only for probes that read pixels. */
  art?: boolean;
  /** Not an option: takes the cells in a level's file, not those in the source that it links to. */
  ownCells?: boolean;
}

export interface LoadedInput extends ReadResult {
  format: Format;
  /** Applies --rules to another level. */
  withRules?(level: Level): Level;
}

/** The options of every command that takes IN. */
export function addInputOptions(command: Command): Command {
  const side = integerOption(1, MAX_SIDE);
  const collect = (path: string, earlier: string[] = []) => [...earlier, path];
  const options = [
    new Option('--kind <kind>', 'where the file does not say; 10x20 is a playfield').choices(KINDS),
    new Option('--rules <preset|file>', "a preset's name, a JSON file of rules, or a level"),
    new Option('--label <name>', 'which table of a source file'),
    new Option('--layer <name>', 'which tile layer of a map (default: the first)'),
    new Option('--empty <byte>', 'the byte for empty cells').argParser(integerOption(0, 255)),
    new Option('--page <n>', 'which page of a fumen').argParser(integerOption(1, 2 ** 20)),
    new Option('--width <n>', 'in cells, where the file does not say').argParser(side),
    new Option('--height <n>', 'in cells, where the file does not say').argParser(side),
    new Option('--skip <n>', 'table elements before the first row').argParser(
      integerOption(0, MAX_INPUT_BYTES),
    ),
    new Option('--stride <n>', 'table elements from one row to the next').argParser(
      integerOption(1, MAX_INPUT_BYTES),
    ),
    new Option('--bits <n>', 'the size of a cell: 1, 2, 4, 8, 16 or 32').argParser(bitsOption),
    new Option('--from <format>', 'the format, where the extension does not say'),
    new Option('--allow <path>', 'let a level use this file or folder outside its own').argParser(
      collect,
    ),
  ];
  for (const option of options) command.addOption(option.helpGroup('Input options:'));
  return command;
}

export function printNotes(path: string, notes: string[]): void {
  for (const note of notes) process.stderr.write(`${path}: note: ${note}\n`);
}

/** IN is a file, or a fumen or its URL typed in place of one. */
async function openInput(path: string, { from, allow }: InputOptions): Promise<InputFile> {
  const readNamed = namedFileReader(path, allow);
  if (FUMEN_START.test(path) && !existsSync(path)) {
    return { name: 'input.fumen', bytes: encodeText(path), readBeside: readNamed };
  }
  const file = await readInput(path);
  // Only source may reach outside its folder, for its includes, as its assembler would.
  return (from ?? formatOf(path)?.id) === 'source' ? file : { ...file, readBeside: readNamed };
}

async function withArt(level: Level, path: string, options: InputOptions): Promise<Level> {
  const readsPixels = level.kind === 'maze' && level.rules.reads === 'pixels';
  if (Object.keys(level.art).length === 0 || !(options.art ?? readsPixels)) return level;
  const { loadArt } = await import('../formats/art/load-art.ts');
  const loaded = await loadArt(level, namedFileReader(path, options.allow));
  printNotes(path, loaded.notes);
  if (readsPixels && level.art.tiles && !loaded.level.loadedArt?.tiles) {
    throw new InputError('its probes read pixels, but its tiles could not be loaded', {
      file: path,
    });
  }
  return loaded.level;
}

/** Reads IN with the input options, and prints its notes. */
export async function loadInput(path: string, options: InputOptions): Promise<LoadedInput> {
  const file = await openInput(path, options);
  const rules =
    options.rules === undefined
      ? undefined
      : (await import('./rules-option.ts')).loadRules(options.rules);
  let result = await readLevel(file, {
    ...options,
    format: options.from,
    kind: options.kind ?? rules?.kind,
    withRules: rules?.apply,
    inflate,
  });
  printNotes(file.name, result.notes);
  if (result.level.links.length > 0 && !options.ownCells) {
    const { followLinks } = await import('../formats/source/linked.ts');
    result = { ...result, ...(await followLinks(result.level, file)) };
    printNotes(file.name, result.notes);
  }
  const level = rules?.apply(result.level) ?? result.level;
  return { ...result, level: await withArt(level, path, options), withRules: rules?.apply };
}

export async function loadLevel(path: string, options: InputOptions): Promise<Level> {
  return (await loadInput(path, options)).level;
}
