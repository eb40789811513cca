import { messageOf } from '../../../src/base/errors.ts';
import type { ProgramFiles } from '../../../src/host/verify/run-verify.ts';
import { host } from '../../host.ts';
import { getDoc, useDocuments } from '../../state/documents.ts';
import { tabState } from '../../state/tab-state.ts';
import { resolveNamed, watchFile } from '../files/api.ts';
import { buildGameOf } from '../game/api.ts';
import { getVerification, type TargetChoice, updateVerification, verifications } from './state.ts';

/** An assembler writes a program and then its map, and a stroke paints many cells. */
const SETTLE_MS = 300;

interface VerifyJob {
  running?: AbortController;
  timer?: ReturnType<typeof setTimeout>;
  /** How to stop watching each file. */
  watched: Map<string, () => void>;
}

function abort(job: VerifyJob | undefined): void {
  clearTimeout(job?.timer);
  job?.running?.abort();
}

const jobs = tabState<VerifyJob>((job) => {
  abort(job);
  job.watched.forEach((unwatch) => unwatch());
});

function runSoon(id: number): void {
  const job = jobs.get({ id });
  clearTimeout(job?.timer);
  if (job) job.timer = setTimeout(() => void run(id), SETTLE_MS);
}

async function watchSources(id: number, job: VerifyJob, files: ProgramFiles): Promise<void> {
  const watch = (path: string) => {
    if (jobs.get({ id }) !== job || job.watched.has(path)) return;
    job.watched.set(
      path,
      watchFile(path, () => runSoon(id)),
    );
  };
  watch(files.program);
  // What keeps the sources from being listed also fails the run, and is shown there.
  for (const path of await host.verify.sources(files).catch(() => [])) {
    await resolveNamed(files.program, path, 'read').then(watch, () => {});
  }
}

/** The last result goes too: the run was begun because the source or the level has changed. */
export function cancel(id: number): void {
  abort(jobs.get({ id }));
  updateVerification(id, { progress: undefined, result: undefined, failure: undefined });
}

export async function run(id: number): Promise<void> {
  const [doc, job, { target }] = [getDoc(id), jobs.get({ id }), getVerification(id)];
  if (!doc || !job || !target) return;
  abort(job);
  const { signal } = (job.running = new AbortController());
  const update: typeof updateVerification = (...args) =>
    signal.aborted ? undefined : updateVerification(...args);
  update(id, { progress: 0 });
  const { level, revision } = doc;
  try {
    if ('program' in target) await watchSources(id, job, target);
    const played = 'adopted' in target ? { built: await buildGameOf(doc, signal) } : target;
    const request = { level, target: played, levelPath: doc.path };
    const report = await host.verify.run(request, (progress) => update(id, { progress }), signal);
    update(id, { progress: undefined, result: { report, level, revision }, failure: undefined });
  } catch (error) {
    update(id, { progress: undefined, result: undefined, failure: messageOf(error) });
  }
}

export function stopVerifying(id: number): void {
  jobs.set({ id }, undefined);
  verifications.set({ id }, undefined);
}

export function startVerifying(id: number, target: TargetChoice): Promise<void> {
  jobs.set({ id }, { watched: new Map() });
  verifications.set({ id }, { target });
  return run(id);
}

/** A program follows the level's edits. A command or a whole game runs only when the user says so. */
export function followDocuments(): void {
  useDocuments.subscribe(({ docs }, before) => {
    for (const { id, revision } of docs) {
      const isEdited = revision !== before.docs.find((each) => each.id === id)?.revision;
      if (isEdited && 'program' in (getVerification(id).target ?? {})) runSoon(id);
    }
  });
}
