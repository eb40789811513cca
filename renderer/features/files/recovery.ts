import { shallow } from 'zustand/shallow';
import { messageOf } from '../../../src/base/errors.ts';
import type { Draft } from '../../../src/host/host.ts';
import {
  draftOf,
  fromLoneDraft,
  type LoneDraft,
  type ProjectDraft,
  restore,
} from '../../../src/project/draft.ts';
import { follow } from '../../../src/project/follow.ts';
import type { Project } from '../../../src/project/project.ts';
import { isDragging } from '../../canvas/gestures.ts';
import { disconnected, host } from '../../host.ts';
import {
  front,
  openProjects,
  showDocument,
  unsavedUnseen,
  useDocuments,
} from '../../state/documents.ts';
import { notify, retract, showError } from '../../ui/notices.ts';

interface Content extends ProjectDraft {
  /** Where each level's tab was. */
  places?: number[];
}

const LEAST_DELAY_MS = 200;
/** A large level takes longer to copy, so it is copied less often. */
const CELLS_PER_MS_OF_DELAY = 1500;
const TOPIC = 'recovery';

/** Each draft that this window has on the disk, and what it was made from. */
const drafts = new Map<Project, { id: string; madeFrom?: unknown[] }>();
let timer: ReturnType<typeof setTimeout> | undefined;
let hasWarned = false;

async function keep(project: Project): Promise<void> {
  const { docs } = useDocuments.getState();
  const unsaved = docs.filter(({ open, dirty }) => dirty && open.project === project);
  const places = unsaved.map((doc) => docs.indexOf(doc));
  const madeFrom = [...unsaved, ...places];
  const last = drafts.get(project);
  if (unsaved.length === 0) {
    drafts.delete(project);
    return last && host.recovery.drop(last.id);
  }
  if (shallow(last?.madeFrom, madeFrom)) return;
  const id = last?.id ?? crypto.randomUUID();
  drafts.set(project, { id, madeFrom });
  const content: Content = {
    ...draftOf(project, [...unsaved.map(({ open }) => open), ...unsavedUnseen(project)]),
    places,
  };
  await host.recovery.keep({ id, path: project.home, content });
  hasWarned = false;
  retract(TOPIC);
}

/** Copies all unsaved work to the recovery folder, and removes the copies of the rest. */
export async function keepDrafts(): Promise<void> {
  try {
    await Promise.all([...new Set([...openProjects(), ...drafts.keys()])].map(keep));
  } catch (error) {
    if (hasWarned || disconnected.aborted) return;
    hasWarned = true;
    notify(`Unsaved work would not survive a crash.\n${messageOf(error)}`, 'error', {
      topic: TOPIC,
    });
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

function tabsOf(draft: Draft) {
  const content = draft.content as Content;
  const project = restore(
    front,
    'level' in content ? fromLoneDraft(content as LoneDraft & Content) : content,
  );
  drafts.set(project, { id: draft.id });
  return project.documents.map((open, index) => ({
    open,
    place: content.places?.[index] ?? Number.MAX_SAFE_INTEGER,
  }));
}

/** Reopens the work of windows that crashed, and keeps this one's from now on. */
export async function startRecovery(): Promise<void> {
  useDocuments.subscribe(schedule);
  const tabs = (await host.recovery.claim()).flatMap(tabsOf).sort((a, b) => a.place - b.place);
  if (tabs.length === 0) return;
  for (const { open } of tabs) showDocument(open);
  notify(`Recovered unsaved work in ${tabs.map(({ open }) => open.name).join(', ')}.`, 'note');
  for (const project of drafts.keys()) follow(project).catch(showError);
}
