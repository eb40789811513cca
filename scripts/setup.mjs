// These scripts run before anything is installed, so they use Node alone.
import { spawnSync } from 'node:child_process';
import { existsSync, lstatSync, statSync } from 'node:fs';
import { join } from 'node:path';

export const PROJECT = join(import.meta.dirname, '..');

/** Runs a program in the project's folder, and ends this script if it fails. */
export function run(program, args, options = {}) {
  const { status, error } = spawnSync(program, args, {
    cwd: PROJECT,
    stdio: 'inherit',
    ...options,
  });
  if (error) console.error(`${program} could not be run: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

export function node(script, ...args) {
  run(process.execPath, [join(PROJECT, script), ...args]);
}

/** Installs the packages if they are missing or older than the lock file. */
export function installPackages() {
  // A linked folder belongs to another checkout, and `npm ci` would empty it.
  if (lstatSync(join(PROJECT, 'node_modules'), { throwIfNoEntry: false })?.isSymbolicLink()) return;
  const changed = (path) => statSync(join(PROJECT, path)).mtimeMs;
  const installed = 'node_modules/.package-lock.json';
  if (existsSync(join(PROJECT, installed)) && changed(installed) >= changed('package-lock.json')) {
    return;
  }
  console.error('Installing the packages.');
  // npm is a batch file on Windows, which only a shell can start.
  run('npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error', [], {
    shell: true,
  });
}
