import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode } from 'fast-png';
import { expect, test } from 'vitest';
import { tileprobe } from '../support/cli.ts';
import { mazeGame } from '../support/maze-games.ts';
import { scratch } from '../support/scratch.ts';
import { needTool } from '../support/tools.ts';

const SLOW = { timeout: 90_000 };
const TRAITS = { position: 'fields', probes: 'pixels', tile: 8, title: true, keys: 'A D W S' };
const GAME = mazeGame(5, { ...TRAITS, storage: 'header', fault: 'unreachable-pickup' });

function folderWith(context, files) {
  needTool(context, 'nasm');
  const cwd = scratch(files);
  return { cwd, run: (...args) => tileprobe(args, { cwd }) };
}

test('the project works at once with check, render and run', SLOW, (context) => {
  const { cwd, run } = folderWith(context, { 'main.asm': GAME.source });
  const adopted = run('adopt', 'main.asm');
  expect(adopted.stderr).toBe('');
  expect(adopted.stdout).toContain(
    `as the game does at all ${GAME.model.reachable.size} reachable`,
  );

  const [{ reachable, findings }] = JSON.parse(run('check', 'tileprobe.json', '--json').stdout);
  expect(reachable).toBe(GAME.model.reachable.size);
  expect(findings).toMatchObject(GAME.model.faults);

  const played = run('run', 'tileprobe.json', '--keys', 'D', '--peek', 'things+2', '--json');
  expect(JSON.parse(played.stdout).peek['things+2']).toBe(GAME.start[0] + GAME.speed);

  expect(run('render', 'tileprobe.json', 'out.png', '--scale', '1').status).toBe(0);
  expect(decode(readFileSync(join(cwd, 'out.png'))).width).toBe(8 * GAME.rows[0].length);
});

test('a table in a file that the source takes in whole is linked to that file', SLOW, (context) => {
  const { source, rows, values } = mazeGame(5, { ...TRAITS, storage: 'bytes', fault: 'none' });
  const { cwd, run } = folderWith(context, {
    'main.asm': source.replace(/plan:[^]*spare:/, 'plan: incbin "maze.bin"\nspare:'),
    'maze.bin': Uint8Array.from(rows.join(''), (cell) => values[cell]),
  });
  expect(run('adopt', 'main.asm').status).toBe(0);
  const { levels } = JSON.parse(readFileSync(join(cwd, 'tileprobe.json'), 'utf8'));
  expect(levels[0].links).toMatchObject([{ path: 'maze.bin', width: rows[0].length }]);
});

test('a game with files outside its folder is told what to allow', SLOW, (context) => {
  const { source } = mazeGame(5, { ...TRAITS, storage: 'bytes', fault: 'none' });
  const [table] = source.match(/plan:[^]*(?=spare:)/);
  const { run } = folderWith(context, {
    'code/main.asm': source.replace(table, '%include "../maps/one.inc"\n'),
    'maps/one.inc': table,
  });
  expect(run('adopt', 'code/main.asm').stderr).toMatch(/other commands --allow "maps"\n$/);
  expect(run('check', 'code/tileprobe.json').status).toBe(2);
  const checked = run('check', 'code/tileprobe.json', '--game', '--allow', 'maps');
  expect(checked).toMatchObject({ status: 0, stderr: '' });
});

test.for(['tileprobe.json', 'tileprobe-tiles.png'])('%s is not replaced', SLOW, (name, context) => {
  const { cwd, run } = folderWith(context, { 'main.asm': GAME.source, [name]: 'mine' });
  const { status, stderr } = run('adopt', 'main.asm');
  expect([status, stderr]).toEqual([2, expect.stringContaining('--force')]);
  expect(readdirSync(cwd).sort()).toEqual(['main.asm', name]);
  expect(readFileSync(join(cwd, name), 'utf8')).toBe('mine');
});

test('a program that is no game is refused, and nothing is written', SLOW, (context) => {
  const { cwd, run } = folderWith(context, { 'main.asm': 'org 0x100\nint 0x20\n' });
  const { status, stderr } = run('adopt', 'main.asm');
  expect([status, stderr]).toEqual([2, expect.stringMatching(/main\.asm.*the game/)]);
  expect(readdirSync(cwd)).toEqual(['main.asm']);
});
