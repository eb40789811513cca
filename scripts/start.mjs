// Sets up a fresh clone and opens the editor: in Electron, or else in a browser.
import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { installPackages, node, PROJECT } from './setup.mjs';

const EXAMPLE = join(PROJECT, 'levels', 'mazes', 'arcade.json');
const DOWNLOAD_LIMIT_MS = 600_000;
/** A failure later than this is not a failure to start. */
const START_LIMIT_MS = 20_000;

function causeOf({ error, stderr, status, signal }) {
  const lines = (stderr ?? '').split(/\r?\n/).filter((line) => line.trim() !== '');
  const line = error?.message ?? lines.find((text) => /fatal|error/i.test(text)) ?? lines[0];
  // Chromium starts each line with a process number and a time, in brackets.
  return line?.replace(/^\[.*?\]\s*/, '').trim() ?? `it ended with ${signal ?? status}`;
}

/** Runs the app to its end. Returns the reason if it cannot start. */
function runElectron(file) {
  // An editor's terminal may set this, and Electron would then act as plain Node.
  const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env;
  if (process.platform === 'linux' && !env.DISPLAY && !env.WAYLAND_DISPLAY) {
    return 'there is no display';
  }
  const require = createRequire(import.meta.url);
  const options = { env, encoding: 'utf8', maxBuffer: Infinity };
  if (!env.ELECTRON_OVERRIDE_DIST_PATH) {
    console.error('Starting Electron. The first time, it is downloaded.');
    const installer = require.resolve('electron/install.js');
    const download = spawnSync(process.execPath, [installer], {
      ...options,
      timeout: DOWNLOAD_LIMIT_MS,
    });
    if (download.status !== 0) return `it could not be downloaded (${causeOf(download)})`;
  }
  const started = Date.now();
  const app = spawnSync(require('electron'), [PROJECT, file], options);
  if (app.status !== 0 && Date.now() - started < START_LIMIT_MS) return causeOf(app);
  process.exitCode = app.status ?? 1;
}

installPackages();
node('scripts/build.mjs', 'cli', 'renderer', 'electron');

const [given] = process.argv.slice(2);
const file = given ? resolve(process.env.INIT_CWD ?? '', given) : EXAMPLE;
const reason = runElectron(file);
if (reason) {
  console.error(`Electron cannot start, so the editor is served to a browser: ${reason}`);
  node('dist/cli/main.cjs', 'edit', file, ...(given ? [] : ['--folder', PROJECT]));
}
