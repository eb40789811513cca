import { create } from 'zustand';
import { shallow } from 'zustand/shallow';
import type { Rect } from '../../src/base/geometry.ts';
import type { History } from '../../src/level/history.ts';
import type { Level } from '../../src/level/level.ts';
import type { Asker } from '../../src/project/asker.ts';
import type { OpenDocument } from '../../src/project/document.ts';
import { openUntitled } from '../../src/project/open.ts';
import type { FrontEnd, Project } from '../../src/project/project.ts';
import { host } from '../host.ts';
import { notify } from '../ui/notices.ts';

/** A tab's level as it is to be shown. A new object after every change. */
export interface Doc {
  readonly id: number;
  readonly name: string;
  /** The file from which the paths in the level count: its own, or its project's. */
  readonly path?: string;
  readonly level: Level;
  readonly history: History;
  /** Goes up with every change, painting included. */
  readonly revision: number;
  readonly dirty: boolean;
  /** What is amiss with its files, in a few words. */
  readonly trouble?: string;
  /** Aborts when the tab is closed. */
  readonly closed: AbortSignal;
  readonly open: OpenDocument;
}

/** Anything with a document's id. It stands for that document as it is now. */
export type DocRef = Pick<Doc, 'id'>;

type Listener = (open: OpenDocument, area?: Rect) => void;

export const useDocuments = create<{ docs: Doc[]; activeId?: number }>(() => ({ docs: [] }));

const listeners = new Set<Listener>();

/** Hears of each change to any level, with a tab or without, before the store does. */
export function onLevelChanged(listener: Listener): () => void {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

function snapshotOf(open: OpenDocument): Doc {
  const { id, name, level, history, revision, dirty, trouble, closed } = open;
  return {
    id,
    name,
    path: open.project.home,
    level,
    history,
    revision,
    dirty,
    trouble,
    closed,
    open,
  };
}

/** The window's side of every project. */
export const front: FrontEnd = {
  files: host.files,
  watch: host.files.watch,
  // The files feature fills in the dialogs.
  ask: {} as Asker,
  tell: ({ id, name }, note) =>
    notify(`${note.startsWith(name) ? '' : `${name}: `}${note}.`, 'note', {
      topic: `${note} in ${id}`,
    }),
  onChange(open, area) {
    for (const listener of listeners) listener(open, area);
    const [shown, now] = [getDoc(open.id), snapshotOf(open)];
    if (!shown || shallow(shown, now)) return;
    useDocuments.setState(({ docs }) => ({ docs: docs.map((doc) => (doc === shown ? now : doc)) }));
  },
};

export function getDoc(id: number | undefined): Doc | undefined {
  return useDocuments.getState().docs.find((doc) => doc.id === id);
}

export function activeDoc(): Doc | undefined {
  return getDoc(useDocuments.getState().activeId);
}

/** Re-renders only when the picked value changes. */
export function useActive<T>(pick: (doc: Doc) => T): T | undefined {
  return useDocuments(({ docs, activeId }) => {
    const doc = docs.find(({ id }) => id === activeId);
    return doc && pick(doc);
  });
}

/** A project is open for as long as any of its levels has a tab. */
export function openProjects(): Project[] {
  return [...new Set(useDocuments.getState().docs.map(({ open }) => open.project))];
}

/** The levels without a tab that a shared change, such as a new tile size, has left unsaved. */
export function unsavedUnseen({ documents }: Project): OpenDocument[] {
  return documents.filter((open) => open.isRead && open.hasOwnWork && !getDoc(open.id));
}

/** Panels outlast a change of level, so a field first gives its text to the level that it was typed for. */
function finishTyping(): void {
  document.querySelector<HTMLElement>('.main [data-typing]')?.blur();
}

export function activate(id: number): void {
  finishTyping();
  useDocuments.setState({ activeId: id });
}

/** Brings a level forward, in a new tab if it has none. */
export function showDocument(open: OpenDocument): Doc {
  if (!getDoc(open.id))
    useDocuments.setState(({ docs }) => ({ docs: [...docs, snapshotOf(open)] }));
  activate(open.id);
  return getDoc(open.id)!;
}

/** A level with no file. `dirty` is for one that is work already, such as a generated maze. */
export function addDocument(name: string, level: Level, { dirty = false } = {}): Doc {
  const open = openUntitled(front, name, level);
  if (dirty) open.markUnsaved();
  return showDocument(open);
}

/** Asks nothing. The `file.close` command does. */
export function removeDocument({ id, open }: Doc): void {
  open.finishStroke?.();
  useDocuments.setState(({ docs, activeId }) => {
    const index = docs.findIndex((doc) => doc.id === id);
    const rest = docs.filter((doc) => doc.id !== id);
    return { docs: rest, activeId: activeId === id ? (rest[index] ?? rest.at(-1))?.id : activeId };
  });
  open.close();
  if (!openProjects().includes(open.project)) open.project.close();
}
