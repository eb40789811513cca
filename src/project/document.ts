import type { InputError } from '../base/errors.ts';
import type { Rect } from '../base/geometry.ts';
import type { ReadOptions, ReadResult } from '../formats/format.ts';
import type { Grid } from '../level/grid.ts';
import { History, propertiesOf, type Restored, withProperties } from '../level/history.ts';
import type { Level } from '../level/level.ts';
import { checksumOf, keyOfLink, shortNameOf, type SourceLink } from '../level/links.ts';
import { recordsOf } from '../level/object-places.ts';
import type { ObjectList, ObjectRecord } from '../level/objects.ts';
import { type ConstantValues, sameCells, sameValue } from './merge.ts';
import type { Project } from './project.ts';
import {
  ENTRY_SETTINGS,
  OWN_SETTINGS,
  type SettingKey,
  SETTINGS,
  SHARED_SETTINGS,
  WIRING,
} from './settings.ts';

export interface KnownTable {
  grid: Grid;
  names?: ConstantValues;
}

/** What each file held when it was last read or written. Anything else in it is an outside edit. */
export interface Known {
  /** As its level file or its entry in the project holds it. A bare table's is as it was opened. */
  kept: Level;
  /** By `keyOfLink`. */
  tables: Record<string, KnownTable | undefined>;
  /** The records of each list of objects, by `keyOfList`. */
  lists: Record<string, ObjectRecord[] | undefined>;
  /** The values that the source's constants had when the level file was written, if they have changed. */
  keptNames?: ConstantValues;
  /** The last outside edit. When it reaches a second file, it is not asked about again. */
  lastOutsideEdit?: { base?: Grid; theirs: Grid };
  /** The whole file of a bare table, so that it can be written anew if it is deleted. */
  bytes?: Uint8Array;
}

/** The key of a problem with the level as a whole, which keeps any of it from being saved. */
export const WHOLE_LEVEL = '';

export function keyOfList({ path, label, room, skip }: ObjectList): string {
  return JSON.stringify([path, label, skip, room]);
}

let lastId = 0;

/** A level that is being worked on, with all that belongs to it. */
export class OpenDocument {
  readonly id = ++lastId;
  history = new History();
  /** Goes up with every change, painting included. */
  revision = 0;
  known: Known;
  /** The path of its level file, if it has one. */
  levelFile?: string;
  /** How it was read from a file that it cannot be saved into, such as a Tiled map. */
  imported?: ReadOptions & SourceLink;
  /** False until the cells of a project's level have been read. */
  isRead = true;
  /** The file that it was opened from is gone. */
  isLost = false;
  /** An outside edit clashes with it, and the user has not said which holds. */
  isUndecided = false;
  /** What could not be read, by `keyOfLink` or `WHOLE`. */
  readonly problems = new Map<string, InputError>();
  /** Where its cells and cases are written, by `keyOfLink` or `WHOLE`. */
  readonly places = new Map<string, Pick<ReadResult, 'placeOfCell' | 'placeOfCase'>>();
  /** Each export that the user has agreed to, with its bytes unless another program may renew it. */
  readonly exported = new Map<string, Uint8Array | undefined>();
  /** Brings the stroke in hand, if there is one, to its end. */
  finishStroke?: () => void;
  private savedState?: object = this.history.state;
  private isPainting = false;
  private closer = new AbortController();

  constructor(
    public project: Project,
    public name: string,
    public level: Level,
  ) {
    this.known = { kept: level, tables: {}, lists: {} };
  }

  /** Aborts when its tab is closed. */
  get closed(): AbortSignal {
    return this.closer.signal;
  }

  get isEdited(): boolean {
    return this.isPainting || this.history.state !== this.savedState;
  }

  /** Whether it has unsaved work of its own, which closing it would lose. */
  get hasOwnWork(): boolean {
    return (
      this.isEdited || this.isLost || this.project.file?.hasUnsavedOverrides(this.name) === true
    );
  }

  get dirty(): boolean {
    return this.hasOwnWork || this.project.file?.isSharedUnsaved === true;
  }

  /** Whether it is only a table, with no place for its rules and the rest. */
  get isBare(): boolean {
    return !this.levelFile && !this.project.file;
  }

  /** Whether a save has anywhere to put it. */
  get hasFile(): boolean {
    return !this.isBare || this.level.links.length > 0;
  }

  /** The settings that its level file, or its entry in the project, holds. */
  get keptSettings(): SettingKey[] {
    return this.project.file ? (this.levelFile ? OWN_SETTINGS : ENTRY_SETTINGS) : SETTINGS;
  }

  /** Whether `level` has settings that no file holds. */
  hasUnkeptSettings(level = this.level): boolean {
    const { kept } = this.known;
    // A bare table needs no level file for its storage, which is read from it, or for a one-off export.
    const lasting = ({ exports }: Level) => exports.filter(({ onSave }) => onSave);
    const differs = (key: SettingKey) =>
      this.isBare && key === 'exports'
        ? !sameValue(lasting(kept), lasting(level))
        : !(this.isBare && ['table', 'links'].includes(key)) && !sameValue(kept[key], level[key]);
    return this.keptSettings.some(differs);
  }

  /** All that it reads cells from, besides a level file. */
  get tables(): SourceLink[] {
    return this.imported ? [this.imported] : this.level.links;
  }

  /** The links whose tables were last seen to hold other cells. */
  get behind(): SourceLink[] {
    const { links, grid } = this.level;
    return links.filter((link) => {
      const known = this.known.tables[keyOfLink(link)];
      return known && !sameCells(known.grid, grid);
    });
  }

