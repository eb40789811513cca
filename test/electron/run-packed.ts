// Starts an unpacked app.asar on the stand-in, asks for each page, and verifies a program.
import { readdirSync } from 'node:fs';
import Module, { createRequire } from 'node:module';
import { join, relative } from 'node:path';
import { createGrid } from '../../src/level/grid.ts';
import { createMaze } from '../../src/level/level.ts';
import { createPeer } from '../../src/transport/peer.ts';
import * as electron from './stand-in.ts';

const [app, program] = process.argv.slice(2);
const load = Module._load;
Module._load = (name, ...rest) => (name === 'electron' ? electron : load(name, ...rest));
process.argv = ['tileprobe', program];

const require = createRequire(import.meta.url);
require(join(app, require(join(app, 'package.json')).main));
await electron.app.whenReady();
const [window] = electron.seen.windows;
require(window.options.webPreferences.preload);

const built = join(import.meta.dirname, '../../dist/renderer');
const missingPages = [];
for (const entry of readdirSync(built, { recursive: true, withFileTypes: true })) {
  const page = new URL(relative(built, join(entry.parentPath, entry.name)), window.url);
  if (entry.isFile() && !(await electron.seen.serve(new Request(page))).ok) missingPages.push(page);
}

const bridge = electron.seen.exposed.tileprobe;
const { remote: host, receive } = createPeer(bridge.send, () => ({}));
bridge.onMessage(receive);
await host.app.start();
await host.app.setPreference('written', true);
const request = { level: createMaze(createGrid(40, 25, 9)), target: { program } };
const { tested, disagreements } = await host.verify.run(
  request,
  () => {},
  new AbortController().signal,
);
console.log(JSON.stringify({ missingPages, tested, disagreements }));
