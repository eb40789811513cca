import { create } from 'zustand';
import type { LoadedArt } from '../../../src/level/art.ts';
import { cellSize } from '../../../src/level/level.ts';
import { type Doc, getDoc, useDocuments } from '../../state/documents.ts';
import { amendLevel } from '../../state/edits.ts';
import { attempt, notify } from '../../ui/notices.ts';
import { originOf, useOrigins, watchFile } from '../files/api.ts';
import { readArt, readerFor } from './art-files.ts';

/** What went wrong when each document's art was last read. */
export const useArtNotes = create<Record<number, string[] | undefined>>(() => ({}));

/** Keeps one document's pictures the same as the files that it names. */
class Follower {
  private loaded?: LoadedArt;
  private watches = new Map<string, () => void>();
  private latest?: object;

  constructor(
    private readonly id: number,
    readonly needs: string,
  ) {}

  load(): Promise<void> {
    return attempt(async () => {
      const turn = (this.latest = {});
      const read = readerFor(this.id, (path) => this.latest && this.watch(path));
      const { level, notes } = await readArt(getDoc(this.id)!.level, read);
      if (turn !== this.latest) return;
      const known = useArtNotes.getState()[this.id];
      for (const note of notes) if (!known?.includes(note)) notify(note, 'note');
      useArtNotes.setState({ [this.id]: notes });
      this.loaded = level.loadedArt;
      this.show();
    });
  }

  /** A reload of the level, or undoing one, puts other pictures in it. */
  show(): void {
    const { id, loaded } = this;
    if (loaded && getDoc(id)?.level.loadedArt !== loaded) amendLevel({ id }, { loadedArt: loaded });
  }

  stop(): void {
    this.latest = undefined;
    for (const stop of this.watches.values()) stop();
  }

  private watch(path: string): void {
    if (!this.watches.has(path))
      this.watches.set(
        path,
        watchFile(path, () => void this.load()),
      );
  }
}

const followers = new Map<number, Follower>();

/** All that the pictures depend on, besides what is in the files. Undefined if there is no art. */
function needsOf({ id, level }: Doc): string | undefined {
  if (!level.art.tiles && !level.art.sprite) return undefined;
  const spriteSize = level.kind === 'maze' && level.rules.spriteSize;
  return JSON.stringify([level.art, cellSize(level), spriteSize, originOf(id)?.path]);
}

function follow(): void {
  for (const [id, follower] of followers) {
    const doc = getDoc(id);
    if (doc && needsOf(doc) === follower.needs) continue;
    follower.stop();
    followers.delete(id);
  }
  for (const doc of useDocuments.getState().docs) {
    const needs = needsOf(doc);
    if (followers.has(doc.id)) followers.get(doc.id)!.show();
    else if (needs) {
      followers.set(doc.id, new Follower(doc.id, needs));
      void followers.get(doc.id)!.load();
    } else if (doc.level.loadedArt) {
      useArtNotes.setState({ [doc.id]: undefined });
      amendLevel(doc, { loadedArt: undefined });
    }
  }
}

export function reloadArt({ id }: Doc): Promise<void> | undefined {
  return followers.get(id)?.load();
}

export function followArt(): void {
  // A document learns its path just after it is added, and its art is named from there.
  const soon = () => queueMicrotask(follow);
  useDocuments.subscribe(soon);
  useOrigins.subscribe(soon);
}
