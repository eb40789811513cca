import { isRecord, type KeyPath, validate } from '../base/schema.ts';
import { SettingsSchema } from '../formats/level-json/schema.ts';
import { applyRules } from '../level/apply-rules.ts';
import { propertiesOf } from '../level/history.ts';
import { createLevel, type Level } from '../level/level.ts';
import { keysIn, sameValue } from './merge.ts';
import { type SettingKey, SHARED_SETTINGS } from './settings.ts';

/**
 * Some of the shared settings, as a project or one of its levels states them. It replaces the
 * members that it names, such as `rules.speed` or `art.tiles`, and null takes one away.
 */
export type Layer = Partial<Record<SettingKey, unknown>>;

/** A setting, or one member of it. */
export type SettingPath = [key: SettingKey, name?: string];

function withoutBlanks(record: object, isBlank = (value: unknown): boolean => value === undefined) {
  return Object.fromEntries(Object.entries(record).filter(([, value]) => !isBlank(value)));
}

export function layerIn(holder: object): Layer {
  return withoutBlanks(propertiesOf(holder, SHARED_SETTINGS));
}

function lay(below: unknown, above: unknown): unknown {
  if (!isRecord(above)) return above === undefined ? below : (above ?? undefined);
  const both = { ...(isRecord(below) ? below : {}), ...above };
  return withoutBlanks(both, (value) => value === null || value === undefined);
}

/** The shared settings of `base` under each layer in turn. `path` is where the last is written. */
export function settingsUnder(base: Level, layers: Layer[], path: KeyPath = []): Partial<Level> {
  const laid = SHARED_SETTINGS.map((key) => [
    key,
    layers.reduce<unknown>((below, layer) => lay(below, layer[key]), base[key]),
  ]);
  const { rules = {}, ...others } = withoutBlanks(Object.fromEntries(laid));
  const fresh = applyRules(createLevel(base.grid, base.kind), rules, [...path, 'rules']);
  return propertiesOf({ ...fresh, ...validate(SettingsSchema, others, path) }, SHARED_SETTINGS);
}

export function valueIn(layer: Layer, [key, name]: SettingPath): unknown {
  const value = layer[key];
  return name === undefined ? value : isRecord(value) ? value[name] : undefined;
}

/** With undefined, the layer no longer states the member. */
export function withValue(layer: Layer, [key, name]: SettingPath, value: unknown): Layer {
  if (name === undefined) return withoutBlanks({ ...layer, [key]: value });
  const members = withoutBlanks({ ...(layer[key] as object), [name]: value });
  return withValue(layer, [key], Object.keys(members).length > 0 ? members : undefined);
}

/** The members of the shared settings that `after` gives, and that are not as in `before`. */
export function changedMembers(before: Layer, after: Layer): SettingPath[] {
  return SHARED_SETTINGS.filter((key) => key in after)
    .flatMap((key): SettingPath[] => {
      const records = [before[key], after[key]].filter(isRecord);
      return records.length > 0 ? keysIn(...records).map((name) => [key, name]) : [[key]];
    })
    .filter((member) => !sameValue(valueIn(before, member), valueIn(after, member)));
}

/** The least that must be laid over `below` to give `wanted`. */
export function layerBetween(below: Layer, wanted: Layer): Layer {
  return changedMembers(below, wanted).reduce(
    (layer, member) => withValue(layer, member, valueIn(wanted, member) ?? null),
    {},
  );
}
