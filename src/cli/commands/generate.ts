import type { Command } from 'commander';
import { DEFAULT_SIZE } from '../../level/level.ts';
import { MAX_SIDE } from '../../level/limits.ts';
import { generateMaze, LARGEST_SEED, randomSeed, SMALLEST_MAZE } from '../../draw/generate.ts';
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

async function generate(name: string, options: GenerateOptions): Promise<void> {
  const { seed = randomSeed(), width, height, force } = options;
  await saveLevel(generateMaze(width, height, seed), { name, force, newRules: true });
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
