import { dirname, extname, join, relative, resolve } from 'node:path';
import type { Command } from 'commander';
import { inFile, InputError } from '../../base/errors.ts';
import { counted } from '../../base/words.ts';
import type { ReadOptions } from '../../formats/format.ts';
import type { Adoption, Given } from '../../game/adopt/adoption.ts';
import { parseControls, parsePosition } from '../../game/adopt/given.ts';
import { isInside, realPath } from '../../host/paths.ts';
import { storageIn } from '../../level/storage.ts';
import { PROJECT_NAME } from '../../project/is-project.ts';
import { buildOf } from '../build-options.ts';
import { frontFor, printNotes } from '../front.ts';
import { addGameOptions } from '../game-input.ts';
import type { GameOptions } from '../game-options.ts';
import { allowOption } from '../level-input.ts';
import { saveOutputs } from '../level-output.ts';
import { storageOptions } from '../storage-options.ts';

interface AdoptOptions extends GameOptions {
  out?: string;
  force?: boolean;
  json?: boolean;
  position?: string;
  controls?: string;
}

const MOST_LISTED = 10;

const ADVICE: Record<string, string> = {
  loop: 'Give --loop LABEL.',
  startKeys: 'If it has a title, give --start-keys.',
  position: 'Give --position, and --controls unless they are the arrows.',
  label: 'Give --label if there is one.',
  true: 'Set it in the project.',
};

const EXAMPLES = `
It needs no options for most games. The others give what it could not find.

Examples:
  tileprobe adopt main.asm
  tileprobe adopt game.nes --out tools/game.json
  tileprobe adopt main.asm --start-keys "Space 1" --position heroX,heroY --controls A,D,W,S`;

function givenIn(options: AdoptOptions): Given {
  const { loop, startKeys, position, controls, label, width, height } = options;
  const storage: ReadOptions = {
    ...storageIn(options),
    ...(width && { width }),
    ...(height && { height }),
  };
  return {
    loop,
    startKeys,
    position: position === undefined ? undefined : parsePosition(position),
    controls: controls === undefined ? undefined : parseControls(controls),
    label,
    storage,
  };
}

function reportOf({ facts, test }: Adoption, verdict: string): string[] {
  const width = Math.max(...facts.map(({ topic }) => topic.length));
  const places = test?.disagreements ?? [];
  return [
    ...facts.map(({ topic, text, missing }) => {
      const told = missing ? `not found: ${text}. ${ADVICE[String(missing)]}` : text;
      return `${topic.padEnd(width)}  ${told}`;
    }),
    '',
    verdict,
    ...places.slice(0, MOST_LISTED).map(({ column, row, count, message }) => {
      const more = count > 1 ? `, and ${count - 1} more nearby` : '';
      return `  column ${column}, row ${row}: ${message}${more}.`;
    }),
    ...(places.length > MOST_LISTED
      ? [`  and in ${counted(places.length - MOST_LISTED, 'more place')}`]
      : []),
  ];
}

/** A project may read only its own folder unasked, and the next command would be refused. */
function allowNote(project: string, inputs: string[]): string[] {
  const [home, ...folders] = [project, ...inputs].map((path) => dirname(realPath(path)));
  const outside = folders.filter((folder) => !isInside(home, folder));
  if (outside.length === 0) return [];
  let [common] = outside;
  const holdsAll = () => outside.every((folder) => isInside(common, folder));
  while (!holdsAll() && common !== dirname(common)) common = dirname(common);
  const flag = `--allow "${relative('', common) || '.'}"`;
  return [`the game has files outside this folder, so give other commands ${flag}`];
}

async function run(path: string, options: AdoptOptions): Promise<void> {
  const { buildRoot, rootOf } = await import('../../host/game-source.ts');
  const { readIfPresent } = await import('../../host/read-input.ts');
  const out = options.out ?? join(dirname(path), PROJECT_NAME);
  if (extname(out).toLowerCase() !== '.json') {
    throw new InputError('a project is a .json file', { file: out });
  }
  if (extname(path).toLowerCase() === '.json') {
    throw new InputError("give the game's root source or its binary", { file: path });
  }
  if (!options.force && readIfPresent(out)?.length) {
    throw new InputError(
      'it exists, so it is not replaced; --force replaces it, and --out names another',
      { file: out },
    );
  }
  if (options.build === true) throw new InputError('--build needs a command');
  const given = givenIn(options);
  const { root = path, ...flags } = buildOf(options);
  const request = { ...flags, root, command: options.build };
  const built = await buildRoot(await rootOf(request), request);

  const { adopt } = await import('../../game/adopt/adopt.ts');
  let adoption: Adoption;
  try {
    adoption = adopt(built, given, () => {});
  } catch (error) {
    throw inFile(path, error);
  }
  const { adoptedProject } = await import('../../project/adopted.ts');
  const { verdictOf } = await import('../../game/adopt/report.ts');
  // The user has named the game, and its build has read these already.
  const { files } = frontFor(out, { allow: [...(options.allow ?? []), ...built.inputs] });
  const source = { built, flags, command: options.build };
  const { outputs, notes } = await adoptedProject(files, resolve(out), source, adoption);
  await saveOutputs(outputs, options);
  const { facts, test, level } = adoption;
  const written = outputs.map((output) => output.path);
  const lines = options.json
    ? [JSON.stringify({ written, facts, game: level.game, rules: level.rules, test })]
    : [...reportOf(adoption, verdictOf(test)), '', `${out}: written, with its pictures`];
  process.stdout.write(`${lines.join('\n')}\n`);
  printNotes(out, [...notes, ...allowNote(out, built.inputs)]);
}

export function register(program: Command): void {
  const command = program
    .command('adopt')
    .description('make a project by watching a game play: its table, its art and its rules')
    .argument('<game>', 'its root source or its binary')
    .option('--out <file>', `where to write it (default: ${PROJECT_NAME} beside the game)`)
    .option('--force', 'replace a project that is there, and its pictures')
    .option('--position <names>', "the player's: heroX,heroY, or pos/320 for y * 320 + x")
    .option('--controls <keys>', 'for left, right, up and down, as in A,D,W,S')
    .option('--label <label>', "the level's table")
    .option('--json', 'print one JSON object')
    .addOption(allowOption())
    .addHelpText('after', EXAMPLES)
    .action(run);
  addGameOptions(command);
  for (const option of storageOptions()) {
    if (option.long !== '--row-pointers') command.addOption(option.helpGroup('Table options:'));
  }
}
