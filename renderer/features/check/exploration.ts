import { messageOf } from '../../../src/base/errors.ts';
import { type Fault, foldFindings } from '../../../src/debug/finding.ts';
import { requireKind } from '../../../src/level/kinds.ts';
import { checksumOf } from '../../../src/level/links.ts';
import { activeDoc, type Doc } from '../../state/documents.ts';
import { tabState } from '../../state/tab-state.ts';
import { showBottomPanel } from '../../state/workspace.ts';
import { runJob } from '../../worker-job.ts';
import { withLoadedArt } from '../art/api.ts';
import { buildGameOf, levelForGame } from '../game/api.ts';
import type { ExploreNews, ExploreRequest } from './explore-worker.ts';

/** A search of one document's real game. It runs only when it is asked for. */
export interface Exploration extends ExploreNews {
  /** `keyOf` the level that was explored. */
  key: string;
  failure?: string;
  /** While it runs, those that replays have shown so far. */
  faults?: Fault[];
  running: boolean;
}

export const explorations = tabState<Exploration>();
const jobs = tabState<AbortController>((job) => job.abort());

const keys = new WeakMap<Doc, string>();

/** What outdates the findings. Art is left out, since it arrives after the level is opened. */
function keyOf(doc: Doc): string {
  const { grid, rules, game } = doc.level;
  if (!keys.has(doc))
    keys.set(doc, JSON.stringify([checksumOf(grid), rules, { ...game, cases: undefined }]));
  return keys.get(doc)!;
}

export function isOutdated({ key }: Exploration, doc: Doc): boolean {
  return key !== keyOf(doc);
}

/** The active document's, unless that has been edited since. */
export function currentExploration(): Exploration | undefined {
  const doc = activeDoc();
  const exploration = explorations.get(doc);
  return exploration && !isOutdated(exploration, doc!) ? exploration : undefined;
}

/** Stops it, and takes its findings and positions off the level. */
export function dropExploration(doc: Doc): void {
  jobs.set(doc, undefined);
  explorations.set(doc, undefined);
}

export async function explore(doc: Doc): Promise<void> {
  const key = keyOf(doc);
  const job = new AbortController();
  const { signal } = job;
  const show = (news: ExploreNews) => {
    const findings = (news.report ?? news.replays)?.findings;
    const faults = findings && foldFindings(findings);
    explorations.set(doc, { ...news, key, faults, running: !news.report });
  };
  jobs.set(doc, job);
  show({});
  showBottomPanel('findings');
  try {
    const request: ExploreRequest = {
      built: await buildGameOf(doc, signal),
      // Where a game reads pixels, its walls are in its art, which may still be loading.
      level: requireKind(await withLoadedArt(doc.open), 'maze', 'exploring'),
      played: levelForGame(doc),
    };
    const worker = new Worker(new URL('./explore-worker.ts', import.meta.url), { type: 'module' });
    show(await runJob(worker, request, show, signal));
  } catch (error) {
    if (!signal.aborted) explorations.set(doc, { key, failure: messageOf(error), running: false });
  }
}
