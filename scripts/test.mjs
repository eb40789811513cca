// Sets up a fresh clone and runs the tests. Arguments go to Vitest.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { BROWSERS } from './browsers.mjs';
import { installPackages, node, PROJECT, run } from './setup.mjs';

/** The real tools that tests compare with, each with the Debian packages that it needs. */
const TOOLS = {
  chromium: 'chromium',
  nasm: 'nasm',
  dosbox: 'dosbox',
  gcc: 'gcc',
  'g++': 'g++',
  clang: ['clang', 'libclang-rt-dev'],
  ca65: 'cc65',
  tiled: 'tiled',
  acme: 'acme',
  dasm: 'dasm',
  '64tass': '64tass',
  pasmo: 'pasmo',
  'llvm-mc': 'llvm',
  python3: 'python3',
  git: 'git',
};

installPackages();
const { default: which } = await import('which');
const isInstalled = (tool) => which.sync(tool, { nothrow: true }) !== null;

const missing = Object.keys(TOOLS).filter((tool) => !isInstalled(tool));
if (missing.length > 0 && process.getuid?.() === 0 && existsSync('/etc/debian_version')) {
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  const packages = missing.flatMap((tool) => TOOLS[tool]);
  run('apt-get', ['update', '-qq'], { env });
  run('apt-get', ['install', '-qq', '--no-install-recommends', 'libc6-dev', ...packages], { env });
}

if (!BROWSERS.some(isInstalled)) {
  // If this fails too, the browser tests are skipped and say why.
  const playwright = join(PROJECT, 'node_modules/playwright-core/cli.js');
  spawnSync(process.execPath, [playwright, 'install', '--no-shell', 'chromium'], {
    stdio: 'inherit',
  });
  const { chromium } = await import('playwright-core');
  process.env.PATH += delimiter + dirname(chromium.executablePath());
}

node('scripts/build.mjs');
node('node_modules/vitest/vitest.mjs', 'run', ...process.argv.slice(2));
