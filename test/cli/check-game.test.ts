import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { serializeLevel } from '../../src/formats/level-json/serialize.ts';
import { cellarGame, cellarLevel, cellarWith } from '../game/explore/cellar.ts';
import { tileprobe } from '../support/cli.ts';
import { pacmanFiles } from '../support/games.ts';
import { buildNes, FIXED_PLATFORMER, PLATFORMER } from '../support/nes.ts';
import { scratch } from '../support/scratch.ts';
import { needTool } from '../support/tools.ts';

const SLOW = { timeout: 180_000 };

function json(cwd, ...args) {
  const { status, stdout, stderr } = tileprobe([...args, '--json'], { cwd });
  expect(stderr).toBe('');
  return { status, result: JSON.parse(stdout) };
}

function project(folder, settings, ...init) {
  expect(tileprobe(['init', ...init, '--rules', 'auto'], { cwd: folder }).status).toBe(0);
  const path = join(folder, 'tileprobe.json');
  writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, 'utf8')), ...settings }));
}

test('the sound example reaches what its rules do, and has no fault', SLOW, (context) => {
  needTool(context, 'nasm');
  const folder = scratch(pacmanFiles());
  const { reachable } = json(folder, 'check', 'pacman.json').result;
  expect(json(folder, 'check', 'pacman.json', '--game')).toMatchObject({
    status: 0,
    result: { reachable, complete: true, findings: [] },
  });
});

test('the faulty example has clips, which run replays into the wall', SLOW, (context) => {
  needTool(context, 'nasm');
  const folder = scratch(pacmanFiles());
  const { status, result } = json(folder, 'check', 'faulty.json', '--game');
  expect([status, result.complete, result.findings[0].kind]).toEqual([1, true, 'clip']);
  const clips = result.findings.filter(({ kind }) => kind === 'clip');
  for (const { keys, column, row } of [clips[0], clips.at(-1)]) {
    const peeks = ['--peek', 'pacManPosX', '--peek', 'pacManPosY'];
    const { peek } = json(folder, 'run', 'faulty.json', '--keys', keys, ...peeks).result;
    expect(Math.abs(peek.pacManPosX + 4 - 8 * column)).toBeLessThan(8);
    expect(Math.abs(peek.pacManPosY + 4 - 8 * row)).toBeLessThan(8);
  }
});

test('the platformer has a clipped corner and a coin out of reach', SLOW, (context) => {
  const { folder } = buildNes(context, PLATFORMER);
  project(folder, { game: { path: 'platformer.nes' } }, 'room.inc', '--label', 'level');
  const [{ complete, findings }] = json(folder, 'check', 'tileprobe.json', '--game').result;
  const clips = findings.filter(({ kind }) => kind === 'clip');
  expect([complete, clips.length > 0]).toEqual([true, true]);
  expect(findings.slice(clips.length)).toMatchObject([
    { kind: 'unreachable-pickup', column: 13, row: 3 },
  ]);
  const [{ keys, column, row }] = clips;
  const peeks = ['--peek', 'heroX:1', '--peek', 'heroY:1'];
  const { peek } = json(folder, 'run', 'tileprobe.json', '--keys', keys, ...peeks).result;
  expect([(peek.heroX + 15) >> 4, peek.heroY >> 4]).toEqual([column, row]);
});

test('the fixed platformer has no fault', SLOW, (context) => {
  const { folder } = buildNes(context, FIXED_PLATFORMER);
  project(folder, { game: { path: 'platformer.nes' } }, 'room.inc', '--label', 'level');
  expect(json(folder, 'check', 'tileprobe.json', '--game')).toMatchObject({
    status: 0,
    result: [{ complete: true, findings: [] }],
  });
});

test('the text names the line and the keys', (context) => {
  needTool(context, 'nasm');
  const rows = cellarWith([[4, 1, '*']]);
  const cwd = scratch({
    'game.asm': cellarGame({ rows, plate: 'xor cx, cx\n div cx' }),
    'level.json': serializeLevel(cellarLevel(rows)),
  });
  const { status, stdout } = tileprobe(['check', 'level.json', '--game'], { cwd });
  expect(status).toBe(1);
  expect(stdout).toMatch(
    /column 4, row 1, the game divided by zero.* at game\.asm:\d+\. \[crash\]/,
  );
  expect(stdout).toContain('replay: --keys "Right*10"');
});

test('a level that the game does not begin with is not held to another one’s play', (context) => {
  needTool(context, 'nasm');
  const other = cellarWith([
    [2, 1, '#'],
    [3, 3, '#'],
  ]);
  const table = cellarGame({ rows: other }).match(/^cellar:\n(  db .*\n)+/m)[0];
  const folder = scratch({ 'game.asm': cellarGame() + table.replace('cellar', 'cellar2') });
  const { game, rules } = cellarLevel();
  project(folder, { game, rules }, 'game.asm', '--label', 'cellar*');
  const { status, result } = json(folder, 'check', 'tileprobe.json', '--game');
  expect(result).toMatchObject([
    { level: 'cellar', complete: true, findings: [] },
    { level: 'cellar2', complete: false, reachable: 0, findings: [] },
  ]);
  expect([status, result[1].notes[0]]).toEqual([0, expect.stringContaining('does not begin with')]);
});

test('a game that no key moves is refused, with what to give', (context) => {
  needTool(context, 'nasm');
  const level = cellarLevel();
  const game = { ...level.game, position: { x: 'before', y: 'after' } };
  const cwd = scratch({ 'game.asm': cellarGame(), 'a.json': serializeLevel({ ...level, game }) });
  const { status, stderr } = tileprobe(['check', 'a.json', '--game'], { cwd });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/a\.json.*moves the player/)]);
});
