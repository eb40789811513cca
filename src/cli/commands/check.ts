import { availableParallelism } from 'node:os';
import { type Command, Option } from 'commander';
import { inFile, InputError, messageOf } from '../../base/errors.ts';
import { checkLevel } from '../../check/check-level.ts';
import type { Finding } from '../../debug/finding.ts';
import { DEFAULT_BUDGET } from '../../game/explore/budget.ts';
import { type CheckedLevel, checkJson, checkText } from '../check-output.ts';
import { ExitStatus } from '../exit-status.ts';
import { addPlayOptions, type GameOptions } from '../game-options.ts';
import { addInputOptions, inputsOf, type LoadedInput, type PendingLevel } from '../level-input.ts';
import { integerOption } from '../option-values.ts';
import { expandWildcards } from '../wildcards.ts';

interface CheckOptions extends GameOptions {
  game?: boolean;
  budget?: number;
  json?: boolean;
  strict?: boolean;
}

type FileInput = PendingLevel & { file: string };

/** Every cell of a 512x512 maze. More would not fit a small heap. */
const LISTED_PICKUPS = 2 ** 18;

const EXAMPLES = `
The exit status is 0 if there is no error, 1 if there is one, and 2 if a level cannot be read.

Examples:
  tileprobe check maze.json
  tileprobe check tileprobe.json
  tileprobe check tileprobe.json --game
  tileprobe check levels/*.json --strict
  tileprobe check game.asm --label MazeModel --rules rules.json
  tileprobe check maze.bin --rules two-corners --json`;

async function explore(input: LoadedInput, options: CheckOptions, inWorker: boolean) {
  const { exploreLevel } = await import('../explore-level.ts');
  return { ...(await exploreLevel(input, options, inWorker)), cases: [] };
}

async function checkInput(
  { file, load }: FileInput,
  options: CheckOptions,
  inWorker: boolean,
): Promise<CheckedLevel> {
  const input = await load();
  const { reachable, cases, findings, ...rest } = options.game
    ? await explore(input, options, inWorker)
    : checkLevel(input.level, { listedPickups: LISTED_PICKUPS });
  const extent = 'complete' in rest ? rest : {};
  const played = input.level.game?.cases ?? [];
  if (played.length > 0)
    findings.unshift(...(await (await import('../game-input.ts')).checkGameCases(input, options)));
  const placeOf = (finding: Finding) => {
    // A run of the real game fails at no one cell.
    if (finding.kind === 'failed-case' && finding.case === undefined) return file;
    const place =
      finding.place ??
      (finding.case === undefined
        ? input.placeOfCell?.(finding)
        : input.placeOfCase?.(finding.case));
    return [place?.file ?? file, place?.line, place?.column].filter(Boolean).join(':');
  };
  return { file, reachable, ...extent, cases: cases.length + played.length, findings, placeOf };
}

/** Each level of each file. A file that cannot be read counts as one that fails to load. */
async function* inputsIn(files: string[], options: CheckOptions) {
  for (const file of files) {
    const inputs = await inputsOf(file, options).catch((error: unknown): PendingLevel[] => [
      { load: () => Promise.reject(error) },
    ]);
    for (const input of inputs) yield { ...input, file, isAlone: inputs.length === 1 };
  }
}

/** Each level with its check, in order. Games are explored side by side, one on each core. */
async function* checksOf(files: string[], options: CheckOptions) {
  const atOnce = options.game ? availableParallelism() : 1;
  const begun: (FileInput & { checking: Promise<CheckedLevel> })[] = [];
  for await (const input of inputsIn(files, options)) {
    const inWorker = atOnce > 1 && (files.length > 1 || !input.isAlone);
    const checking = checkInput(input, options, inWorker);
    // A failure is handled in its turn.
    checking.catch(() => {});
    if (begun.push({ ...input, checking }) === atOnce) yield begun.shift()!;
  }
  yield* begun;
}

async function check(paths: string[], options: CheckOptions): Promise<void> {
  const files = await expandWildcards(paths);
  const results: object[] = [];
  const fails = ({ severity }: Finding) => options.strict || severity === 'error';
  let status: number = ExitStatus.fine;
  let isList = files.length > 1;
  for await (const { file, name: level, checking } of checksOf(files, options)) {
    isList ||= level !== undefined && options.level === undefined;
    try {
      const checked = await checking;
      if (checked.findings.some(fails)) status = Math.max(status, ExitStatus.faultsFound);
      const title = level === undefined ? file : `${file}: ${level}`;
      if (options.json) results.push({ ...checkJson(checked), level });
      else process.stdout.write(`${checkText({ ...checked, file: title })}\n`);
    } catch (thrown) {
      if (!isList || !(thrown instanceof InputError)) throw inFile(file, thrown);
      const error = messageOf(inFile(file, thrown));
      process.stderr.write(`tileprobe: ${level === undefined ? '' : `${level}: `}${error}\n`);
      results.push({ file, level, error });
      status = ExitStatus.badInput;
    }
  }
  if (options.json) process.stdout.write(`${JSON.stringify(isList ? results : results[0])}\n`);
  process.exitCode = status;
}

export function register(program: Command): void {
  const command = program
    .command('check')
    .description('find every collision fault in levels, and run their saved cases')
    .argument('<in...>', 'projects, or levels in any format that can be read')
    .option('--game', "explore each level's real game, in place of its rules")
    .addOption(
      new Option('--budget <seconds>', `the longest search of a game (default: ${DEFAULT_BUDGET})`)
        .argParser(integerOption(1, 86_400))
        .implies({ game: true }),
    )
    .option('--json', 'print an object for one level, and a list for several or a project')
    .option('--strict', 'let warnings fail the check too')
    .addHelpText('after', EXAMPLES)
    .action(check);
  addPlayOptions(addInputOptions(command));
}
