import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { generateMaze } from '../../src/draw/generate.ts';
import { rowOf } from '../../src/level/grid.ts';
import { CLI, tileprobe } from '../../test/support/cli.ts';
import { inWindow, timeGesture } from '../gestures.ts';
import { ms, type Suite, timeProcess, within } from '../suite.ts';

const LEVELS = 200;

function tableOf(number: number): string {
  const { grid } = generateMaze(40, 25, number);
  const rows = Array.from(
    { length: grid.height },
    (_, row) => `  db ${rowOf(grid, row).join(', ')}\n`,
  );
  return `level${number}:\n${rows.join('')}`;
}

/** Resolves with the time from the next `event` until `selector` matches something new, and is drawn. */
const timeUntil = (event: string, selector: string) => `window.timed = new Promise((resolve) => {
  let start;
  const before = document.querySelector('${selector}');
  addEventListener('${event}', () => (start = performance.now()), { capture: true, once: true });
  const observer = new MutationObserver(() => {
    if (document.querySelector('${selector}') === before) return;
    observer.disconnect();
    resolve(performance.now() - start);
  });
  observer.observe(document.body, { childList: true, subtree: true, attributes: true });
}), 0`;

const suite: Suite = async (report, folder) => {
  const numbers = Array.from({ length: LEVELS }, (_, index) => index + 1);
  const games = {
    'one file': { 'main.asm': numbers.map(tableOf).join('') },
    'a file each': {
      'main.asm': numbers.map((number) => `%include "${number}.inc"\n`).join(''),
      ...Object.fromEntries(numbers.map((number) => [`${number}.inc`, tableOf(number)])),
    },
  };
  for (const [name, files] of Object.entries(games)) {
    const cwd = join(folder, name);
    const what = `${LEVELS} levels of 40x25 in ${name}`;
    mkdirSync(cwd);
    for (const [file, text] of Object.entries(files)) writeFileSync(join(cwd, file), text);
    tileprobe(['init', 'main.asm', '--rules', 'auto'], { cwd });
    for (const command of [['build'], ['check', 'tileprobe.json']]) {
      const { time } = timeProcess([process.execPath, CLI, ...command], cwd, 3);
      report({ work: `${command[0]}, ${what}`, result: ms(time) });
    }
    await inWindow(cwd, generateMaze(40, 25, 1), async (editor) => {
      const { page } = editor;
      await editor.press('Control+o');
      await editor.dialog.getByLabel('File name').fill('tileprobe.json');
      await page.evaluate(timeUntil('keydown', '.level-list canvas'));
      await editor.press('Enter');
      report(
        within(`Open until the list has pictures, ${what}`, await page.evaluate('timed'), 1000),
      );

      const list = page.locator('.level-list');
      await list.evaluate((shown) => shown.scrollTo(0, shown.scrollHeight));
      await page.locator(`.level-list [aria-posinset="${LEVELS}"] .badge`).waitFor();
      await list.evaluate((shown) => shown.scrollTo(0, 0));
      await list.focus();
      const next = () => editor.press('ArrowDown');
      report(await timeGesture(editor, `Switch level, ${what}`, next, { repeats: 40 }));

      await editor.paint(20, 12, 1);
      await editor.paint(20, 12, 2);
      await page.evaluate(timeUntil('click', '.document-tab .unsaved'));
      await editor.button('Save all').click();
      report({ work: `Save all, ${what}`, result: ms(await page.evaluate('timed')) });
    });
  }
};

export default suite;
