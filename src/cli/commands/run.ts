import type { Command } from 'commander';
import { inFile, InputError } from '../../base/errors.ts';
import { hex } from '../../base/numbers.ts';
import { counted } from '../../base/words.ts';
import type { Game } from '../../game/game.ts';
import { peek, type Played, playKeys, whyStopped } from '../../game/play.ts';
import type { Screen } from '../../machines/machine.ts';
import { ExitStatus } from '../exit-status.ts';
import { printNotes } from '../front.ts';
import { addGameOptions, loadGame } from '../game-input.ts';
import type { GameOptions } from '../game-options.ts';
import { allowOption, levelOption } from '../level-input.ts';
import { repeatedOption } from '../option-values.ts';

interface RunOptions extends GameOptions {
  keys?: string;
  peek?: string[];
  screen?: string;
  force?: boolean;
  json?: boolean;
}

const EXAMPLES = `
A frame is one pass of the game's loop. In --keys, "." is no key, Left*20 is Left for 20 frames,
and Left+A is both at once. The exit status is 1 if the game crashes or hangs.

Examples:
  tileprobe run game.asm --keys "Left*20 . Up" --peek heroX --peek lives:1
  tileprobe run game.asm --loop gameLoop --start-keys Enter --keys ".*100" --screen frame100.png
  tileprobe run tileprobe.json --keys "Right*9 Down*2" --json`;

async function saveScreen(path: string, screen: Screen, options: RunOptions): Promise<void> {
  const { width, height, pixels, palette } = screen;
  const { isRendered, writePng } = await import('../../formats/art/write-png.ts');
  const { nativeDeflate } = await import('../native-deflate.ts');
  const { saveOutputs } = await import('../level-output.ts');
  const lines = Array.from({ length: height }, (_, y) =>
    pixels.subarray(y * width, (y + 1) * width),
  );
  const raster = { width, height, pixelBits: 8, palette: [...palette], lines };
  const bytes = await writePng(raster, nativeDeflate(pixels.length), { rendered: true });
  await saveOutputs([{ path, bytes, mayReplace: isRendered }], options);
}

function adviceOnTitle({ titleKeys }: Game): string {
  return `To get past a title, add --start-keys "${titleKeys.join(' ') || 'Enter'}"`;
}

/** What the user should know of frames that were no passes of the loop. */
function notesOn(game: Game, { stalls, frames, looped }: Played): string[] {
  const waits = `waits for a key at ${game.describe(stalls.at)}`;
  if (game.loop === undefined) return ['no main loop was found, so a frame is 1/20 s. Give --loop'];
  if (!looped && frames > 0 && !game.machine.ending) {
    throw new InputError(`the game never came to its loop: it ${waits}. ${adviceOnTitle(game)}`);
  }
  if (stalls.count === 0) return [];
  return [
    `in ${counted(stalls.count, 'frame')} the game did not come to its loop, since it ${waits}`,
  ];
}

async function run(path: string, options: RunOptions): Promise<void> {
  if (options.screen) (await import('../../formats/art/art-file.ts')).checkPngName(options.screen);
  const { game, level } = await loadGame(path, options);
  const { machine } = game;
  const variables = options.peek ?? [];
  try {
    // A mistyped name should not cost a whole run.
    peek(game, variables);
    const played = playKeys(game, options.keys ?? '', level);
    const stopped = whyStopped(game, played);
    if (machine.ending?.kind === 'unsupported' || (played.hung && !played.looped)) {
      throw new InputError(
        `${stopped!.replace(/^T/, 't')}${played.hung ? `. ${adviceOnTitle(game)}` : ''}`,
      );
    }
    printNotes(path, [...played.notes, ...notesOn(game, played)]);
    if (options.screen) await saveScreen(options.screen, machine.screen(), options);
    const values = peek(game, variables);
    const result = {
      frames: played.frames,
      peek: Object.fromEntries(values.map(({ name, value }) => [name, value])),
      loop: game.loopName,
      stopped,
    };
    const lines = [
      ...(stopped ? [`${stopped}.`] : []),
      counted(played.frames, 'frame') + (result.loop ? ` of the loop at ${result.loop}` : ''),
      ...values.map(({ name, value, size }) => `${name} = ${value} (${hex(value, 2 * size)})`),
    ];
    process.stdout.write(`${options.json ? JSON.stringify(result) : lines.join('\n')}\n`);
    if (played.hung || machine.ending?.kind === 'fault') process.exitCode = ExitStatus.faultsFound;
  } catch (error) {
    throw inFile(path, error);
  }
}

export function register(program: Command): void {
  const command = program
    .command('run')
    .description('play the real game without a window, and report its variables and its screen')
    .argument('<game>', 'its source, its binary, a project or a linked level')
    .option('--keys <keys>', 'one key a frame, as in "Left*20 . Up"')
    .option(
      '--peek <name[:bytes]>',
      'a variable to report after the last frame: a word, unless :1 or :4',
      repeatedOption,
    )
    .option('--screen <out.png>', 'save the screen after the last frame')
    .option('--force', 'let --screen replace a picture that run or render did not write')
    .option('--json', 'print one JSON object')
    .addOption(levelOption())
    .addOption(allowOption())
    .addHelpText('after', EXAMPLES)
    .action(run);
  addGameOptions(command);
}
