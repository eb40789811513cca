import * as v from 'valibot';
import { InputError } from './errors.ts';

export type KeyPath = (string | number)[];

/** A value that breaks its schema. Whoever holds the text can turn `path` into a line and column. */
export class ValueError extends InputError {
  constructor(
    readonly path: KeyPath,
    readonly problem: string,
  ) {
    const name = path.map((key) => (typeof key === 'number' ? `[${key}]` : `.${key}`)).join('');
    super(name ? `${name.replace(/^\./, '')}: ${problem}` : problem);
  }
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function problemOf(issue: v.BaseIssue<unknown>): string {
  const { type, expected, received, message } = issue;
  if (!message.startsWith('Invalid ')) return message;
  const last = issue.path?.at(-1);
  if (expected === 'never') {
    return last?.type === 'array' ? 'one value too many' : 'there is no such key';
  }
  if (received === 'undefined') return 'this is missing';
  if (type === 'integer') return `expected a whole number, not ${received}`;
  if (!expected) return message;
  const wanted = expected.replace('>=', 'at least ').replace('<=', 'at most ');
  return `expected ${wanted}${type.endsWith('length') ? ' items' : ''}, not ${received.slice(0, 60)}`;
}

/** Of a union's branches, the one that got furthest is the one that was meant. */
function errorOf(issue: v.BaseIssue<unknown>, above: KeyPath): ValueError {
  const path = [...above, ...(issue.path ?? []).map(({ key }) => key as string | number)];
  return (issue.issues ?? [])
    .map((branch) => errorOf(branch, path))
    .reduce(
      (best, next) => (next.path.length > best.path.length ? next : best),
      new ValueError(path, problemOf(issue)),
    );
}

/** `value` with its keys in the schema's order, or a `ValueError` for its first fault. */
export function validate<Schema extends v.GenericSchema>(
  schema: Schema,
  value: unknown,
  path: KeyPath = [],
): v.InferOutput<Schema> {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  throw errorOf(result.issues[0], path);
}

export function integer(low: number, high: number) {
  return v.pipe(v.number(), v.integer(), v.minValue(low), v.maxValue(high));
}

export function pair(low: number, high: number) {
  return v.strictTuple([integer(low, high), integer(low, high)]);
}
