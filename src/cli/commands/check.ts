import type { Command } from 'commander';
import { checkLevel } from '../../check/check-level.ts';
import { describeTally, type Finding, tallyOf } from '../../debug/finding.ts';
import { summariseMoves } from '../../debug/moves.ts';
import { inFile, InputError, messageOf } from '../../level/errors.ts';
import { counted } from '../../level/numbers.ts';
import { ExitStatus } from '../exit-status.ts';
import { addInputOptions, type InputOptions, loadInput } from '../level-input.ts';
import { expandWildcards } from '../wildcards.ts';

interface CheckOptions extends InputOptions {
  json?: boolean;
  strict?: boolean;
}

interface Checked {
  file: string;
  reachable: number;
  cases: number;
  /** `at` is `file:line:column`, or as much of it as is known. */
  findings: (Finding & { at: string })[];
}

/** Every cell of a 512x512 maze. More would not fit a small heap. */
const LISTED_PICKUPS = 2 ** 18;

const EXAMPLES = `
The exit status is 0 if there is no error, 1 if there is one, and 2 if a level cannot be read.

Examples:
  tileprobe check maze.json
  tileprobe check levels/*.json --strict
  tileprobe check game.asm --label MazeModel --rules rules.json
  tileprobe check maze.bin --rules two-corners --json`;

async function checkFile(file: string, options: CheckOptions): Promise<Checked> {
  const input = await loadInput(file, options);
  const { reachable, cases, findings } = checkLevel(input.level, { listedPickups: LISTED_PICKUPS });
  const locate = (finding: Finding) => {
    const place =
      finding.case === undefined ? input.placeOfCell?.(finding) : input.placeOfCase?.(finding.case);
    const at = [place?.file ?? file, place?.line, place?.column].filter(Boolean).join(':');
    return { ...finding, at };
  };
  return { file, reachable, cases: cases.length, findings: findings.map(locate) };
}

function describe({ file, reachable, cases, findings }: Checked): string {
  const lines = findings.flatMap(({ at, severity, message, kind, fix, start, moves }, index) => [
    `${at}: ${severity}: ${message} [${kind}]`,
    ...(start && moves ? [`  replay: from ${start.x},${start.y}: ${summariseMoves(moves)}`] : []),
    // A run of findings with one cure gives it once.
    ...(fix === findings[index + 1]?.fix ? [] : [`  fix: ${fix}`]),
  ]);
  const tried = counted(reachable, 'position') + (cases ? ` and ${counted(cases, 'case')}` : '');
  return [...lines, `${file}: ${describeTally(tallyOf(findings))} in ${tried}`].join('\n');
}

async function check(paths: string[], options: CheckOptions): Promise<void> {
  const files = expandWildcards(paths);
  const results: (Checked | { file: string; error: string })[] = [];
  const fails = ({ severity }: Finding) => options.strict || severity === 'error';
  let status: number = ExitStatus.fine;
  for (const file of files) {
    try {
      const checked = await checkFile(file, options);
      if (checked.findings.some(fails)) status = Math.max(status, ExitStatus.faultsFound);
      if (options.json) results.push(checked);
      else process.stdout.write(`${describe(checked)}\n`);
    } catch (thrown) {
      if (files.length === 1 || !(thrown instanceof InputError)) throw inFile(file, thrown);
      const error = messageOf(inFile(file, thrown));
      process.stderr.write(`tileprobe: ${error}\n`);
      results.push({ file, error });
      status = ExitStatus.badInput;
    }
  }
  if (options.json) {
    process.stdout.write(`${JSON.stringify(files.length === 1 ? results[0] : results)}\n`);
  }
  process.exitCode = status;
}

export function register(program: Command): void {
  const command = program
    .command('check')
    .description('find every collision fault in levels, and run their saved cases')
    .argument('<in...>', 'levels in any format that can be read')
    .option('--json', 'print an object for one level, and a list of them for several')
    .option('--strict', 'let warnings fail the check too')
    .addHelpText('after', EXAMPLES)
    .action(check);
  addInputOptions(command);
}
