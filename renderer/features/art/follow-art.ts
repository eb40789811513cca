import type { LoadedArt } from '../../../src/level/art.ts';
import { valueCount } from '../../../src/level/grid.ts';
import { commonRules, withSupportedRules } from '../../../src/level/kinds.ts';
import type { Level } from '../../../src/level/level.ts';
import type { OpenDocument } from '../../../src/project/document.ts';
import { type Doc, openProjects, useDocuments } from '../../state/documents.ts';
import { amendLevel } from '../../state/edits.ts';
import { tabState } from '../../state/tab-state.ts';
import { notify, showingErrors } from '../../ui/notices.ts';
import { watchFile } from '../files/api.ts';
import { type ArtOwner, readArt } from './art-files.ts';

/** What went wrong when each tab's art was last read. */
export const artNotes = tabState<string[]>();

/** One set of art files, read once for all the levels that name it, and again when a file changes. */
class WatchedArt {
  loaded?: LoadedArt;
  notes: string[] = [];
  /** The notes that the user has been told. */
  told: string[] = [];
  readonly firstRead: Promise<void>;
  private readonly watches = new Map<string, () => void>();
  private latestRead?: object;

  constructor(private readonly owner: ArtOwner) {
    this.firstRead = this.read();
  }

  read(askAgain = false): Promise<void> {
    return showingErrors(async () => {
      const own = (this.latestRead = {});
      const onPath = (path: string) => this.latestRead && this.watch(path);
      const { level, notes } = await readArt(this.owner, this.owner.level, { onPath, askAgain });
      if (own !== this.latestRead) return;
      [this.loaded, this.notes] = [level.loadedArt, notes];
      if (askAgain) this.told = [];
      showArt();
    });
  }

  stop(): void {
    this.latestRead = undefined;
    for (const stop of this.watches.values()) stop();
  }

  private watch(path: string): void {
    if (this.watches.has(path)) return;
    this.watches.set(
      path,
      watchFile(path, () => void this.read()),
    );
  }
}

/** By `keyOf`. */
const watched = new Map<string, WatchedArt>();

export function hasArt({ art }: Level): boolean {
  return Boolean(art.tiles ?? art.sprite ?? art.metatiles ?? art.wallTable);
}

/** All that the pictures depend on, besides what is in the files. */
function keyOf({ level, project }: OpenDocument): string {
  const { cellSize, spriteSize } = commonRules(level);
  const sizes = [cellSize, spriteSize, valueCount(level.grid)];
  return JSON.stringify([level.art, level.kind, sizes, project.home, level.links[0]?.build]);
}

function artOf(open: OpenDocument): WatchedArt | undefined {
  const { level, project } = open;
  if (!hasArt(level)) return undefined;
  const key = keyOf(open);
  if (!watched.has(key)) watched.set(key, new WatchedArt({ open, level, path: project.home }));
  return watched.get(key);
}

function withPictures(level: Level, loadedArt: LoadedArt | undefined): Level {
  return withSupportedRules({ ...level, loadedArt }, { walls: loadedArt?.walls });
}

/** The level with its pictures and its table of walls, whether or not it has a tab. */
export async function withLoadedArt(open: OpenDocument): Promise<Level> {
  const art = artOf(open);
  await art?.firstRead;
  return withPictures(open.level, art?.loaded);
}

function showInTab(doc: Doc): void {
  const { level } = doc;
  const art = artOf(doc.open);
  if (art && !art.loaded) return;
  if (artNotes.get(doc) !== art?.notes) artNotes.set(doc, art?.notes);
  if (art && art.told !== art.notes) {
    for (const note of art.notes.filter((each) => !art.told.includes(each)))
      notify(note, 'note', { holds: () => artNotes.get(doc)?.includes(note) ?? false });
    art.told = art.notes;
  }
  // A reload of the level, or an undo, may have put other pictures and walls in it.
  const loaded = withPictures(level, art?.loaded);
  const { loadedArt, rules } = loaded;
  if (String(commonRules(loaded).walls) !== String(commonRules(level).walls))
    amendLevel(doc, { loadedArt, rules } as Partial<Level>);
  else if (loadedArt !== level.loadedArt) amendLevel(doc, { loadedArt });
}

function showArt(): void {
  useDocuments.getState().docs.forEach(showInTab);
  const levels = openProjects().flatMap(({ documents }) => documents);
  for (const [key, art] of watched) {
    if (levels.some((open) => keyOf(open) === key)) continue;
    art.stop();
    watched.delete(key);
  }
}

/** It asks again about a file that the user has refused. */
export function reloadArt({ open }: Doc): Promise<void> | undefined {
  return artOf(open)?.read(true);
}

export function followArt(): void {
  // A document learns its path just after it is added, and its art is named from there.
  useDocuments.subscribe(() => queueMicrotask(showArt));
}
