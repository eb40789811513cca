import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import which from 'which';
import { serializeLevel } from '../src/formats/level-json/index.ts';
import type { Level } from '../src/level/level.ts';
import { BROWSERS, launchBrowser, startEditor } from '../test/support/editor.ts';
import { type Figure, percentile, within } from './suite.ts';

export const FRAME_MS = 16;

type Editor = Awaited<ReturnType<typeof startEditor>>;
type Action = (repeat: number) => Promise<unknown>;

/** Opens `level` in the real window, at 1280x720 unless the options say otherwise. */
export async function inWindow(
  folder: string,
  level: Level,
  work: (editor: Editor) => Promise<void>,
  options = {},
) {
  const path = BROWSERS.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
  const browser = await launchBrowser(path ?? undefined);
  writeFileSync(join(folder, 'level.json'), serializeLevel(level));
  const state = mkdtempSync(join(folder, 'state-'));
  const editor = await startEditor(browser, folder, state, { file: 'level.json', ...options });
  try {
    await editor.ready();
    await work(editor);
  } finally {
    await editor.close();
    await browser.close();
  }
}

/**
 * The 95th percentile of all that the page's main thread does from a real input event until two
 * frames later: script, style, layout and drawing, by Chromium's own count. `prepare` is not timed.
 */
export async function timeGesture(
  editor: Editor,
  work: string,
  gesture: Action,
  { repeats = 60, prepare }: { repeats?: number; prepare?: Action } = {},
): Promise<Figure> {
  const devtools = await editor.page.context().newCDPSession(editor.page);
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
  const busy = async () => {
    await editor.frame();
    const { metrics } = await devtools.send('Performance.getMetrics');
    return metrics.find(({ name }: { name: string }) => name === 'TaskDuration').value * 1000;
  };
  const times = [];
  for (let repeat = 0; repeat < repeats; repeat++) {
    await prepare?.(repeat);
    const before = await busy();
    await gesture(repeat);
    times.push((await busy()) - before);
  }
  await devtools.detach();
  return within(work, percentile(times, 0.95), FRAME_MS);
}
