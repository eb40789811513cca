import { statSync } from 'node:fs';
import type { Command } from 'commander';
import { formatOf, readLevel } from '../../formats/formats.ts';
import { serializeLevel } from '../../formats/level-json/serialize.ts';
import { readInput } from '../../host/read-input.ts';
import { InputError } from '../../level/errors.ts';
import { DEFAULT_SIZE } from '../../level/level.ts';
import { MAX_SIDE } from '../../level/limits.ts';
import {
  generateMaze,
  LARGEST_SEED,
  randomSeed,
  seedOf,
  SMALLEST_MAZE,
} from '../../draw/generate.ts';
import { printNotes } from '../level-input.ts';
import { saveLevel } from '../level-output.ts';
import { integerOption } from '../option-values.ts';

const EXAMPLES = `
Only a .json level keeps the maze's start, its tunnel and its ghost.

Examples:
  tileprobe generate maze.json
  tileprobe generate maze.json --seed 7 --width 28 --height 31`;

interface GenerateOptions {
  seed?: number;
  width: number;
  height: number;
  force?: boolean;
}

/** A maze that its seed still gives holds no one's work. */
async function isUntouched(name: string): Promise<boolean> {
  const { level } = await readLevel(await readInput(name));
  const seed = seedOf(level);
  const { width, height } = level.grid;
  if (seed === undefined || width < SMALLEST_MAZE.width || height < SMALLEST_MAZE.height)
    return false;
  return (
    Buffer.compare(serializeLevel(level), serializeLevel(generateMaze(width, height, seed))) === 0
  );
}

async function generate(name: string, options: GenerateOptions): Promise<void> {
  const { seed = randomSeed(), width, height, force } = options;
  const replacesLevel =
    formatOf(name)?.id === 'level' && statSync(name, { throwIfNoEntry: false })?.size;
  if (replacesLevel && !force && !(await isUntouched(name))) {
    throw new InputError('this level holds work of its own; --force replaces it even so', {
      file: name,
    });
  }
  await saveLevel(generateMaze(width, height, seed), {
    name,
    force: force || Boolean(replacesLevel),
  });
  if (formatOf(name)?.id !== 'level') {
    printNotes(name, ['this format keeps only the cells; a .json keeps the start and the tunnel']);
  }
  if (options.seed === undefined) printNotes(name, [`--seed ${seed} makes it again`]);
}

export function register(program: Command): void {
  const [width, height] = DEFAULT_SIZE.maze;
  program
    .command('generate')
    .summary('make a new maze')
    .description('Makes a symmetric maze with loops, pellets, a ghost house and a tunnel.')
    .argument('<out>', 'the file to write, in the format of its extension')
    .option('--seed <n>', 'the same seed gives the same maze', integerOption(0, LARGEST_SEED))
    .option('--width <n>', 'in cells', integerOption(SMALLEST_MAZE.width, MAX_SIDE), width)
    .option('--height <n>', 'in cells', integerOption(SMALLEST_MAZE.height, MAX_SIDE), height)
    .option('--force', 'replace a level or a map that holds other work; never source')
    .addHelpText('after', EXAMPLES)
    .action(generate);
}
