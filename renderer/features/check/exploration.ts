import { type Fault, foldFindings } from '../../../src/debug/finding.ts';
import { messageOf } from '../../../src/base/errors.ts';
import { requireKind } from '../../../src/level/kinds.ts';
import { activeDoc, type Doc } from '../../state/documents.ts';
import { tabState } from '../../state/tab-state.ts';
import { showBottomPanel } from '../../state/workspace.ts';
import { buildGameOf, levelForGame } from '../game/api.ts';
import type { ExploreReply, ExploreRequest } from './explore-worker.ts';

/** A search of one document's real game. It runs only when it is asked for. */
export interface Exploration extends ExploreReply {
  /** The document as it was then. */
  asked: Doc;
  /** While it runs, those that replays have shown so far. */
  faults?: Fault[];
  running: boolean;
}

export const explorations = tabState<Exploration>();
const jobs = tabState<AbortController>((job) => job.abort());

export function isOutdated({ asked }: Exploration, doc: Pick<Doc, 'revision' | 'level'>): boolean {
  return asked.revision !== doc.revision || asked.level !== doc.level;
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
  const level = requireKind(doc.level, 'maze', 'exploring');
  const job = new AbortController();
  const { signal } = job;
  const receive = (reply: ExploreReply) => {
    if (signal.aborted) return;
    const running = !reply.report && reply.failure === undefined;
    const findings = (reply.report ?? reply.replays)?.findings;
    const faults = findings && foldFindings(findings);
    explorations.set(doc, { ...reply, asked: doc, faults, running });
    if (!running) job.abort();
  };
  jobs.set(doc, job);
  receive({});
  showBottomPanel('findings');
  try {
    const built = await buildGameOf(doc, signal);
    signal.throwIfAborted();
    const worker = new Worker(new URL('./explore-worker.ts', import.meta.url), { type: 'module' });
    signal.addEventListener('abort', () => worker.terminate());
    worker.addEventListener('message', ({ data }) => receive(data));
    worker.addEventListener('error', ({ message }) =>
      receive({ failure: message || 'it could not be started' }),
    );
    worker.postMessage({ built, level, played: levelForGame(doc) } satisfies ExploreRequest);
  } catch (error) {
    receive({ failure: messageOf(error) });
  }
}
