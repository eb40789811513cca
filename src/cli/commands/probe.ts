import type { Command } from 'commander';
import type { Step } from '../../debug/step.ts';
import {
  addTestOptions,
  KIND_TESTS,
  refuseOtherKind,
  type TestOptions,
} from '../collision-test.ts';
import { addInputOptions, type InputOptions, loadLevel } from '../level-input.ts';
import { pairOption } from '../option-values.ts';

interface ProbeOptions extends InputOptions, TestOptions {
  json?: boolean;
}

const EXAMPLES = `
The exit status is 0 whether or not the test collides.

Examples:
  tileprobe probe maze.json --at 69,36
  tileprobe probe game.asm --label MazeModel --at 160,130 --json
  tileprobe probe maze.bin --rules leading-edge --at 69,36 --direction up
  tileprobe probe well.json --at 5,18 --piece T --rotation 0
  tileprobe probe well.bin --at 5,18 --mask 0x0072 --json`;

function narrate(steps: Step[]): string[] {
  const noted = steps.filter(({ note }) => note);
  // A note that the next one repeats and adds to is left out.
  const told = noted.filter(({ note }, at) => !noted[at + 1]?.note!.startsWith(note!.slice(0, -1)));
  const width = Math.max(...told.map(({ routine }) => routine.length));
  return told.map(({ routine, note }) => `${routine.padEnd(width)}  ${note}`);
}

async function probe(path: string, options: ProbeOptions): Promise<void> {
  const level = await loadLevel(path, options);
  refuseOtherKind(level, options, path);
  const { result, steps, conclusion } = await KIND_TESTS[level.kind].run(level, options);
  const lines = options.json ? [JSON.stringify(result)] : [...narrate(steps), '', ...conclusion];
  process.stdout.write(`${lines.join('\n')}\n`);
}

export function register(program: Command): void {
  const command = program
    .command('probe')
    .description('make one collision test, step by step')
    .argument('<in>', 'a level in any format that can be read')
    .requiredOption('--at <x,y>', "the sprite's next position, or the piece's", pairOption())
    .option('--json', 'print the result as JSON')
    .addHelpText('after', EXAMPLES)
    .action(probe);
  addInputOptions(addTestOptions(command));
}
