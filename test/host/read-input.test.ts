import { symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { namedFileReader, readInput } from '../../src/host/read-input.ts';
import { scratch } from '../support/scratch.ts';

const text = (bytes) => Buffer.from(bytes).toString();

test('a missing file, a folder and a file past the limit are each named with the cause', async () => {
  const folder = scratch({ 'huge.bin': '' });
  truncateSync(join(folder, 'huge.bin'), 64 * 1024 * 1024 + 1);
  await expect(readInput(join(folder, 'no.bin'))).rejects.toThrow('no.bin: there is no such file');
  await expect(readInput(folder)).rejects.toThrow('is a folder');
  await expect(readInput(join(folder, 'huge.bin'))).rejects.toThrow(/huge\.bin: .*64 MiB/);
});

test('a file beside it is found by a path written on Windows', async () => {
  const folder = scratch({ 'game.asm': '', 'inc/tiles.inc': 'WALL equ 9' });
  const { readBeside } = await readInput(join(folder, 'game.asm'));
  expect(text(await readBeside('inc\\tiles.inc'))).toBe('WALL equ 9');
  expect(await readBeside('inc/other.inc')).toBeUndefined();
});

test('a level reads outside its folder only what the user allows', async () => {
  const folder = scratch({ 'level/own.png': 'own', 'level-art/far.png': 'far' });
  symlinkSync(join(folder, 'level-art'), join(folder, 'level', 'link'), 'junction');
  const level = join(folder, 'level', 'maze.json');
  expect(text(await namedFileReader(level)('own.png'))).toBe('own');
  for (const path of ['../level-art/far.png', 'link/far.png', join(folder, 'level-art/far.png')]) {
    await expect(namedFileReader(level)(path)).rejects.toThrow('--allow');
    expect(text(await namedFileReader(level, [join(folder, 'level-art')])(path))).toBe('far');
  }
});
