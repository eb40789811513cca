import { spawnSync } from 'node:child_process';
import { join } from 'node:path';

export const PROJECT = join(import.meta.dirname, '..', '..');
export const CLI = join(PROJECT, 'dist', 'cli', 'main.cjs');

/** Runs the built command line and returns its `status`, `stdout` and `stderr`. */
export function tileprobe(args, options = {}) {
  return spawnSync(process.execPath, [CLI, ...args], {
    encoding: 'utf8',
    maxBuffer: 1 << 28,
    ...options,
  });
}
