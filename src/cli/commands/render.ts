import { type Command, InvalidArgumentError, Option } from 'commander';
import { InputError } from '../../base/errors.ts';
import type { Rect } from '../../base/geometry.ts';
import { MAX_SIDE } from '../../base/limits.ts';
import type { Step } from '../../debug/step.ts';
import { checkPngName } from '../../formats/art/art-file.ts';
import { isRendered, writePng } from '../../formats/art/write-png.ts';
import { type View, VIEWS } from '../../graphics/sheet-for.ts';
import { isNetworkPath, pathBeside, realPath } from '../../host/paths.ts';
import { artPaths } from '../../level/art.ts';
import { boundsOf } from '../../level/grid.ts';
import { requireKind } from '../../level/kinds.ts';
import type { Level } from '../../level/level.ts';
import { type LevelPicture, MAX_SCALE, rasterOf, scaleForOverlays } from '../../overlays/render.ts';
import {
  addTestOptions,
  KIND_TESTS,
  refuseOtherKind,
  type TestOptions,
} from '../collision-test.ts';
import { addInputOptions, type InputOptions, loadLevel } from '../level-input.ts';
import { saveOutputs } from '../level-output.ts';
import { nativeDeflate } from '../native-deflate.ts';
import { integerOption, pairOption } from '../option-values.ts';

interface Options extends InputOptions, Partial<TestOptions> {
  scale?: number;
  view: View;
  area?: Rect;
  grid?: boolean;
  offsets?: boolean;
  probes?: boolean;
  findings?: boolean;
  reachable?: boolean;
  objects: boolean;
  force?: boolean;
}

const TEST_OPTIONS = ['probes', 'at', 'direction', 'actor', 'piece', 'rotation', 'mask'] as const;

const EXAMPLES = `
Examples:
  tileprobe render maze.json maze.png --scale 2
  tileprobe render maze.json corner.png --at 69,36 --grid --offsets --area 6,2,8,6 --scale 8
  tileprobe render well.json masks.png --at 5,18 --piece T
  tileprobe render maze.json faults.png --findings`;

function areaOption(text: string): Rect {
  const parts = text.split(',').map(integerOption(-MAX_SIDE, MAX_SIDE));
  const [x, y, width, height] = parts;
  if (parts.length === 4 && width > 0 && height > 0) return { x, y, width, height };
  throw new InvalidArgumentError('Expected a column, a row, a width and a height, as in 6,2,8,6.');
}

/** The end of one collision test, which is at the start unless the options say where. */
async function testStep(level: Level, options: Options): Promise<Step> {
  const { run, withDefaults } = KIND_TESTS[level.kind];
  return (await run(level, await withDefaults(level, options))).steps.at(-1)!;
}

async function reachableIn(level: Level) {
  const maze = requireKind(level, 'maze', '--reachable');
  return (await import('../../maze/check/search.ts')).reachableCells(maze);
}

async function pictureFor(level: Level, options: Options): Promise<LevelPicture> {
  const { view, scale, area = boundsOf(level.grid), grid, offsets, findings, reachable } = options;
  const tests = TEST_OPTIONS.some((name) => options[name] !== undefined);
  const needsRoom = tests || grid || offsets || findings || reachable;
  if (!needsRoom && !(options.objects && level.objects?.length)) {
    return { level, view, area, scale: scale ?? 1, overlays: [] };
  }
  const { pictureOf } = await import('../../overlays/render-request.ts');
  return pictureOf(level, {
    ...options,
    scale: scale ?? (needsRoom ? scaleForOverlays(level, area) : 1),
    step: tests ? await testStep(level, options) : undefined,
    reachable: reachable ? await reachableIn(level) : undefined,
    findings: findings
      ? (await import('../../check/check-level.ts')).checkLevel(level).findings
      : undefined,
  });
}

async function render(input: string, output: string, options: Options): Promise<void> {
  checkPngName(output);
  const level = await loadLevel(input, { ...options, art: true });
  refuseOtherKind(level, options, input);
  if (isArtOf(level, input, output)) {
    throw new InputError("is this level's art: give the picture another name", { file: output });
  }
  const raster = rasterOf(await pictureFor(level, options));
  const bytes = await writePng(raster, nativeDeflate(raster.width * raster.height), {
    rendered: true,
  });
  await saveOutputs([{ path: output, bytes, mayReplace: isRendered }], options);
}

function isArtOf({ art }: Level, levelPath: string, path: string): boolean {
  const named = artPaths(art).filter((each) => !isNetworkPath(each));
  return named.some((each) => realPath(pathBeside(levelPath, each)) === realPath(path));
}

export function register(program: Command): void {
  const command = program
    .command('render')
    .description('draw a level as a PNG, with overlays on request')
    .argument('<in>', 'a level in any format that can be read')
    .argument('<out.png>')
    .option(
      '--scale <n>',
      'pixels for each level pixel (default: 1, or up to 4 with overlays)',
      integerOption(1, MAX_SCALE),
    )
    .addOption(new Option('--view <view>', 'how cells are shown').choices(VIEWS).default('art'))
    .option('--area <column,row,w,h>', 'only these cells', areaOption)
    .option('--force', 'replace a picture that render did not write')
    .optionsGroup('Overlays:')
    .option('--grid', 'lines between the cells')
    .option('--offsets', "each cell's index in the table")
    .option('--masks, --probes', 'the collision test at the start')
    .option('--at <x,y>', 'the collision test at this position', pairOption())
    .option('--findings', 'what check finds')
    .option('--reachable', 'the cells of a maze that the player can reach')
    .option('--no-objects', 'leave out the linked coins and other objects')
    .addHelpText('after', EXAMPLES)
    .action(render);
  addInputOptions(addTestOptions(command));
}
