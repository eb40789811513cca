import { type Command, Option } from 'commander';
import type { VerifyTarget } from '../../host/verify/run-verify.ts';
import { DIRECTIONS } from '../../level/maze-rules.ts';
import { DEFAULT_NAMES, isC, type RoutineNames } from '../../verify/names.ts';
import { hasFaults } from '../../verify/report.ts';
import type { BuildOptions } from '../build-options.ts';
import { ExitStatus } from '../exit-status.ts';
import {
  addInputOptions,
  BUILD_FLAGS,
  type InputOptions,
  type LoadedInput,
  loadInput,
} from '../level-input.ts';
import { integerOption } from '../option-values.ts';

interface VerifyOptions extends InputOptions, BuildOptions, RoutineNames {
  program?: string;
  map?: string;
  run?: string;
  timeout?: number;
  saveRules?: string;
  json?: boolean;
}

const EXAMPLES = `
Names match in any case. A name may be a sum, as in strcPacMan+velocityX, and that of a variable
may be a register. The exit status is 1 if the routine and the rules disagree anywhere, or if
a routine in C reads outside an array.

Examples:
  tileprobe verify tileprobe.json
  tileprobe verify maze.json --program game.asm
  tileprobe verify maze.bin --program GAME.COM --map GAME.MAP --velocity pacMan+velocityX
  tileprobe verify maze.json --program game.asm --routine hitsWall --x bx --y ax --result carry
  tileprobe verify maze.json --program game.asm --save-rules observed.json
  tileprobe verify well.json --program tetris.c
  tileprobe verify well.json --program game.c --routine fits --x piece.col --invert
  tileprobe verify well.json --run ./harness --json`;

function programOptions(): Option[] {
  const collect = (text: string, earlier: string[] = []) => [...earlier, text];
  const usually = (key: keyof typeof DEFAULT_NAMES) => `(default: ${DEFAULT_NAMES[key]})`;
  return [
    new Option('--program <file>', 'C source, NASM source, or the flat program made from that'),
    new Option('--map <file>', "NASM's map of the program (default: the .map beside it)"),
    new Option('--routine <name>', `the routine to call ${usually('routine')}`),
    new Option('--x <name>', `where it takes x from ${usually('x')}`),
    new Option('--y <name>', `where it takes y from ${usually('y')}`),
    new Option('--position <name>', 'where it takes y * 320 + x from, in place of those').conflicts(
      ['x', 'y'],
    ),
    new Option('--table <name>', `the table that it reads ${usually('table')}`),
    new Option('--velocity <name>', `a word zeroed on a collision, or two ${usually('velocity')}`),
    new Option('--result <name>', 'a byte, word, register, "carry" or "zero" set on a collision'),
    new Option('--invert', 'the result is set when the way is free'),
    new Option('--init <name>', 'a routine to call first; may be repeated').argParser(collect),
    new Option('--run-to <label>', 'play from the entry point to this label first'),
    new Option('--start-keys <keys>', 'typed on the way there, each when the game asks for a key'),
    new Option('--set <name=value>', 'set before each call; may be repeated').argParser(collect),
    new Option('--heading <name=l,r,u,d>', 'a variable that holds the direction, and its values'),
    new Option('--direction <way>', 'test this direction alone').choices(DIRECTIONS),
  ];
}

function cOptions(): Option[] {
  return [
    new Option('--piece <name>', "where it takes the piece's place in the set from"),
    new Option('--rotation <name>', 'where it takes the rotation from'),
    new Option('--mask <name>', "where it takes the piece's mask from: 16 bits, or a 4x4 array"),
    new Option(
      '--field-mask <name>',
      'the variable to compare with fieldMask (default: fieldMask)',
    ),
  ];
}

