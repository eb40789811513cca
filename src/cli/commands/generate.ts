import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { MAX_SIDE } from '../../base/limits.ts';
import {
  generateMaze,
  LARGEST_SEED,
  randomSeed,
  seedOf,
  SMALLEST_MAZE,
} from '../../draw/generate.ts';
import { formatOf, writeLevel } from '../../formats/formats.ts';
import { parseLevel, serializeLevel } from '../../formats/level-json/index.ts';
import { readInput } from '../../host/read-input.ts';
import { DEFAULT_SIZE } from '../../level/level.ts';
import { printNotes } from '../front.ts';
import { saveOutputs } from '../level-output.ts';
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
function isUntouched(name: string, bytes: Uint8Array): boolean {
  const level = parseLevel({ name, bytes });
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
  const isLevel = formatOf(name)?.id === 'level';
  // The format's own guard still refuses what no --force replaces, such as source.
  const replaced = existsSync(name) ? await readInput(name) : undefined;
  const maze = generateMaze(width, height, seed);
  const { bytes, notes } = await writeLevel(maze, { name, force: true }, replaced);
  const mayReplace = (old: Uint8Array) => isLevel && isUntouched(name, old);
  await saveOutputs([{ path: name, bytes, mayReplace }], { force });
  printNotes(name, notes);
  if (!isLevel) {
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
    .option('--force', 'replace a file that holds other work; never source')
    .addHelpText('after', EXAMPLES)
    .action(generate);
}
