import type { Draft } from '../../../src/host/host.ts';
import { messageOf } from '../../../src/level/errors.ts';
import type { Level } from '../../../src/level/level.ts';
import { isDragging } from '../../canvas/gestures.ts';
import { disconnected, host } from '../../host.ts';
import { addDocument, type Doc, useDocuments } from '../../state/documents.ts';
import { notify } from '../../ui/notices.ts';
import { hooks, onAfterSave, tell } from './hooks.ts';
import { type Origin, originOf, setOrigin } from './origins.ts';

interface Content {
  name: string;
  level: Level;
  origin?: Origin;
}

const LEAST_DELAY_MS = 200;
/** A large level takes longer to copy, so it is copied less often. */
const CELLS_PER_MS_OF_DELAY = 1500;

/** Each document's draft, and what it was made from. */
const drafts = new Map<number, { id: string; revision?: number; origin?: Origin }>();
let timer: ReturnType<typeof setTimeout> | undefined;
let hasWarned = false;

async function keep({ id, name, level, revision }: Doc): Promise<void> {
  const origin = originOf(id);
  const draft = drafts.get(id) ?? { id: crypto.randomUUID() };
  if (draft.revision === revision && draft.origin === origin) return;
  drafts.set(id, { id: draft.id, revision, origin });
  const content: Content = { name, level: { ...level, loadedArt: undefined }, origin };
  await host.recovery.keep({ id: draft.id, path: origin?.path, content });
}

/** Copies each unsaved document to the recovery folder, and removes the copies of the others. */
export async function keepDrafts(): Promise<void> {
  const unsaved = useDocuments.getState().docs.filter(({ dirty }) => dirty);
  const work = unsaved.map(keep);
  for (const [id, draft] of drafts) {
    if (unsaved.some((doc) => doc.id === id)) continue;
    drafts.delete(id);
    work.push(host.recovery.drop(draft.id));
  }
  try {
    await Promise.all(work);
  } catch (error) {
    if (hasWarned || disconnected.aborted) return;
    hasWarned = true;
    notify(`Unsaved work would not survive a crash.\n${messageOf(error)}`, 'error');
  }
}

function schedule(): void {
  if (timer !== undefined) return;
  const { docs } = useDocuments.getState();
  const cells = docs.reduce((sum, doc) => sum + (doc.dirty ? doc.level.grid.cells.length : 0), 0);
  const run = () => {
    timer = undefined;
    if (isDragging()) schedule();
    else void keepDrafts();
  };
  timer = setTimeout(run, LEAST_DELAY_MS + cells / CELLS_PER_MS_OF_DELAY);
}

function restore(draft: Draft): void {
  const { name, level: decoded, origin } = draft.content as Content;
  // Decoded cells are a view of the whole draft, at any offset.
  const level = { ...decoded, grid: { ...decoded.grid, cells: decoded.grid.cells.slice() } };
  const { id, revision } = addDocument(name, level, { dirty: true });
  drafts.set(id, { id: draft.id, revision, origin });
  setOrigin(id, origin);
  notify(`Recovered unsaved work in ${name}.`, 'note');
  if (origin) void tell(hooks.afterOpen, { id, path: origin.path, level });
}

/** Reopens the work of windows that crashed, and keeps this one's from now on. */
export async function startRecovery(): Promise<void> {
  useDocuments.subscribe(schedule);
  onAfterSave(keepDrafts);
  (await host.recovery.claim()).forEach(restore);
}