/** No option is passed over in silence. */
function refuseUnused(
  options: VerifyOptions,
  command: Command,
  keys: (keyof VerifyOptions)[],
  reason: string,
): void {
  const given = command.options.find((option) =>
    keys.some((key) => key === option.attributeName() && options[key] !== undefined),
  );
  if (given) command.error(`error: ${given.long} ${reason}`);
}

function targetOf(options: VerifyOptions, command: Command): VerifyTarget {
  const { run, program, timeout } = options;
  if (run?.trim()) return { command: run, timeout };
  if (!program) command.error('error: give --program GAME.asm, --program GAME.c or --run COMMAND');
  if (isC(program)) {
    refuseUnused(
      options,
      command,
      ['map', 'position', 'runTo', 'startKeys'],
      'is not for C source',
    );
    return { ...options, program };
  }
  refuseUnused(
    options,
    command,
    ['piece', 'rotation', 'mask', 'fieldMask', 'timeout'],
    'is not for an x86 program',
  );
  if (options.startKeys && !options.runTo) command.error('error: --start-keys needs --run-to');
  if (options.invert && !options.result) command.error('error: --invert needs --result');
  return { ...options, program };
}

async function reportOn(input: LoadedInput, options: VerifyOptions, command: Command) {
  const { level, file } = input;
  if (!options.program && !options.run && level.kind === 'maze' && level.game?.position) {
    const keys = [...programOptions(), ...cOptions()].map((option) => option.attributeName());
    const unused = keys.filter((key) => key !== 'startKeys') as (keyof VerifyOptions)[];
    refuseUnused(options, command, unused, 'needs --program');
    const { game } = await (await import('../game-input.ts')).gameOfLevel(input, options);
    return (await import('../../host/verify/verify-game.ts')).verifyGame(level, game);
  }
  const target = targetOf(options, command);
  const { runVerify } = await import('../../host/verify/run-verify.ts');
  // A harness runs in a process group of its own, and is ended on the way out.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'])
    process.once(signal, () => process.exit(130));
  return runVerify(level, { ...target, build: file.build });
}

async function verify(path: string, options: VerifyOptions, command: Command): Promise<void> {
  const input = await loadInput(
    path,
    options.run ? options : { ...options, alsoUses: BUILD_FLAGS },
  );
  const { level } = input;
  const { reportText, saveRules } = await import('../verify-output.ts');
  const report = await reportOn(input, options, command);
  // The report is printed whether or not its rules can be saved.
  const saving = options.saveRules && saveRules(options.saveRules, level, report);
  const saved = await Promise.resolve(saving).then(
    () => options.saveRules,
    () => undefined,
  );
  const json = JSON.stringify({ ...report, marks: undefined });
  process.stdout.write(`${options.json ? json : reportText(report, saved)}\n`);
  await saving;
  if (hasFaults(report)) process.exitCode = ExitStatus.faultsFound;
}

export function register(program: Command): void {
  const command = program
    .command('verify')
    .summary("compare your own collision routine with a level's rules")
    .description(
      "Calls your own collision routine at every position, compares its answers with the level's rules, and explains the difference.",
    )
    .usage('IN --program FILE | IN --run COMMAND | ADOPTED-PROJECT  [options]')
    .argument('<in>', 'a level, in any format that can be read')
    .option('--save-rules <file>', "write a maze routine's observed rules, for use with --rules")
    .option('--json', 'print the result as JSON')
    .addHelpText('after', EXAMPLES)
    .action(verify);
  for (const option of programOptions()) {
    command.addOption(option.conflicts('run').helpGroup('A program in C or 16-bit x86:'));
  }
  for (const option of cOptions()) {
    command.addOption(option.conflicts('run').helpGroup('A playfield routine in C:'));
  }
  command
    .optionsGroup('A harness, in any language:')
    .option('--run <command>', 'a command that answers questions on its standard input')
    .option(
      '--timeout <seconds>',
      'how long it may be silent (default: 10, and 3 for C)',
      integerOption(1, 3600),
    );
  addInputOptions(command);
}
