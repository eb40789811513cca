import { execSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import which from 'which';
import { parseLevel } from '../../src/formats/level-json/parse.ts';
import { Game } from '../../src/game/game.ts';
import { joinWords } from '../../src/game/keys.ts';
import { GameSession } from '../../src/game/session.ts';
import { gameLevelOf } from '../../src/game/tables.ts';
import { buildGame } from '../../src/host/build/build-game.ts';
import type { Level } from '../../src/level/level.ts';
import { PROJECT } from '../../test/support/cli.ts';
import { GameMode } from '../../test/support/game-mode.ts';
import { BUILD_PLATFORMER, platformerLevel } from '../../test/support/games.ts';
import { FRAME_MS, inWindow, timeGesture } from '../gestures.ts';
import {
  type Figure,
  megabytesHeld,
  ms,
  percentile,
  type Suite,
  timeProcess,
  within,
} from '../suite.ts';

const FRAMES_A_SECOND = 35;
const STEPS = {
  'A frame back': 'PageUp',
  'A frame on': 'PageDown',
  'A read back': '[',
  'A line back': ',',
  'A line on': '.',
};
const generator = xoroshiro128plus(Date.now() % 100_000);

/** A player who picks a new direction every quarter of a second. */
function wandering(seconds: number): string {
  const arrow = () => ['Left', 'Right', 'Up', 'Down'][uniformInt(generator, 0, 3)];
  const frames = Array.from({ length: seconds * FRAMES_A_SECOND }, (_, at) =>
    at % 9 ? '.' : arrow(),
  );
  return joinWords(frames);
}

/** Notes, for each input, how long it takes until the game's answer is on the page. */
const STOPWATCH = `{
  window.waits = [];
  let began;
  const begin = () => (began = performance.now());
  for (const type of ['keydown', 'pointerdown']) addEventListener(type, begin, { capture: true });
  addEventListener('pointermove', ({ buttons }) => buttons && begin(), { capture: true });
  const panel = document.querySelector('.game-screen');
  new MutationObserver(() => {
    if (began && panel.ariaBusy === 'false') waits.push(performance.now() - began);
  }).observe(panel, { attributeFilter: ['aria-busy'] });
}`;

async function waitFor(game: GameMode, input: (repeat: number) => Promise<unknown>, repeats = 40) {
  await game.page.evaluate('waits.length = 0');
  for (let repeat = 0; repeat < repeats; repeat++) {
    await input(repeat);
    await game.settled();
  }
  return percentile(await game.page.evaluate('waits'), 0.95);
}

async function replay(game: GameMode, name: string): Promise<void> {
  await game.editor.tab('Cases');
  await game.page.locator('.case').getByText(name, { exact: true }).click();
  await game.editor.tab('Timeline');
  await game.page.locator('.game-screen[aria-busy=false]').waitFor({ timeout: 300_000 });
}

function nasmAndDosbox(folder: string): number | undefined {
  if (!which.sync('dosbox', { nothrow: true })) return undefined;
  const headless = ['env', 'SDL_VIDEODRIVER=dummy', 'SDL_AUDIODRIVER=dummy', `HOME=${folder}`];
  const commands = [
    ['nasm', 'pacman.asm', '-o', 'pacman.com'],
    [...headless, 'dosbox', '-c', 'exit'],
  ];
  return commands.reduce((sum, command) => sum + timeProcess(command, folder).time, 0);
}

async function memoryOf(folder: string, level: Level, keys: string): Promise<Figure> {
  const game = new Game(await buildGame(join(folder, 'pacman.asm'), {}), level.game);
  const before = megabytesHeld();
  const session = new GameSession(game, gameLevelOf(level));
  session.restart(keys);
  session.catchUp();
  const megabytes = Math.round(megabytesHeld() - before);
  // Using it here keeps the recording from being collected.
  session.catchUp();
  const work = 'Memory taken by a recording of 10 minutes';
  return { work, result: `${megabytes} MB`, goal: '200 MB', met: megabytes < 200 };
}

/** Holds a key for five seconds, and counts the game's frames and the pictures drawn of it. */
async function timeNesPlay(report: (figure: Figure) => void, folder: string): Promise<void> {
  if (!which.sync('cl65', { nothrow: true })) return;
  cpSync(join(PROJECT, 'examples', 'platformer'), folder, { recursive: true });
  execSync(BUILD_PLATFORMER, { cwd: folder });
  await inWindow(folder, { ...(await platformerLevel()), game: {} }, async (editor) => {
    await GameMode.enter(editor);
    await editor.page.keyboard.down('ArrowRight');
    const frames: number[] = await editor.page.evaluate(`new Promise((done) => {
      const [count, seen] = [document.querySelector('.debug-count'), []];
      new MutationObserver(() => seen.push(parseInt(count.textContent)))
        .observe(count, { characterData: true, childList: true, subtree: true });
      setTimeout(() => done(seen), 5000);
    })`);
    const rates = { played: (frames.at(-1)! - frames[0] + 1) / 5, shown: frames.length / 5 };
    for (const [what, rate] of Object.entries(rates)) {
      const work = `Frames of a NES game ${what} in a second`;
      report({ work, result: rate.toFixed(1), goal: '60', met: Math.round(rate) >= 60 });
    }
  });
}

/** Paints, points and zooms while `keepUp` keeps something going on in the background. */
async function timeGestures(
  { editor }: GameMode,
  during: string,
  keepUp: () => Promise<unknown>,
  report: (figure: Figure) => void,
): Promise<void> {
  const gestures = {
    'Painting a cell': (repeat: number) => editor.click(2 + repeat, 23),
    'A move of the pointer': (repeat: number) => editor.hover(2 + repeat, 5),
    'A step of zoom': (repeat: number) => editor.press(repeat % 2 ? 'Control+-' : 'Control+='),
  };
  for (const [name, gesture] of Object.entries(gestures)) {
    const options = { repeats: 30, prepare: keepUp };
    report(await timeGesture(editor, `${name} while a game ${during}`, gesture, options));
    await editor.chooseTile(0x0d);
  }
}

async function keepExploring({ editor, page }: GameMode): Promise<void> {
  const searching = page.getByText(/positions so far/);
  if (await searching.isVisible()) return;
  await editor.menu('Debug', 'Explore the real game');
  await searching.waitFor();
}

const suite: Suite = async (report, folder) => {
  cpSync(join(PROJECT, 'examples', 'pacman'), folder, { recursive: true });
  const read = parseLevel({
    name: 'pacman.json',
    bytes: readFileSync(join(folder, 'pacman.json')),
  });
  const runs = { first: '.', short: wandering(10), long: wandering(600) };
  const cases = Object.entries(runs).map(([name, keys]) => ({ name, keys, expect: {} }));
  const level = { ...read, game: { ...read.game, cases } };
  report(await memoryOf(folder, level, runs.long));
  const rival = nasmAndDosbox(folder);

  await inWindow(folder, level, async (editor) => {
    const game = await GameMode.enter(editor);
    await game.pause();
    await editor.page.evaluate(STOPWATCH);
    await editor.chooseTile(0x0e);
    const paint = (row: number) => waitFor(game, (repeat) => editor.click(2 + repeat, row), 20);

    await replay(game, 'first');
    const atOnce = await paint(23);
    const work = 'Paint to seeing it in the game, at its first frame';
    report(
      rival
        ? within(`${work} (nasm and dosbox: ${ms(rival)})`, atOnce, Math.round(rival / 10))
        : { work, result: ms(atOnce) },
    );
    await replay(game, 'short');
    report(within('Paint to seeing it in the game, 10 s into a run', await paint(24), 200));

    await replay(game, 'long');
    const slider = (await editor.page.getByLabel('Frame of the run').boundingBox())!;
    const { mouse } = editor.page;
    const anywhere = (): [number, number] => [
      slider.x + uniformInt(generator, 20, Math.floor(slider.width) - 20),
      slider.y + slider.height / 2,
    ];
    const time = async (name: string, input: () => Promise<unknown>) => {
      const wait = await waitFor(game, input);
      report(within(`${name} in 10 minutes of play, until it is shown`, wait, FRAME_MS));
    };
    const scrub = () => mouse.move(...anywhere());
    await time('A click on the timeline', () => mouse.click(...anywhere()));
    await mouse.down();
    await time('A scrub', scrub);
    const busiest = 'The busiest frame of the page after a scrub';
    report(await timeGesture(editor, busiest, scrub, { repeats: 30 }));
    await mouse.up();
    for (const [name, key] of Object.entries(STEPS)) await time(name, () => editor.press(key));
  });
  await inWindow(folder, read, async (editor) => {
    const game = await GameMode.enter(editor);
    await editor.chooseTile(0x0e);
    await timeGestures(game, 'plays', () => editor.press('ArrowLeft'), report);
    await game.pause();
    await timeGestures(game, 'is explored', () => keepExploring(game), report);
  });
  await timeNesPlay(report, folder);
};

export default suite;
