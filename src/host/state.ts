import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import envPaths from 'env-paths';
import pLimit from 'p-limit';
import * as v from 'valibot';
import { readIfPresent } from './read-input.ts';
import { writeSafely } from './safe-write.ts';

/** Where preferences, recent files, consent and unsaved work are kept. */
export function statePath(...names: string[]): string {
  const folder = process.env.TILEPROBE_STATE_DIR || envPaths('tileprobe', { suffix: '' }).data;
  return join(folder, ...names);
}

/** Changes to the state run one at a time, in the order in which they were asked for. */
export const inTurn = pLimit(1);

export function writeState(path: string, bytes: Uint8Array): Promise<void> {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  return writeSafely(path, bytes);
}

/** A small JSON file that every window shares. One that is missing or damaged counts as `empty`. */
export function stateFile<T>(name: string, schema: v.GenericSchema<T>, empty: T) {
  function read(): T {
    try {
      return v.parse(schema, JSON.parse(new TextDecoder().decode(readIfPresent(statePath(name)))));
    } catch {
      return empty;
    }
  }
  function update(change: (value: T) => T): Promise<void> {
    return inTurn(() => {
      const text = `${JSON.stringify(change(read()), undefined, 2)}\n`;
      return writeState(statePath(name), Buffer.from(text));
    });
  }
  return { read, update };
}
