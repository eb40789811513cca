import { isAbsolute } from 'pathe';
import { isRecord } from '../base/schema.ts';
import { SettingsSchema } from '../formats/level-json/schema.ts';
import { propertiesOf } from '../level/history.ts';
import type { Level } from '../level/level.ts';
import { nameOfLink } from '../level/links.ts';
import type { Files } from './files.ts';
import { sameValue } from './merge.ts';

export type SettingKey = keyof Level;

/** All that a level file holds besides its cells. */
export const SETTINGS = [
  'kind',
  'schemaPath',
  'rules',
  ...Object.keys(SettingsSchema.entries),
] as SettingKey[];

/** What a level of a project never shares with the others. */
export const OWN_SETTINGS: SettingKey[] = [
  'title',
  'table',
  'links',
  'exports',
  'cases',
  'objects',
];

/** What a project's entry holds in place of a level file. How its table is stored is in its link. */
export const ENTRY_SETTINGS = OWN_SETTINGS.filter((key) => key !== 'table');

export const SHARED_SETTINGS = SETTINGS.filter(
  (key) => !['kind', 'schemaPath', ...OWN_SETTINGS].includes(key),
);

/** Which files a level feeds. That is no edit of the level, and Undo leaves it alone. */
export const WIRING: SettingKey[] = ['links', 'exports'];

/** Those of `keys` in which `after` differs from `before`. */
export function differences(
  before: Level,
  after: Partial<Level>,
  keys: SettingKey[],
): Partial<Level> {
  return propertiesOf(
    after,
    keys.filter((key) => !sameValue(before[key], after[key])),
  );
}

const PATH_KEYS = new Set(['path', 'root', 'includeDirs', 'schemaPath']);

function mapPaths<Value>(value: Value, change: (path: string) => string, key = ''): Value {
  if (typeof value === 'string')
    return (PATH_KEYS.has(key) && !value.includes('://') ? change(value) : value) as Value;
  if (Array.isArray(value)) return value.map((item) => mapPaths(item, change, key)) as Value;
  if (!isRecord(value)) return value;
  const members = Object.entries(value).map(([name, item]) => [name, mapPaths(item, change, name)]);
  return Object.fromEntries(members);
}

/**
 * A function that makes any of `values`, whose paths count from the file `from`, name the same
 * files from `to`. What was never saved has no `from`, and its whole paths become relative.
 */
export async function pathMover(
  files: Files,
  from: string | undefined,
  to: string,
  values: unknown[],
): Promise<<Value>(value: Value) => Value> {
  const moved = new Map<string, string>();
  mapPaths(values, (path) => (moved.set(path, path), path));
  for (const path of moved.keys()) {
    const isWhole = isAbsolute(path);
    if (from === to || isWhole !== (from === undefined)) continue;
    moved.set(path, await files.nameFrom(to, from ? await files.pathBeside(from, path) : path));
  }
  return (value) => mapPaths(value, (path) => moved.get(path) ?? path);
}

/** The level that was read at `from`, naming the same files when it is written at `to`. */
export async function movedLevel(
  files: Files,
  level: Level,
  from: string | undefined,
  to: string,
): Promise<Level> {
  if (from === to) return level;
  const settings = propertiesOf(level, SETTINGS);
  return { ...level, ...(await pathMover(files, from, to, [settings]))(settings) } as Level;
}

/** A copy feeds none of the files that its original does. */
export function detached(level: Level): { level: Level; notes: string[] } {
  const repeated = level.exports.filter(({ onSave }) => onSave);
  const left = [
    ...level.links.map(nameOfLink),
    ...(level.objects ?? []).map(nameOfLink),
    ...repeated.map(({ path }) => path),
  ];
  return {
    level: {
      ...level,
      links: [],
      objects: undefined,
      exports: level.exports.filter(({ onSave }) => !onSave),
    },
    notes:
      left.length > 0 ? [`this copy does not write ${left.join(' or ')}: the original does`] : [],
  };
}
