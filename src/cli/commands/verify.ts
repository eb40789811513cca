import { type Command, Option } from 'commander';
import type { VerifyTarget } from '../../host/verify/run-verify.ts';
import { requireKind } from '../../level/kinds.ts';
import { DIRECTIONS } from '../../level/maze-rules.ts';
import { DEFAULT_NAMES, isC, NameError, type RoutineNames } from '../../verify/names.ts';
import { hasFaults, type VerifyReport } from '../../verify/report.ts';
import type { BuildFlags } from '../build-options.ts';
import { ExitStatus } from '../exit-status.ts';
import { printNotes } from '../front.ts';
import {
  addInputOptions,
  BUILD_FLAGS,
  type InputOptions,
  type LoadedInput,
  loadInput,
} from '../level-input.ts';
import { integerOption, repeatedOption } from '../option-values.ts';
import { keysOf } from '../unused-options.ts';

interface VerifyOptions extends InputOptions, BuildFlags, RoutineNames {
  program?: string;
  map?: string;
  run?: string;
  timeout?: number;
  saveRules?: string;
  json?: boolean;
}

const X86_ONLY = ['map', 'position', 'runTo', 'startKeys'];

const EXAMPLES = `
A project that adopt made needs no options: each key is tried in the game itself.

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
    new Option('--init <name>', 'a routine to call first; may be repeated').argParser(
      repeatedOption,
    ),
    new Option('--run-to <label>', 'play from the entry point to this label first'),
    new Option('--start-keys <keys>', 'typed on the way there, each when the game asks for a key'),
    new Option('--set <name=value>', 'set before each call; may be repeated').argParser(
      repeatedOption,
    ),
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
function refuseUnused(options: VerifyOptions, command: Command, keys: string[], reason: string) {
  const given = command.options.find((option) =>
    keys.some((key) => key === option.attributeName() && key in options),
  );
  if (given) command.error(`error: ${given.long} ${reason}`);
}

function targetOf(options: VerifyOptions, command: Command): VerifyTarget {
  const { run, program, timeout } = options;
  if (run?.trim()) return { command: run, timeout };
  if (!program) {
    command.error(
      'error: give --program GAME.asm, --program GAME.c or --run COMMAND, or a project that adopt made',
    );
  }
  if (isC(program)) {
    refuseUnused(options, command, X86_ONLY, 'is not for C source');
    return { ...options, program };
  }
  refuseUnused(options, command, [...keysOf(cOptions()), 'timeout'], 'is not for an x86 program');
  if (options.startKeys && !options.runTo) command.error('error: --start-keys needs --run-to');
  if (options.invert && !options.result) command.error('error: --invert needs --result');
  return { ...options, program };
}

async function playGame(input: LoadedInput, options: VerifyOptions): Promise<VerifyReport> {
  const maze = requireKind(input.level, 'maze', 'verifying a whole game');
  const { gameOfLevel } = await import('../game-input.ts');
  const { game } = await gameOfLevel(input, options, options.program);
  return (await import('../../host/verify/verify-game.ts')).verifyGame(maze, game);
}

async function reportOn(input: LoadedInput, options: VerifyOptions, command: Command) {
  const { level, file } = input;
  const isAdopted = level.game?.position !== undefined;
  const naming = keysOf([...programOptions(), ...cOptions()]).filter(
    (key) => key !== 'program' && key !== 'startKeys',
  );
  if (isAdopted && !options.program && !options.run) {
    refuseUnused(options, command, [...naming, 'timeout'], 'needs --program');
    return playGame(input, options);
  }
  const target = targetOf(options, command);
  const { runVerify } = await import('../../host/verify/run-verify.ts');
  // A harness runs in a process group of its own, and is ended on the way out.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'])
    process.once(signal, () => process.exit(130));
  try {
    return await runVerify(level, { ...target, build: file.build });
  } catch (error) {
    // Few games have the usual names, and an adopted one needs none.
    const namesNothing = isAdopted && !naming.some((key) => key in options);
    if (!(error instanceof NameError) || !namesNothing) throw error;
    printNotes(options.program!, ['no routine is named, so the game itself is played']);
    return playGame(input, options);
  }
}

async function verify(path: string, options: VerifyOptions, command: Command): Promise<void> {
  const input = await loadInput(
    path,
    options.run ? options : { ...options, alsoUses: BUILD_FLAGS },
  );
  const { adviceOnRules, reportText, saveRules } = await import('../verify-output.ts');
  const report = await reportOn(input, options, command);
  const json = JSON.stringify({ ...report, marks: undefined });
  // The report comes first, so that it is printed even if its rules cannot be saved.
  process.stdout.write(`${options.json ? json : reportText(report)}\n`);
  if (options.saveRules) await saveRules(options.saveRules, input.level, report);
  if (report.observedRules && !options.json) {
    process.stdout.write(`\n${adviceOnRules(options.saveRules)}\n`);
  }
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
    .argument('<in>', 'a project, or a level in any format that can be read')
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
