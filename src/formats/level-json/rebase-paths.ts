import { dirname, isAbsolute, join, relative } from 'pathe';
import type { Level } from '../../level/level.ts';
import { isRecord } from '../../level/validate.ts';

function mapPaths<Value>(value: Value, change: (path: string) => string): Value {
  if (Array.isArray(value)) return value.map((item) => mapPaths(item, change)) as Value;
  if (!isRecord(value)) return value;
  const entries = Object.entries(value).map(([key, item]) => [
    key,
    key === 'path' && typeof item === 'string' ? change(item) : mapPaths(item, change),
  ]);
  return Object.fromEntries(entries);
}

/**
 * The level that was read at `from`, naming the same files when it is written at `to`. One that
 * was never saved has no `from`, and its absolute paths become relative.
 */
export function rebasePaths<L extends Level>(level: L, from: string | undefined, to: string): L {
  if (from !== undefined && dirname(from) === dirname(to)) return level;
  const rebase = (path: string) => {
    if (from === undefined) return isAbsolute(path) ? relative(dirname(to), path) : path;
    return isAbsolute(path) ? path : relative(dirname(to), join(dirname(from), path));
  };
  const { art, links, exports, schemaPath } = level;
  const schema = schemaPath?.includes('://') === false ? { schemaPath: rebase(schemaPath) } : {};
  return { ...level, ...mapPaths({ art, links, exports }, rebase), ...schema };
}
