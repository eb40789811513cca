import { type Command, Option } from 'commander';
import type { Step } from '../../debug/step.ts';
import { InputError } from '../../level/errors.ts';
import type { Maze, Playfield } from '../../level/level.ts';
import { type Direction, DIRECTIONS } from '../../level/maze-rules.ts';
import { hex } from '../../level/numbers.ts';
import { addInputOptions, type InputOptions, loadLevel } from '../level-input.ts';
import { integerOption, pairOption } from '../option-values.ts';

interface ProbeOptions extends InputOptions {
  at: [number, number];
  direction?: Direction;
  actor?: string;
  piece?: string;
  rotation?: number;
  mask?: number;
  json?: boolean;
}

interface Answer {
  result: object;
  steps: Step[];
  /** Lines of text that follow the steps. */
  conclusion: string[];
}

const OPTIONS_OF = {
  maze: ['direction', 'actor'],
  playfield: ['piece', 'rotation', 'mask'],
} as const;

const EXAMPLES = `
The exit status is 0 whether or not the test collides.

Examples:
  tileprobe probe maze.json --at 69,36
  tileprobe probe game.asm --label MazeModel --at 160,130 --json
  tileprobe probe maze.bin --rules leading-edge --at 69,36 --direction up
  tileprobe probe well.json --at 5,18 --piece T --rotation 0
  tileprobe probe well.bin --at 5,18 --mask 0x0072 --json`;

async function askMaze(level: Maze, options: ProbeOptions): Promise<Answer> {
  const { at, direction = 'right', actor } = options;
  const { probeMaze } = await import('../../maze/probe.ts');
  const { collides, probes, steps } = probeMaze(level, ...at, direction, actor);
  const going = Array.isArray(level.rules.probes) ? '' : `, going ${direction},`;
  const verdict = collides ? 'collides: the sprite stops' : 'is free: the sprite moves';
  return { result: { collides, probes }, steps, conclusion: [`${at}${going} ${verdict}.`] };
}

async function askPlayfield(level: Playfield, options: ProbeOptions): Promise<Answer> {
  const { at, piece, rotation = 0 } = options;
  const { probePlayfield } = await import('../../playfield/probe.ts');
  const { maskOf } = await import('../../playfield/pieces.ts');
  const { bitOf } = await import('../../playfield/masks.ts');
  const mask = piece === undefined ? options.mask : maskOf(level.rules, piece, rotation);
  if (mask === undefined) {
    throw new InputError('this is a playfield: add --piece T --rotation 0, or --mask 0x0072');
  }
  const { steps, ...result } = probePlayfield(level, ...at, mask);
  const four = [0, 1, 2, 3];
  const pictures = (['fieldMask', 'pieceMask', 'overlap'] as const).map((name) => {
    const mark = (slot: number) => (result[name] & bitOf(level.rules, slot) ? '#' : '.');
    const rows = four.map((row) => four.map((column) => mark(row * 4 + column)).join(' '));
    return [name, ...rows, hex(result[name], 4)];
  });
  const masks = pictures[0].map((_, line) => pictures.map((rows) => rows[line].padEnd(13)));
  const verdict = `${at} ${result.collides ? 'collides' : 'is free'}.`;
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
  const other = level.kind === 'maze' ? 'playfield' : 'maze';
  const stray = OPTIONS_OF[other].find((name) => options[name] !== undefined);
  if (stray) {
    throw new InputError(`--${stray} is for a ${other}, and this is a ${level.kind}`, {
      file: path,
    });
  }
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
    .optionsGroup('For a maze:')
    .addOption(
      new Option('--direction <way>', 'for rules with probes for each (default: right)').choices(
        DIRECTIONS,
      ),
    )
    .option('--actor <name>', 'whose walls count (default: the player)')
    .optionsGroup('For a playfield:')
    .option('--piece <name>', 'one of the pieces in the rules, such as T')
    .option('--rotation <n>', '0 to 3, clockwise (default: 0)', integerOption(0, 3))
    .addOption(
      new Option('--mask <bits>', 'a 16-bit mask in place of a piece')
        .argParser(integerOption(0, 0xffff))
        .conflicts(['piece', 'rotation']),
    )
    .addHelpText('after', EXAMPLES)
    .action(probe);
  addInputOptions(command);
}
