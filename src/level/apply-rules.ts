import { isRecord, type KeyPath, validate, ValueError } from '../base/schema.ts';
import { KIND_TRAITS } from './kinds.ts';
import type { Level } from './level.ts';

/** Objects are merged key by key, lists are replaced whole, and null takes a key away. */
function merge(kept: unknown, changes: unknown): unknown {
  if (!isRecord(kept) || !isRecord(changes)) return changes;
  const merged = Object.entries(changes).map(([key, value]) => [
    key,
    merge(Object.hasOwn(kept, key) ? kept[key] : undefined, value),
  ]);
  const all = Object.entries({ ...kept, ...Object.fromEntries(merged) });
  return Object.fromEntries(all.filter(([, value]) => value !== null && value !== undefined));
}

/** The level with some of its rules changed. `path` is where `changes` lie in their file. */
export function applyRules<L extends Level>(level: L, changes: unknown, path: KeyPath = []): L {
  if (!isRecord(changes)) throw new ValueError(path, 'rules are an object: { "key": value }');
  const rules = validate(KIND_TRAITS[level.kind].rulesSchema, merge(level.rules, changes), path);
  if ('player' in rules && rules.actors.some(({ name }) => name === rules.player)) {
    const problem = `each actor needs a name of its own, other than "${rules.player}"`;
    throw new ValueError([...path, 'actors' in changes ? 'actors' : 'player'], problem);
  }
  return { ...level, rules };
}
