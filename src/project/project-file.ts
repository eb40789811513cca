import { inFile, InputError } from '../base/errors.ts';
import { isRecord, validate, ValueError } from '../base/schema.ts';
import { readJson } from '../formats/json.ts';
import { formatJson } from '../formats/level-json/serialize.ts';
import { decodeExactly, encodeText } from '../formats/text.ts';
import { createGrid } from '../level/grid.ts';
import { propertiesOf, type Swap } from '../level/history.ts';
import { createLevel, type Kind, type Level } from '../level/level.ts';
import { keyOfLink, nameOfLink } from '../level/links.ts';
import {
  changedMembers,
  type Layer,
  layerIn,
  type SettingPath,
  settingsUnder,
  valueIn,
  withValue,
} from './layers.ts';
import { sameValue } from './merge.ts';
import {
  PROJECT_VERSION,
  type ProjectData,
  type ProjectEntry,
  ProjectSchema,
} from './project-schema.ts';
import { ENTRY_SETTINGS, type SettingKey, SHARED_SETTINGS } from './settings.ts';

/** Members that say what happens where in one level, so a change to them is never shared. */
const PLACES = new Set(['start', 'actors', 'cases']);

export function blankLevel(kind: Kind): Level {
  return createLevel(createGrid(1, 1), kind);
}

function checkEntries(data: ProjectData): void {
  const blank = blankLevel(data.kind);
  settingsUnder(blank, [layerIn(data)]);
  const holders = new Map<string, string>();
  data.levels.forEach((entry, index) => {
    const { name, path, links = [] } = entry;
    const at = ['levels', index];
    const claim = (key: string, what: string) => {
      if (holders.has(key)) throw new ValueError(at, `${holders.get(key)} has ${what} already`);
      holders.set(key, `the level ${name}`);
    };
    claim(`\0${name}`, 'this name');
    for (const link of links) claim(keyOfLink(link), nameOfLink(link));
    if (path === undefined && links.length === 0)
      throw new ValueError(at, 'a level needs "links" to its table, or the "path" of a level file');
    if (path !== undefined) claim(path, path);
    const misplaced = path !== undefined && ENTRY_SETTINGS.find((key) => key in entry);
    if (misplaced) throw new ValueError([...at, misplaced], `this belongs in ${path}`);
    const own = layerIn(entry);
    if (Object.keys(own).length > 0) settingsUnder(blank, [layerIn(data), own], at);
  });
}

function projectFromJson(json: unknown): ProjectData {
  if (isRecord(json) && typeof json.version === 'number' && json.version > PROJECT_VERSION)
    throw new InputError(`this project has format version ${json.version}: update tileprobe`);
  const data = validate(ProjectSchema, json);
  checkEntries(data);
  return data;
}

export function parseProject(name: string, bytes: Uint8Array): ProjectData {
  try {
    return readJson(decodeExactly(bytes), projectFromJson);
  } catch (error) {
    throw inFile(name, error);
  }
}

/** A project that could not be opened again is refused. */
export function serializeProject(data: ProjectData): Uint8Array {
  return encodeText(formatJson(projectFromJson(JSON.parse(JSON.stringify(data)))));
}

/** What a project and each of its levels, by name, state of the shared settings. */
export interface Layers {
  shared: Layer;
  levels: Record<string, Layer | undefined>;
}

export function layersOf(data: ProjectData): Layers {
  const levels = Object.fromEntries(data.levels.map((entry) => [entry.name, layerIn(entry)]));
  return { shared: layerIn(data), levels };
}

/** tileprobe.json: what it held when it was last read or written, and the edits since. */
export class ProjectFile {
  /** Who gets a change to a setting that the level in hand does not override. */
  scope: 'all' | 'level' = 'all';
  layers: Layers;
  private savedLayers: Layers;
  private readonly laid = new Map<string, { from: unknown[]; settings: Partial<Level> }>();

  constructor(private data: ProjectData) {
    this.layers = this.savedLayers = layersOf(data);
  }

