import { generateMaze } from '../../src/draw/generate.ts';
import { inWindow } from '../gestures.ts';
import { ms, percentile, type Suite } from '../suite.ts';

const SIZES = [
  [40, 25],
  [400, 250],
  [2048, 2048],
];

/** Resolves with the time from the next Ctrl+S until the tab is shown as saved. */
const TIME_NEXT_SAVE = `window.saveTime = new Promise((resolve) => {
  let start;
  addEventListener('keydown', () => (start = performance.now()), { capture: true, once: true });
  new MutationObserver(() => {
    if (!document.querySelector('.unsaved')) resolve(performance.now() - start);
  }).observe(document.querySelector('.header'), { childList: true, subtree: true });
}), 0`;

const suite: Suite = async (report, folder) => {
  for (const [width, height] of SIZES) {
    await inWindow(folder, generateMaze(width, height, Date.now() % 100_000), async (editor) => {
      const times: number[] = [];
      for (let save = 0; save < 5; save++) {
        await editor.paint(width / 2, height / 2, 1 + save);
        await editor.page.evaluate(TIME_NEXT_SAVE);
        await editor.press('Control+s');
        times.push(await editor.page.evaluate('saveTime'));
      }
      report({
        work: `Ctrl+S until saved, ${width}x${height}`,
        result: ms(percentile(times, 0.5)),
      });
    });
  }
};

export default suite;
