import { type Command, Option } from 'commander';
import { InputError } from '../base/errors.ts';
import { hex } from '../base/numbers.ts';
import type { Step } from '../debug/step.ts';
import { type Kind, KINDS, type Level, type Maze, type Playfield } from '../level/level.ts';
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

export interface TestResult {
  /** What --json prints. */
  result: object;
  steps: Step[];
  /** Lines of text that follow the steps. */
  conclusion: string[];
}

interface KindTest<L extends Level = Level> {
  /** Those that only this kind takes. */
  options: (keyof TestOptions)[];
  /** The options, with the start and the first mover where they name none. */
  withDefaults(level: L, options: Partial<TestOptions>): Promise<TestOptions>;
  run(level: L, options: TestOptions): Promise<TestResult>;
}

const MAZE: KindTest<Maze> = {
  options: ['direction', 'actor'],
  async withDefaults({ rules }, options) {
    const { rulesOfActor } = await import('../maze/actors.ts');
    return { ...options, at: options.at ?? rulesOfActor(rules, options.actor).start };
  },
  async run(level, { at, direction, actor }) {
    const { probeMaze } = await import('../maze/probe.ts');
    const { collides, probes, steps } = probeMaze(level, ...at, direction, actor);
    const going = Array.isArray(level.rules.probes) ? '' : `, going ${direction ?? 'right'},`;
    const verdict = collides ? 'collides: the sprite stops' : 'is free: the sprite moves';
    return { result: { collides, probes }, steps, conclusion: [`${at}${going} ${verdict}.`] };
  },
};

const PLAYFIELD: KindTest<Playfield> = {
  options: ['piece', 'rotation', 'mask'],
  async withDefaults({ rules }, options) {
    const { at = rules.spawn, mask, piece = rules.pieces[0].name } = options;
    return { ...options, at, piece: mask === undefined ? piece : undefined };
  },
  async run(level, options) {
    const { at, rotation = 0 } = options;
    const { maskOf, pieceNamed } = await import('../playfield/pieces.ts');
    const mask =
      options.piece === undefined ? options.mask : maskOf(level.rules, options.piece, rotation);
    if (mask === undefined) {
      throw new InputError('this is a playfield: add --piece T --rotation 0, or --mask 0x0072');
    }
    const { probePlayfield } = await import('../playfield/probe.ts');
    const { steps, ...result } = probePlayfield(level, ...at, mask);
    const piece = options.piece === undefined ? undefined : pieceNamed(level.rules, options.piece);
    const withPiece = ({ detail, ...step }: (typeof steps)[number]) => ({
      ...step,
      detail: { ...detail, pose: { ...detail.pose, piece, rotation } },
    });
    const verdict = `${at} ${result.collides ? 'collides' : 'is free'}.`;
    const conclusion = [...(await masksSideBySide(level, result)), '', verdict];
    return { result, steps: piece ? steps.map(withPiece) : steps, conclusion };
  },
};

const MASKS = ['fieldMask', 'pieceMask', 'overlap'] as const;

async function masksSideBySide(
  { rules }: Playfield,
  masks: Record<(typeof MASKS)[number], number>,
) {
  const { bitOf } = await import('../playfield/masks.ts');
  const four = [0, 1, 2, 3];
  const pictures = MASKS.map((name) => {
    const mark = (slot: number) => (masks[name] & bitOf(rules, slot) ? '#' : '.');
    const rows = four.map((row) => four.map((column) => mark(row * 4 + column)).join(' '));
    return [name, ...rows, hex(masks[name], 4)];
  });
  return pictures[0].map((_, line) =>
    pictures
      .map((rows) => rows[line].padEnd(13))
      .join('')
      .trim(),
  );
}

export const KIND_TESTS: Record<Kind, KindTest> = { maze: MAZE, playfield: PLAYFIELD };

export function refuseOtherKind(
  { kind }: Level,
  options: Partial<TestOptions>,
  file: string,
): void {
  for (const other of KINDS.filter((each) => each !== kind)) {
    const stray = KIND_TESTS[other].options.find((name) => options[name] !== undefined);
    if (stray)
      throw new InputError(`--${stray} is for a ${other}, and this is a ${kind}`, { file });
  }
}
