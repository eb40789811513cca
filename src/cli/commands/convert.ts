import { type Command, Option } from 'commander';
import { MAX_INPUT_BYTES } from '../../base/limits.ts';
import { SYNTAX_IDS } from '../../level/exports.ts';
import { convertOne } from '../convert/convert-one.ts';
import type { ConvertOptions } from '../convert/convert-options.ts';
import { addInputOptions } from '../level-input.ts';
import { byteSetOption, integerOption } from '../option-values.ts';
import { outStorageOptions, sharedRowsOption } from '../storage-options.ts';

const EXAMPLES = `
Formats, by extension:
  .json (level)  .bin  .csv  .txt (picture)  .tmx  .tmj  .fumen
  source: .asm .inc (NASM)  .s (ca65)  .c .h  .js  .py, and --syntax for MASM and RGBDS

Examples:
  tileprobe convert maze.json maze.bin
  tileprobe convert game.asm maze.json --label mazeModel
  tileprobe convert maze.json game.asm --into mazeModel
  tileprobe convert maze.json maze.inc --constants --offsets-of 0x0E
  tileprobe convert maps/*.tmx --out-dir build --to bin
  tileprobe convert well.json - --to fumen --url`;

const outputOptions = () => [
  new Option('--out-dir <dir>', 'convert every IN into this folder').conflicts('into'),
  new Option('--to <ext>', 'the format to write, with --out-dir or with - for standard output'),
  new Option('--into <label>', 'rewrite that table inside an existing source file'),
  new Option('--resize', "let --into change the table's size"),
  sharedRowsOption(),
  new Option('--cells-only', 'keep all but the cells of an existing level, .bin or .csv').conflicts(
    'into',
  ),
  new Option('--force', 'replace a file that holds other work; never source'),
  ...outStorageOptions(),
  new Option('--out-skip <n>', 'with --into, the elements before the first row').argParser(
    integerOption(0, MAX_INPUT_BYTES),
  ),
  new Option('--out-label <name>', 'the label of a fresh table (default: --label)'),
  new Option('--syntax <name>', 'the language of a fresh table').choices(SYNTAX_IDS),
  new Option('--constants', 'add the size, the start and the pellet count'),
  new Option('--offsets-of <bytes>', 'add the offset of each cell that holds one').argParser(
    byteSetOption,
  ),
  new Option('--pieces', "add a playfield's piece masks"),
  new Option('--url', 'write a fumen as a URL'),
];

async function convert(paths: string[], options: ConvertOptions, command: Command): Promise<void> {
  const { outDir, to, into } = options;
  const { outSkip, resize, sharedRows } = options;
  const forInto = { '--out-skip': outSkip, '--resize': resize, '--shared-rows': sharedRows };
  for (const [flag, value] of Object.entries(forInto))
    if (value !== undefined && into === undefined) command.error(`error: ${flag} needs --into`);
  if (outDir !== undefined) {
    if (to === undefined) command.error('error: --out-dir needs --to, as in --to csv');
    const { convertMany } = await import('../convert/convert-many.ts');
    return convertMany(paths, outDir, to, options);
  }
  if (paths.length !== 2) command.error('error: give IN and OUT, or IN... --out-dir DIR --to EXT');
  const [input, output] = paths;
  if (output === '-' && to === undefined) command.error('error: - needs --to, as in --to csv');
  if (into === undefined) return convertOne(input, output, options);
  return (await import('../convert/convert-into.ts')).convertInto(input, output, options);
}

export function register(program: Command): void {
  const command = program
    .command('convert')
    .summary('convert a level from one format to another')
    .description('Converts any format to any other, by extension.')
    .usage('IN OUT | IN SOURCE --into LABEL | IN... --out-dir DIR --to EXT  [options]')
    .argument('<paths...>', 'IN and OUT; with --out-dir, every IN')
    .addHelpText('after', EXAMPLES)
    .action(convert);
  addInputOptions(command);
  for (const option of outputOptions()) command.addOption(option.helpGroup('Output options:'));
}
