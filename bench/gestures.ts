import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import which from 'which';
import { BROWSERS } from '../scripts/browsers.mjs';
import { serializeLevel } from '../src/formats/level-json/index.ts';
import type { Level } from '../src/level/level.ts';
import { launchBrowser, startEditor } from '../test/support/editor.ts';
import { type Figure, percentile, within } from './suite.ts';

export const FRAME_MS = 16;

export type Editor = Awaited<ReturnType<typeof startEditor>>;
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

interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  ts: number;
  /** Microseconds for which the thread ran. */
  tdur?: number;
  args: { data?: { message?: string } };
}

/** What the page's main thread did during `work`, in order, by Chromium's own trace. */
export async function traceOf({ page }: Editor, work: () => Promise<void>): Promise<TraceEvent[]> {
  const browser = page.context().browser();
  const categories = ['devtools.timeline', 'disabled-by-default-devtools.timeline'];
  await browser.startTracing(page, { categories });
  await page.evaluate('console.timeStamp("page")');
  await work();
  const events: TraceEvent[] = JSON.parse(String(await browser.stopTracing())).traceEvents;
  const { pid, tid } = events.find(({ name }) => name === 'TimeStamp')!;
  return events.filter((each) => each.pid === pid && each.tid === tid).sort((a, b) => a.ts - b.ts);
}

/** For each gesture, its busiest frame: every task since the frame before was handed over. */
function busiestFrames(events: TraceEvent[]): number[] {
  const times = [];
  let [frame, busiest] = [0, 0];
  for (const { name, tdur = 0, args } of events) {
    if (name === 'RunTask') busiest = Math.max(busiest, (frame += tdur / 1000));
    else if (name === 'Commit') frame = 0;
    else if (args.data?.message === 'begin') [frame, busiest] = [0, 0];
    else if (args.data?.message === 'end') times.push(busiest);
  }
  return times;
}

/**
 * Repeats a gesture with real input, and gives the 95th percentile of the busiest frame that
 * follows it: script, style, layout and drawing. `prepare` is not timed.
 */
export async function timeGesture(
  editor: Editor,
  work: string,
  gesture: Action,
  { repeats = 60, prepare }: { repeats?: number; prepare?: Action } = {},
): Promise<Figure> {
  const mark = (...messages: string[]) =>
    editor.page
      .evaluate(`new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => {
      for (const message of ${JSON.stringify(messages)}) console.timeStamp(message);
      done();
    })))`);
  const events = await traceOf(editor, async () => {
    for (let repeat = 0; repeat < repeats; repeat++) {
      await prepare?.(repeat);
      if (prepare || repeat === 0) await mark('begin');
      await gesture(repeat);
      await mark('end', 'begin');
    }
  });
  return within(work, percentile(busiestFrames(events), 0.95), FRAME_MS);
}
