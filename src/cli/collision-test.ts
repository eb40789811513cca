import { type Command, Option } from 'commander';
import { InputError } from '../base/errors.ts';
import type { Level, Maze, Playfield } from '../level/level.ts';
import { type Direction, DIRECTIONS } from '../level/maze-rules.ts';
import { integerOption } from './option-values.ts';

/** What `probe` and `render` need to know in order to make one collision test. */
export interface TestOptions {
  at: [number, number];
  direction?: Direction;
  actor?: string;
  piece?: string;
  rotation?: number;
  mask?: number;
}

const OPTIONS_OF = {
  maze: ['direction', 'actor'],
  playfield: ['piece', 'rotation', 'mask'],
} as const;

/** All but --at, which only `probe` requires. */
export function addTestOptions(command: Command): Command {
  return command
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
    );
}

export function refuseOtherKind(
  { kind }: Level,
  options: Partial<TestOptions>,
  file: string,
): void {
  const other = kind === 'maze' ? 'playfield' : 'maze';
  const stray = OPTIONS_OF[other].find((name) => options[name] !== undefined);
  if (stray) throw new InputError(`--${stray} is for a ${other}, and this is a ${kind}`, { file });
}

export async function testMaze(level: Maze, { at, direction, actor }: TestOptions) {
  return (await import('../maze/probe.ts')).probeMaze(level, ...at, direction, actor);
}

export async function testPlayfield(level: Playfield, options: TestOptions) {
  const { at, piece, rotation = 0 } = options;
  const { maskOf } = await import('../playfield/pieces.ts');
  const mask = piece === undefined ? options.mask : maskOf(level.rules, piece, rotation);
  if (mask === undefined) {
    throw new InputError('this is a playfield: add --piece T --rotation 0, or --mask 0x0072');
  }
  return (await import('../playfield/probe.ts')).probePlayfield(level, ...at, mask);
}
