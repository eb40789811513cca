import { basename, dirname, extname, join, relative } from 'node:path';
import { type Command, Option } from 'commander';
import { inFile, InputError } from '../../base/errors.ts';
import { MAX_SIDE } from '../../base/limits.ts';
import { counted } from '../../base/words.ts';
import { checkPngName } from '../../formats/art/art-file.ts';
import { writeLevel } from '../../formats/formats.ts';
import { realPath, withSlashes } from '../../host/paths.ts';
import { readIfPresent, readInput } from '../../host/read-input.ts';
import { MAX_ZOOM } from '../../level/art.ts';
import { type Kind, KINDS } from '../../level/level.ts';
import { MAZE_LIMITS } from '../../level/maze-rules.ts';
import { printNotes } from '../front.ts';
import { saveOutputs } from '../level-output.ts';
import { integerOption, pairOption } from '../option-values.ts';

interface Options {
  tiles?: string;
  tileSize?: [number, number];
  zoom?: number;
  origin?: [number, number];
  width?: number;
  height?: number;
  kind?: Kind;
  force?: boolean;
}

const EXAMPLES = `
Examples:
  tileprobe slice screenshot.png maze.json
  tileprobe slice mock-up.png maze.inc --tiles tiles.png
  tileprobe slice dosbox.png maze.json --tile-size 6,6 --origin 76,0 --width 28 --height 31`;

async function cut(input: string, { tileSize = [8, 8], origin, ...rest }: Options) {
  const { bytes } = await readInput(input);
  const { readPng } = await import('../../formats/art/read-png.ts');
  const { slicePicture } = await import('../../formats/art/slice.ts');
  try {
    const corner = origin && { x: origin[0], y: origin[1] };
    return slicePicture(readPng(bytes), { ...rest, tileSize, origin: corner });
  } catch (error) {
    throw inFile(input, error);
  }
}

async function slice(input: string, output: string, options: Options): Promise<void> {
  const { force, tiles = join(dirname(output), `${basename(output, extname(output))}-tiles.png`) } =
    options;
  checkPngName(tiles);
  if (realPath(tiles) === realPath(input))
    throw new InputError('the tile sheet would replace the picture', { file: tiles });

  const sliced = await cut(input, options);
  const { linkSheet, sheetToPng } = await import('../../formats/art/slice.ts');
  const level = linkSheet(sliced, withSlashes(relative(dirname(output), tiles)));
  const replaced = readIfPresent(output) && (await readInput(output));
  const { bytes, notes } = await writeLevel(level, { name: output, force }, replaced);
  // The sheet goes first, so that no level is left naming a file that is not there.
  const sheet = { path: tiles, bytes: sheetToPng(sliced.tiles) };
  await saveOutputs([sheet, { path: output, bytes }], { force });

  printNotes(input, sliced.notes);
  printNotes(output, notes);
  const { grid, loadedArt } = level;
  const { zoom, origin } = sliced;
  console.log(
    `${output}: ${grid.width}x${grid.height} cells from ${origin.x},${origin.y} at zoom ${zoom}`,
  );
  console.log(`${tiles}: ${counted(loadedArt!.tiles!.bytes.length, 'tile')}`);
}

export function register(program: Command): void {
  const side = integerOption(1, MAX_SIDE);
  program
    .command('slice')
    .description('cut a screenshot or a mock-up into a tile sheet and a table')
    .argument('<picture>', 'a PNG')
    .argument('<out>', 'the level or table, in any format that can be written')
    .option('--tiles <file.png>', 'where the tile sheet goes (default: OUT-tiles.png)')
    .option(
      '--tile-size <w,h>',
      "in the game's pixels (default: 8,8)",
      pairOption(1, MAZE_LIMITS.tile),
    )
    .option(
      '--zoom <n>',
      'how much the picture is enlarged (default: worked out)',
      integerOption(1, MAX_ZOOM),
    )
    .option(
      '--origin <x,y>',
      "the first tile, in the game's pixels (default: worked out)",
      pairOption(0, MAZE_LIMITS.origin),
    )
    .option('--width <n>', 'in cells (default: all that fit)', side)
    .option('--height <n>', 'in cells (default: all that fit)', side)
    .addOption(new Option('--kind <kind>', 'by default, 10x20 is a playfield').choices(KINDS))
    .option('--force', 'replace a tile sheet or a level that holds other work')
    .addHelpText('after', EXAMPLES)
    .action(slice);
}