  /** The lists of objects whose source was last seen to hold other records. */
  listsBehind(level = this.level): ObjectList[] {
    return (level.objects ?? []).filter((list) => {
      const known = list.records && this.known.lists[keyOfList(list)];
      return known && !sameValue(known, recordsOf(level, list));
    });
  }

  /** What is amiss with its files, in a few words. */
  get trouble(): string | undefined {
    if (this.isLost) return 'the file is gone';
    if (this.isUndecided) return 'an outside edit clashes';
    if (this.problems.has(WHOLE_LEVEL)) return 'the file cannot be read';
    const unread = this.tables.find((link) => this.problems.has(keyOfLink(link)));
    if (unread) return `${shortNameOf(unread)} cannot be read`;
    if (this.problems.size > 0) return 'objects cannot be read';
    const [behind] = this.isEdited ? [] : this.behind;
    return behind && `${shortNameOf(behind)} is behind`;
  }

  /** `level` with a checksum of each table, from which a later reading tells which side changed. */
  withChecksums(level: Level): Level {
    const synced = (link: SourceLink) => {
      const grid = this.known.tables[keyOfLink(link)]?.grid;
      if (!grid) return link.synced;
      // With no level file, a checksum only serves to mark which of several tables are up to date.
      const isNeeded = this.levelFile || (level.links.length > 1 && sameCells(grid, level.grid));
      return isNeeded ? checksumOf(grid) : undefined;
    };
    return { ...level, links: level.links.map((link) => ({ ...link, synced: synced(link) })) };
  }

  /** Pass `history.state` as it was when the bytes were made: the user may have painted since. */
  markSaved(state: object = this.history.state): void {
    this.savedState = state;
    this.publish();
  }

  markUnsaved(): void {
    this.savedState = undefined;
    this.publish();
  }

  /** Lets a bare table count as saved without the settings that it cannot hold. */
  forgoSettings(): void {
    this.known.kept = { ...this.level, grid: this.known.kept.grid };
    if (this.behind.length === 0) this.markSaved();
  }

  /** Call it when a stroke has changed cells in place. Without an `area`, the stroke is over. */
  painted(area?: Rect): void {
    this.isPainting = area !== undefined;
    if (area) this.show({ level: this.level, area });
    else this.publish();
  }

  /** One undoable change. In a project, a change to shared settings reaches the other levels. */
  change(label: string, properties: Partial<Level>, gesture?: unknown): void {
    this.finishStroke?.();
    // So that the level file has no `objects` key.
    if (properties.objects?.length === 0) properties = { ...properties, objects: undefined };
    const { file } = this.project;
    const swaps = this.project.absorb(this, properties);
    const keys = Object.keys(properties) as SettingKey[];
    const isOwn = (key: SettingKey) =>
      !WIRING.includes(key) && !(file && SHARED_SETTINGS.includes(key));
    this.history.change(
      this.level,
      label,
      propertiesOf(properties, keys.filter(isOwn)),
      gesture,
      swaps,
    );
    this.show({ level: withProperties(this.level, properties), isShared: swaps.length > 0 });
  }

  /** For what the user did not edit, such as reloaded art: no undo step, and nothing to save. */
  amend(properties: Partial<Level>): void {
    this.finishStroke?.();
    this.show({ level: withProperties(this.level, properties) });
  }

  /** As `amend`, for what may be a setting that its project has to know of. */
  amendShared(properties: Partial<Level>): void {
    this.project.absorb(this, properties);
    this.amend(properties);
  }

  /** Changes which files the level feeds. That has to be saved, and Undo leaves it alone. */
  rewire(wiring: Partial<Pick<Level, 'links' | 'exports'>>): void {
    this.amend(wiring);
    if (this.hasUnkeptSettings()) this.markUnsaved();
  }

  /** Call `follow` next. If the table holds other cells, it will ask, not knowing which are newer. */
  link(link: SourceLink): void {
    const key = keyOfLink(link);
    const isLinked = this.level.links.some((other) => sameValue(other, link));
    if (isLinked) return;
    this.known.tables[key] = undefined;
    this.project.forgetDisk();
    this.rewire({ links: [...this.level.links.filter((other) => keyOfLink(other) !== key), link] });
  }

  /** Gives a project's level the shared settings in place of its own, as one step. */
  dropOverrides(): void {
    this.finishStroke?.();
    const swaps = this.project.file!.dropOverrides(this.name);
    if (swaps.length === 0) return;
    this.history.change(this.level, "Use the project's settings", {}, undefined, swaps);
    this.show({ level: this.level, isShared: true });
  }

  undo(): void {
    this.finishStroke?.();
    this.show(this.history.undo(this.level));
  }

  redo(): void {
    this.finishStroke?.();
    this.show(this.history.redo(this.level));
  }

  /** Lets go of its tab's state and of unsaved work. A project's level can be opened again. */
  close(): void {
    this.finishStroke?.();
    this.closer.abort();
    this.closer = new AbortController();
    this.project.file?.revert(this.name);
    if (this.isEdited) this.isRead = false;
    this.history = new History();
    this.savedState = this.history.state;
  }

  publish(area?: Rect): void {
    this.project.publish(this, area);
  }

  private show({ level, area, isShared }: Restored): void {
    this.level = level;
    this.revision++;
    if (isShared) this.project.share();
    this.publish(area);
  }
}
