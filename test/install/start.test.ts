import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, cpSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { expect, onTestFinished, test } from 'vitest';
import { connect } from '../host/served.ts';
import { PROJECT } from '../support/cli.ts';
import { scratch } from '../support/scratch.ts';

// The stand-ins for Electron and for the browser are shell scripts.
test.skipIf(process.platform !== 'linux')(
  'where Electron cannot start, npm start says why and serves the example',
  async () => {
    const clone = scratch({ 'scripts/build.mjs': '// The built files are linked.' });
    for (const name of ['scripts/start.mjs', 'scripts/setup.mjs', 'levels']) {
      cpSync(join(PROJECT, name), join(clone, name), { recursive: true });
    }
    for (const name of ['node_modules', 'dist'])
      symlinkSync(join(PROJECT, name), join(clone, name));
    const programs = scratch({
      electron: '#!/bin/sh\necho "[1:0101/000000:FATAL:main.cc] No usable sandbox" >&2\nexit 1\n',
      'xdg-open': '#!/bin/sh\n',
    });
    for (const name of ['electron', 'xdg-open']) chmodSync(join(programs, name), 0o755);
    const env = {
      PATH: programs,
      DISPLAY: ':stand-in',
      ELECTRON_OVERRIDE_DIST_PATH: programs,
      TILEPROBE_STATE_DIR: scratch(),
    };
    const start = spawn(process.execPath, ['scripts/start.mjs'], {
      cwd: clone,
      env,
      detached: true,
    });
    onTestFinished(() => void process.kill(-start.pid));

    const [[reason], [url]] = await Promise.all(
      [start.stderr, start.stdout].map((stream) => once(createInterface(stream), 'line')),
    );
    expect(reason).toMatch(/^Electron cannot start.*: No usable sandbox$/);
    const { host } = await connect(url);
    expect(await host.app.start()).toMatchObject({
      folder: clone,
      files: [join(clone, 'levels/mazes/arcade.json')],
    });
  },
);
