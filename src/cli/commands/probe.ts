import type { Command } from 'commander';
import type { Step } from '../../debug/step.ts';
import type { Maze, Playfield } from '../../level/level.ts';
import { hex } from '../../base/numbers.ts';
import {
  addTestOptions,
  refuseOtherKind,
  testMaze,
  type TestOptions,
  testPlayfield,
} from '../collision-test.ts';
import { addInputOptions, type InputOptions, loadLevel } from '../level-input.ts';
import { pairOption } from '../option-values.ts';

interface ProbeOptions extends InputOptions, TestOptions {
  json?: boolean;
}

interface Answer {
  result: object;
  steps: Step[];
  /** Lines of text that follow the steps. */
  conclusion: string[];
}

const EXAMPLES = `
The exit status is 0 whether or not the test collides.

Examples:
  tileprobe probe maze.json --at 69,36
  tileprobe probe game.asm --label MazeModel --at 160,130 --json
  tileprobe probe maze.bin --rules leading-edge --at 69,36 --direction up
  tileprobe probe well.json --at 5,18 --piece T --rotation 0
  tileprobe probe well.bin --at 5,18 --mask 0x0072 --json`;

async function askMaze(level: Maze, options: ProbeOptions): Promise<Answer> {
  const { at, direction = 'right' } = options;
  const { collides, probes, steps } = await testMaze(level, options);
  const going = Array.isArray(level.rules.probes) ? '' : `, going ${direction},`;
  const verdict = collides ? 'collides: the sprite stops' : 'is free: the sprite moves';
  return { result: { collides, probes }, steps, conclusion: [`${at}${going} ${verdict}.`] };
}

async function askPlayfield(level: Playfield, options: ProbeOptions): Promise<Answer> {
  const { steps, ...result } = await testPlayfield(level, options);
  const { bitOf } = await import('../../playfield/masks.ts');
  const four = [0, 1, 2, 3];
  const pictures = (['fieldMask', 'pieceMask', 'overlap'] as const).map((name) => {
    const mark = (slot: number) => (result[name] & bitOf(level.rules, slot) ? '#' : '.');
    const rows = four.map((row) => four.map((column) => mark(row * 4 + column)).join(' '));
    return [name, ...rows, hex(result[name], 4)];
  });
  const masks = pictures[0].map((_, line) => pictures.map((rows) => rows[line].padEnd(13)));
  const verdict = `${options.at} ${result.collides ? 'collides' : 'is free'}.`;
  return { result, steps, conclusion: [...masks.map((row) => row.join('').trim()), '', verdict] };
}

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
  const { result, steps, conclusion } = await (level.kind === 'maze'
    ? askMaze(level, options)
    : askPlayfield(level, options));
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
