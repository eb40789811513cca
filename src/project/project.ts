import pLimit from 'p-limit';
import type { Rect } from '../base/geometry.ts';
import type { Build } from '../formats/source/build.ts';
import { type Swap, withProperties } from '../level/history.ts';
import { commonRules, withSupportedRules } from '../level/kinds.ts';
import type { Level } from '../level/level.ts';
import type { SourceLink } from '../level/links.ts';
import { refitted } from '../level/refit.ts';
import type { Asker } from './asker.ts';
import { Disk } from './disk.ts';
import { OpenDocument } from './document.ts';
import type { Files } from './files.ts';
import { sameValue } from './merge.ts';
import type { ProjectFile } from './project-file.ts';
import { differences, SHARED_SETTINGS } from './settings.ts';

/** What the window and the command line each supply. */
export interface FrontEnd {
  files: Files;
  ask: Asker;
  /** Settles when `signal` aborts. Without it, files are read only when they are asked for. */
  watch?(path: string, onChange: () => void, signal: AbortSignal): Promise<void>;
  /** Something that the user should know, such as that an outside edit was taken. */
  tell(document: OpenDocument, note: string): void;
  /** After each change to a document. `area` holds the cells that changed in place. */
  onChange?(document: OpenDocument, area?: Rect): void;
}

/** Keeps a level's start and cases in their cells when the shared size of a tile or sprite changes. */
function refit(file: ProjectFile, open: OpenDocument): Swap[] {
  const { level, name, known } = open;
  if (level.kind !== 'maze') return [];
  const { cellSize, spriteSize } = commonRules(
    withProperties(level, file.settingsOf(name, known.kept)),
  );
  if (sameValue([cellSize, spriteSize], [level.rules.tileSize, level.rules.spriteSize])) return [];
  const fitted = refitted(level, { tileSize: [...cellSize], spriteSize: [...spriteSize] });
  const { start, actors } = fitted.rules;
  const swaps = file.absorb(name, level, known.kept, { rules: { ...level.rules, start, actors } });
  let { cases } = fitted;
  const swapCases = () => {
    const before = open.level.cases;
    open.amend({ cases });
    open.markUnsaved();
    cases = before;
  };
  if (cases.length === 0) return swaps;
  swapCases();
  return [...swaps, swapCases];
}

/** A game's levels. A lone level is a project of one, with no project file. */
export class Project {
  documents: OpenDocument[] = [];
  file?: ProjectFile;
  /** The one level that is wanted of the project file, if not all are. */
  only?: string;
  /** Flags from the command line, on top of those that the files give. */
  withFlags = (build?: Build): Build | undefined => build;
  disk: Disk;
  isClosed = false;
  /** A file has changed, and a `follow` is waiting for its turn. */
  isFollowQueued = false;
  /** Following and saving run one at a time, so that none mistakes another's bytes. */
  readonly inTurn = pLimit(1);

  private readonly watches = new Map<string, AbortController>();

  constructor(
    readonly front: FrontEnd,
    /** The file from which the paths in its levels count. An untitled level has none. */
    public home?: string,
  ) {
    this.disk = this.forgetDisk();
  }

  add(name: string, level: Level): OpenDocument {
    const added = new OpenDocument(this, name, level);
    this.documents = [...this.documents, added];
    return added;
  }

  /** Makes the next `follow` read every file again. */
  forgetDisk(): Disk {
    return (this.disk = new Disk(this.front.files, this.home ?? ''));
  }

  /** The root source and flags of the game, or of one link, with paths as the host spells them. */
  async buildOf(link?: Pick<SourceLink, 'build'>): Promise<Build | undefined> {
    const build = link?.build ?? this.file?.saved.build;
    if (!build) return this.withFlags();
    const { root, includeDirs = [] } = build;
    // A folder that may not be read matters only if a table needs something in it.
    const folders = includeDirs.map((folder) =>
      this.disk.locate(folder).catch(() => this.disk.pathOf(folder)),
    );
    return this.withFlags({
      ...build,
      root: root && (await this.disk.locate(root)),
      includeDirs: await Promise.all(folders),
    });
  }

  /** Takes in one level's change to shared settings. Each swap undoes a part, and again redoes it. */
  absorb(changed: OpenDocument, change: Partial<Level>): Swap[] {
    const { file } = this;
    if (!file) return [];
    const swaps = file.absorb(changed.name, changed.level, changed.known.kept, change);
    const others = swaps.length > 0 ? this.documents.filter((other) => other !== changed) : [];
    return [...swaps, ...others.flatMap((other) => refit(file, other))];
  }

  /** Says who gets a change to a setting that the level in hand does not override. */
  setScope(scope: ProjectFile['scope']): void {
    this.file!.scope = scope;
    this.share();
  }

  /** Gives every level the shared settings as they now are. */
  share(): void {
    for (const each of this.documents) {
      const { level } = each;
      const stated = withProperties(level, this.file!.settingsOf(each.name, each.known.kept));
      // Walls that come from the game's own table are nobody's edit.
      const walls = level.art.wallTable && commonRules(level).walls;
      const settings = withSupportedRules(stated, { walls });
      const changes = differences(level, settings, SHARED_SETTINGS);
      if (Object.keys(changes).length > 0) each.amend(changes);
      else each.publish();
    }
  }

  /** Watches the files that were last read, and no others. True if any of them is new. */
  watchDisk(onChange: () => void): boolean {
    const { watch } = this.front;
    const paths = new Set(watch && !this.isClosed ? this.disk.paths : []);
    for (const [path, watching] of this.watches) {
      if (paths.delete(path)) continue;
      watching.abort();
      this.watches.delete(path);
    }
    for (const path of paths) {
      const watching = new AbortController();
      this.watches.set(path, watching);
      // What keeps a file from being watched also keeps it from being read, and is shown then.
      watch!(path, onChange, watching.signal).catch(() => {});
    }
    return paths.size > 0;
  }

  close(): void {
    this.isClosed = true;
    this.watchDisk(() => {});
  }

  publish(changed: OpenDocument, area?: Rect): void {
    this.front.onChange?.(changed, area);
  }
}
