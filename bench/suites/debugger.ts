import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { engineFor } from '../../src/check/check-level.ts';
import { generateMaze } from '../../src/draw/generate.ts';
import { serializeLevel } from '../../src/formats/level-json/index.ts';
import { createGrid } from '../../src/level/grid.ts';
import { createMaze, createPlayfield, type Level } from '../../src/level/level.ts';
import { CLI } from '../../test/support/cli.ts';
import { Debugger } from '../../test/support/debugger.ts';
import { FRAME_MS, inWindow, timeGesture, traceOf } from '../gestures.ts';
import { type Figure, ms, type Suite, timeProcess, within } from '../suite.ts';

const HOUR_OF_FRAMES = 60 * 60 * 60;
const seed = Date.now() % 100_000;
const generator = xoroshiro128plus(seed);

/** A player who picks a new direction at every tile. */
function wandering(frames: number): string {
  const stretch = () => 'LRUD'[uniformInt(generator, 0, 3)].repeat(4);
  return Array.from({ length: frames / 4 }, stretch).join('');
}

function withRun(level: Level, moves: string): Level {
  const start = engineFor(level).defaultStart(level);
  return { ...level, cases: [{ name: 'Recorded', start, moves, expect: {} }] };
}

const RUNS: [string, () => Level][] = [
  ['40x25', () => withRun(generateMaze(40, 25, seed), wandering(600))],
  ['2048x2048', () => withRun(generateMaze(2048, 2048, seed), wandering(600))],
  ['playfield', () => withRun(createPlayfield(createGrid(10, 20)), 'LLLHRRRHCDDH'.repeat(6))],
  ['an hour of play', () => withRun(generateMaze(40, 25, seed), wandering(HOUR_OF_FRAMES))],
];

function timeCommands(report: (figure: Figure) => void, folder: string): void {
  writeFileSync(join(folder, 'maze.json'), serializeLevel(generateMaze(40, 25, seed)));
  const time = (...args: string[]) => timeProcess([process.execPath, ...args], folder, 21).time;
  const bare = time('-e', '0');
  const probe = time(CLI, 'probe', 'maze.json', '--at', '69,36') - bare;
  report(within('`probe` on 40x25, over bare node', probe, 60));
  report({
    work: '`check` on 40x25, over bare node',
    result: ms(time(CLI, 'check', 'maze.json') - bare),
  });
}

/** The longest that the page is held up while a level is sent to be checked and its report shown. */
async function timeLiveCheck(report: (figure: Figure) => void, folder: string, side: number) {
  // The start is walled in, so each of the millions of pellets is a fault.
  const level = createMaze(createGrid(side, side, 0x0d), { start: [4, 4], wordBits: 32 });
  for (const row of [0, 1, 2]) level.grid.cells.fill(0x09, row * side, row * side + 3);
  level.grid.cells[side + 1] = 0;
  await inWindow(folder, level, async (editor) => {
    await editor.page.getByText(/Check: .* error/).waitFor();
    await editor.menu('Debug', 'Check while editing');
    await editor.tab('Findings');
    await editor.frame();
    const tasks = await traceOf(editor, async () => {
      await editor.button('Check again').click();
      await editor.page.locator('.finding').first().waitFor();
    });
    const longest = tasks.reduce((most, { tdur = 0 }) => Math.max(most, tdur / 1000), 0);
    report(within(`Longest task on the page during a check, ${side}x${side}`, longest, FRAME_MS));
  });
}

const suite: Suite = async (report, folder) => {
  timeCommands(report, folder);
  for (const side of [2048, 4096]) await timeLiveCheck(report, folder, side);
  for (const [name, makeLevel] of RUNS) {
    const level = makeLevel();
    await inWindow(folder, level, async (editor) => {
      const { page } = editor;
      const time = async (work: string, gesture: (repeat: number) => Promise<unknown>) =>
        report(await timeGesture(editor, `${work}, ${name}`, gesture));
      const devtools = await page.context().newCDPSession(page);
      await Debugger.enter(editor);
      await time('Step a statement', () => editor.press('F11'));
      await time('Step a frame', () => editor.press('PageDown'));
      await editor.press('End');
      await page.getByText(`frame ${level.cases[0].moves.length} of`).waitFor();
      await time('Step a frame back', () => editor.press('PageUp'));

      const slider = (await page.getByLabel('Frame of the run').boundingBox())!;
      const scrub = () =>
        page.mouse.move(
          slider.x + uniformInt(generator, 0, Math.floor(slider.width)),
          slider.y + 8,
        );
      await page.mouse.move(slider.x + 20, slider.y + 8);
      await page.mouse.down();
      await time('Scrub', scrub);
      await page.mouse.up();

      await editor.press('End');
      const [x, y] = await editor.pointOf(level.grid.width / 2, 1);
      await page.mouse.move(x, y);
      await page.mouse.down();
      await time('Paint while paused', (step) =>
        page.mouse.move(x + 70 * Math.sin(step / 3), y + step * 4),
      );
      await page.mouse.up();

      if (level.cases[0].moves.length < HOUR_OF_FRAMES) return;
      await editor.press('Control+z');
      await page.getByText('Replaying the run').waitFor({ state: 'detached' });
      await devtools.send('HeapProfiler.collectGarbage');
      const { usedSize, backingStorageSize } = await devtools.send('Runtime.getHeapUsage');
      const megabytes = (usedSize + backingStorageSize) / 2 ** 20;
      const result = `${megabytes.toFixed(0)} MB`;
      report({
        work: `The page's whole heap, ${name}`,
        result,
        goal: '50 MB',
        met: megabytes < 50,
      });
    });
  }
};

export default suite;
