import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { writeSafely } from '../../src/host/safe-write.ts';
import { CLI } from '../support/cli.ts';
import { scratch } from '../support/scratch.ts';
import { needTool } from '../support/tools.ts';

const NEW = Buffer.from('new');
const text = (path) => fs.readFileSync(path, 'utf8');
const isWindows = process.platform === 'win32';

function oldFile(name = 'maze.json') {
  const folder = scratch({ [name]: 'the old one' });
  return { folder, path: join(folder, name) };
}

test('a name with spaces and accents is replaced, and nothing is left beside it', async () => {
  const { folder, path } = oldFile('château niveau 1.json');
  await writeSafely(path, NEW);
  expect(text(path)).toBe('new');
  expect(fs.readdirSync(folder)).toEqual(['château niveau 1.json']);
});

test('a name as long as the file system allows can be written', async () => {
  const { path } = oldFile(`${'n'.repeat(250)}.json`);
  await writeSafely(path, NEW);
  expect(text(path)).toBe('new');
});

describe('what is kept', () => {
  test.skipIf(isWindows).each([0o600, 0o755, 0o666])('permissions %d', async (mode) => {
    const { path } = oldFile();
    fs.chmodSync(path, mode);
    await writeSafely(path, NEW);
    expect(fs.statSync(path).mode & 0o777).toBe(mode);
  });

  test.skipIf(isWindows)('the owner', async () => {
    const { path } = oldFile();
    if (process.getuid() === 0) fs.chownSync(path, 1234, 5678);
    const { uid, gid } = fs.statSync(path);
    await writeSafely(path, NEW);
    expect(fs.statSync(path)).toMatchObject({ uid, gid });
  });

  test.skipIf(isWindows).each(['maze.json', 'not-there-yet.json'])(
    'a symbolic link to %s',
    async (target) => {
      const { folder } = oldFile();
      fs.symlinkSync(target, join(folder, 'link.json'));
      await writeSafely(join(folder, 'link.json'), NEW);
      expect(fs.readlinkSync(join(folder, 'link.json'))).toBe(target);
      expect(text(join(folder, target))).toBe('new');
    },
  );

  test('a hard link', async () => {
    const { folder, path } = oldFile();
    fs.linkSync(path, join(folder, 'twin.json'));
    await writeSafely(path, NEW);
    expect(text(join(folder, 'twin.json'))).toBe('new');
    expect(fs.readdirSync(folder)).toHaveLength(2);
  });
});

describe('what is refused', () => {
  test('a read-only file', async () => {
    const { path } = oldFile();
    fs.chmodSync(path, 0o444);
    await expect(writeSafely(path, NEW)).rejects.toThrow(/maze\.json: .*read-only/);
    expect(text(path)).toBe('the old one');
  });

  test('a deleted folder', async () => {
    const path = join(scratch(), 'gone', 'maze.json');
    await expect(writeSafely(path, NEW)).rejects.toThrow(/maze\.json: .*folder does not exist/);
  });

  test('a folder', async () => {
    await expect(writeSafely(scratch(), NEW)).rejects.toThrow('it is a folder');
  });

  test('an outside edit between the read and the write', async () => {
    const { folder, path } = oldFile();
    const writing = writeSafely(path, NEW, { expected: Buffer.from('the old one') });
    fs.writeFileSync(path, 'another one');
    await expect(writing).rejects.toThrow('changed by another program');
    expect(text(path)).toBe('another one');
    expect(fs.readdirSync(folder)).toEqual(['maze.json']);
  });

  test('a file that appeared where none was expected', async () => {
    const { path } = oldFile();
    await expect(writeSafely(path, NEW, { expected: null })).rejects.toThrow('changed by another');
  });

  test('all but one of several writers that read the same bytes', async () => {
    const { path } = oldFile();
    const expected = fs.readFileSync(path);
    const names = ['first', 'second', 'third'];
    const writes = names.map((name) => writeSafely(path, Buffer.from(name), { expected }));
    const results = await Promise.allSettled(writes);
    expect(names.filter((_, index) => results[index].status === 'fulfilled')).toEqual([text(path)]);
  });

  // A limit on file size fails as a full disk does: a short write, and then an error.
  test.skipIf(isWindows)('a disk that fills up halfway', (context) => {
    const folder = scratch({ 'big.bin': Buffer.alloc(100_000, 7), 'out.bin': 'the old one' });
    const convert = [process.execPath, CLI, 'convert', 'big.bin', 'out.bin', '--width', '100'];
    const limited = ['-c', 'ulimit -f 20; exec "$@"', 'sh', ...convert];
    const done = spawnSync(needTool(context, 'sh'), limited, { cwd: folder, encoding: 'utf8' });
    expect(done.stderr).toMatch(/out\.bin: cannot be written: the disk has no room/);
    expect(done.status).not.toBe(0);
    expect(text(join(folder, 'out.bin'))).toBe('the old one');
    expect(fs.readdirSync(folder)).toEqual(['big.bin', 'out.bin']);
  });
});
