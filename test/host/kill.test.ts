import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { build } from 'vite';
import { expect, onTestFinished, test, vi } from 'vitest';
import { readLevel, updateFile } from '../../src/formats/formats.ts';
import { serializeLevel } from '../../src/formats/level-json/index.ts';
import { createAccess } from '../../src/host/access.ts';
import { createRecovery } from '../../src/host/recovery.ts';
import { scratch } from '../support/scratch.ts';

const KILLS = 200;

/** Two versions of a level and of a source file, which the saver goes back and forth between. */
async function prepareFiles(folder) {
  const row = `  db ${Array(200).fill('0x00').join(', ')} ; a row\n`;
  const source = { name: 'game.asm', bytes: Buffer.from(`Maze:\n${row.repeat(200)}`) };
  const { level } = await readLevel(source);
  const files = ['maze.json', 'game.asm'].map((name) => ({ name, whole: [], seen: new Set() }));
  for (const version of [0, 1]) {
    level.grid.cells.fill(version + 1);
    files[0].whole.push(Buffer.from(serializeLevel(level)));
    files[1].whole.push(Buffer.from((await updateFile(source, level, {})).bytes));
    for (const { name, whole } of files) {
      for (const copy of [name, `${version}-${name}`])
        writeFileSync(join(folder, copy), whole[version]);
    }
  }
  return files;
}

test(`after each of ${KILLS} kills, files are whole and unsaved work comes back`, async () => {
  const built = scratch();
  await build({
    configFile: false,
    logLevel: 'error',
    ssr: { noExternal: true },
    build: {
      ssr: join(import.meta.dirname, 'saver.ts'),
      outDir: built,
      rolldownOptions: { output: { format: 'cjs', entryFileNames: 'saver.cjs' } },
    },
  });
  const folder = scratch();
  vi.stubEnv('TILEPROBE_STATE_DIR', scratch());
  onTestFinished(() => void vi.unstubAllEnvs());
  const recovery = createRecovery(createAccess(), new AbortController().signal);
  const files = await prepareFiles(folder);

  for (let kill = 0; kill < KILLS; kill++) {
    const saver = spawn(process.execPath, [join(built, 'saver.cjs'), `${kill % 3}`], {
      cwd: folder,
    });
    const exited = once(saver, 'exit');
    await Promise.race([once(saver.stdout, 'data'), exited]);
    await delay(kill % 7);
    saver.kill('SIGKILL');
    expect((await exited)[1]).toBe('SIGKILL');

    for (const { name, whole, seen } of files) {
      const now = readFileSync(join(folder, name));
      seen.add(whole.findIndex((version) => version.equals(now)));
    }
    const [draft, ...others] = await recovery.claim();
    expect(files[0].whole.some((version) => version.equals(draft.content))).toBe(true);
    expect(others).toEqual([]);
    await recovery.drop(draft.id);
  }
  for (const { seen } of files) expect(seen).toEqual(new Set([0, 1]));
  // A draft left beside the file shows that a kill fell in the middle of a write.
  expect(readdirSync(folder).filter((name) => name.endsWith('.tmp'))).not.toEqual([]);
});
