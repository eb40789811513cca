import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tileprobe } from '../support/cli.ts';
import { scratch } from '../support/scratch.ts';

const GAME = 'maze db 1,2\n     db 3,4\ncopy db 1,2\n     db 3,4\n';

function linkedGame() {
  const cwd = scratch({ 'game.asm': GAME });
  const run = (...args) => tileprobe(args, { cwd });
  const read = (name) => readFileSync(join(cwd, name), 'utf8');
  const edit = (name, from, to) => {
    expect(read(name)).toContain(from);
    writeFileSync(join(cwd, name), read(name).replace(from, to));
  };
  expect(
    run('link', 'maze.json', 'game.asm', '--label', 'maze', '--rules', 'two-corners').status,
  ).toBe(0);
  expect(run('link', 'maze.json', 'game.asm', '--label', 'copy').status).toBe(0);
  return { cwd, run, read, edit, cells: () => run('convert', 'maze.json', '-', '--to', 'csv') };
}

test('a change in the source is what commands see, and link copies it everywhere', () => {
  const { run, read, edit, cells } = linkedGame();
  expect(cells()).toMatchObject({ stdout: '1,2\n3,4\n', stderr: '' });
  edit('game.asm', '3,4', '3,9');
  expect(cells()).toMatchObject({
    stdout: '1,2\n3,9\n',
    stderr: expect.stringMatching(/maze in game.asm has changed.*\n.*copy in game.asm is behind/),
  });
  expect(run('link', 'maze.json').status).toBe(0);
  expect(read('game.asm')).toBe(GAME.replaceAll('3,4', '3,9'));
  expect(cells()).toMatchObject({ stdout: '1,2\n3,9\n', stderr: '' });
  expect(JSON.parse(read('maze.json')).rules.walls).toEqual(['0x01']);
});

test('a change in the level is kept, and the source is said to be behind', () => {
  const { run, read, edit, cells } = linkedGame();
  edit('maze.json', '03 04', '03 07');
  expect(cells()).toMatchObject({
    stdout: '1,2\n3,7\n',
    stderr: expect.stringContaining('maze in game.asm is behind'),
  });
  run('link', 'maze.json');
  expect(read('game.asm')).toBe(GAME.replaceAll('3,4', '3,7'));
});

test.for([
  ['source', '3,9'],
  ['level', '3,7'],
])('when both have changed nothing is chosen, until --take %s', ([side, row]) => {
  const { run, read, edit, cells } = linkedGame();
  edit('maze.json', '03 04', '03 07');
  edit('game.asm', '3,4', '3,9');
  const before = [read('maze.json'), read('game.asm')];
  for (const refused of [run('check', 'maze.json'), run('link', 'maze.json')]) {
    expect(refused).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('not known which are newer'),
    });
  }
  expect([read('maze.json'), read('game.asm')]).toEqual(before);
  expect(run('link', 'maze.json', '--take', side).status).toBe(0);
  expect(read('game.asm')).toBe(GAME.replaceAll('3,4', row));
  expect(cells()).toMatchObject({ stdout: `1,2\n${row}\n`, stderr: '' });
});

test('a missing source is noted, and one outside the folder needs leave', () => {
  const { cwd, run, cells } = linkedGame();
  writeFileSync(join(cwd, 'other.asm'), GAME);
  rmSync(join(cwd, 'game.asm'));
  expect(cells()).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('game.asm is not there'),
  });

  const inner = join(scratch(), 'maze.json');
  expect(run('link', inner, 'other.asm', '--label', 'maze').status).toBe(0);
  expect(run('link', inner)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--allow'),
  });
  expect(run('link', inner, '--allow', cwd).status).toBe(0);
});