  get saved(): ProjectData {
    return this.data;
  }

  set saved(data: ProjectData) {
    this.data = data;
    this.savedLayers = layersOf(data);
  }

  entry(name: string): ProjectEntry | undefined {
    return this.data.levels.find((entry) => entry.name === name);
  }

  get isSharedUnsaved(): boolean {
    return !sameValue(this.layers.shared, this.savedLayers.shared);
  }

  hasUnsavedOverrides(name: string): boolean {
    return !sameValue(this.layers.levels[name], this.savedLayers.levels[name]);
  }

  /** `base` is the level as its own file has it. */
  settingsOf(name: string, base: Level): Partial<Level> {
    const [shared, own] = [this.layers.shared, this.layers.levels[name]];
    // It is asked of every level after every change, and checking rules against their schema is slow.
    const from = [shared, own, ...SHARED_SETTINGS.map((key) => base[key])];
    const last = this.laid.get(name);
    if (last?.from.every((each, index) => each === from[index])) return last.settings;
    const settings = settingsUnder(base, [shared, own ?? {}]);
    this.laid.set(name, { from, settings });
    return settings;
  }

  /** Drops a level's unsaved overrides. */
  revert(name: string): void {
    this.setLayer(name, this.savedLayers.levels[name] ?? {});
  }

  /** Takes in one level's change to the shared settings. Each swap undoes a part, and again redoes it. */
  absorb(name: string, level: Level, base: Level, change: Partial<Level>): Swap[] {
    const common = settingsUnder(base, [this.layers.shared]);
    // Refused before anything has changed.
    settingsUnder({ ...level, ...change } as Level, []);
    return changedMembers(level, change).map((member) => {
      const value = valueIn(change, member);
      // A new size moves things about in this level alone.
      const isOwn = this.scope === 'level' || 'grid' in change || PLACES.has(member[1] ?? '');
      const isOverride = valueIn(this.layers.levels[name] ?? {}, member) !== undefined;
      if (!isOwn && !isOverride) return this.assign(undefined, member, value);
      const isCommon = isOwn && sameValue(value, valueIn(common, member));
      return this.assign(name, member, isCommon ? undefined : (value ?? null));
    });
  }

  /** As `absorb`, for all that a level overrides but its places. */
  dropOverrides(name: string): Swap[] {
    return changedMembers({}, this.layers.levels[name] ?? {})
      .filter((member) => !PLACES.has(member[1] ?? ''))
      .map((member) => this.assign(name, member, undefined));
  }

  /** The file with the shared settings, and these levels, as they now are. */
  dataWith(levels: Map<string, Level>): ProjectData {
    const blank = blankLevel(this.data.kind);
    const unstated: Layer = propertiesOf({}, SHARED_SETTINGS);
    const entryOf = (entry: ProjectEntry): ProjectEntry => {
      const level = levels.get(entry.name);
      if (!level) return entry;
      const stated = (key: SettingKey) => !entry.path && !sameValue(level[key], blank[key]);
      const own = propertiesOf(level, ENTRY_SETTINGS.filter(stated));
      return {
        name: entry.name,
        path: entry.path,
        ...own,
        ...this.layers.levels[entry.name],
      } as ProjectEntry;
    };
    const data = { ...this.data, ...unstated, ...this.layers.shared };
    return { ...data, kind: this.data.kind, levels: this.data.levels.map(entryOf) };
  }

  private setLayer(name: string | undefined, layer: Layer): void {
    const { shared, levels } = this.layers;
    this.layers =
      name === undefined
        ? { shared: layer, levels }
        : { shared, levels: { ...levels, [name]: layer } };
  }

  private assign(name: string | undefined, member: SettingPath, value: unknown): Swap {
    const swap = () => {
      const layer = name === undefined ? this.layers.shared : (this.layers.levels[name] ?? {});
      this.setLayer(name, withValue(layer, member, value));
      value = valueIn(layer, member);
    };
    swap();
    return swap;
  }
}
