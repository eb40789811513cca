import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode } from 'fast-png';
import { expect, test } from 'vitest';
import { serializeLevel } from '../../src/formats/level-json/serialize.ts';
import { tileprobe } from '../support/cli.ts';
import { platformerLevel, roomGame, roomLevel } from '../support/games.ts';
import { PLATFORMER } from '../support/nes.ts';
import { makePng } from '../support/png.ts';
import { scratch } from '../support/scratch.ts';
import { needTool } from '../support/tools.ts';

function folderWith(context, source, others = {}) {
  needTool(context, 'nasm');
  const cwd = scratch({ 'game.asm': source, ...others });
  return { cwd, run: (...args) => tileprobe(args, { cwd }) };
}

test('plays a key a frame, and reports variables and the screen', (context) => {
  const { cwd, run } = folderWith(context, roomGame({ title: 'polled' }));
  const options = [
    '--start-keys',
    'Enter',
    '--keys',
    'Right*20 . Down',
    '--screen',
    'out.png',
    '--json',
  ];
  const peeks = ['hero', 'passes:1', 'maze+16:4'].flatMap((name) => ['--peek', name]);
  const { stdout, stderr, status } = run('run', 'game.asm', ...options, ...peeks);
  expect([stderr, status]).toEqual(['', 0]);
  expect(JSON.parse(stdout)).toEqual({
    frames: 22,
    peek: { hero: 41, passes: 22, 'maze+16': 1 },
    loop: 'mainLoop',
  });
  const { width, height, data, palette } = decode(readFileSync(join(cwd, 'out.png')));
  expect([width, height, palette[data[0]], palette[data[8 * 320 + 8]]]).toEqual([
    320,
    200,
    [0, 0, 170],
    [0, 0, 0],
  ]);
  expect(readdirSync(cwd)).toEqual(['game.asm', 'out.png']);
});

test('takes flags for the assembler', (context) => {
  const { run } = folderWith(context, roomGame().replace('hero: dw 18', '%include "hero.inc"'), {
    'parts/hero.inc': 'hero: dw START',
  });
  expect(run('run', 'game.asm', '-D', 'START=19', '-I', 'parts', '--peek', 'hero').stdout).toBe(
    '0 frames of the loop at mainLoop\nhero = 19 (0x0013)\n',
  );
});

test.for([
  [{}, ['--peek', 'her0'], /no label "her0"; did you mean hero\?/],
  [{}, ['--peek', 'hero:3'], /1, 2 or 4 bytes/],
  [{}, ['--loop', 'maze'], /"maze" is data/],
  [{}, ['--keys', 'Lfet'], /"Lfet" is not a key/],
  [{ pace: 'mov ax, nowhere' }, [], /game\.asm:\d+: .*nowhere/],
  [
    { title: 'polled' },
    ['--keys', 'Left*2'],
    /waits for a key at game\.asm:\d+.*--start-keys "Enter"/,
  ],
])('names the cause: %j %j', ([variant, options, message], context) => {
  const { stderr, status } = folderWith(context, roomGame(variant)).run(
    'run',
    'game.asm',
    ...options,
  );
  expect(stderr).toMatch(message);
  expect(status).toBe(2);
});

test('a crash is a fault, and an exit is none', (context) => {
  const after = (code) => roomGame({ pace: `cmp word [passes], 2\njne .on\n${code}\n.on:` });
  const play = (code) =>
    folderWith(context, after(code)).run('run', 'game.asm', '--loop', 'mainLoop', '--keys', '.*9');
  expect(play('xor cx, cx\ndiv cx')).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/game\.asm:\d+, in frame 3/),
  });
  expect(play('int 0x20')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('2 frames'),
  });
});

test("plays a level's own cells, and check replays its cases", (context) => {
  const { cwd, run } = folderWith(context, roomGame({ title: 'blocking' }));
  const level = roomLevel();
  const cases = [{ name: 'east wall', keys: 'Right*9', expect: { hero: 25 } }];
  const save = () =>
    writeFileSync(
      join(cwd, 'room.json'),
      serializeLevel({ ...level, game: { startKeys: 'Space', cases } }),
    );
  const failures = () =>
    JSON.parse(run('check', 'room.json', '--json').stdout).findings.filter(
      ({ kind }) => kind === 'failed-case',
    );
  save();
  expect(failures()).toEqual([]);
  level.grid.cells[22] = 1;
  save();
  expect(failures()).toMatchObject([
    { message: expect.stringContaining('"east wall" fails: hero is 21, not 25') },
  ]);
  expect(run('run', 'room.json', '--keys', 'Right*9', '--peek', 'hero').stdout).toContain(
    'hero = 21',
  );
});

test('a level cannot name a game outside its folder', (context) => {
  const level = { ...roomLevel(), links: [], game: { path: '../game.asm' } };
  const { run } = folderWith(context, roomGame(), { 'sent/room.json': serializeLevel(level) });
  expect(run('run', 'sent/room.json')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--allow'),
  });
  expect(run('run', 'sent/room.json', '--allow', '.').status).toBe(0);
});

test("a level's command is run only with --build", async (context) => {
  needTool(context, 'cl65');
  const cwd = scratch({ ...PLATFORMER, 'room.json': serializeLevel(await platformerLevel()) });
  const run = (...options) => tileprobe(['run', 'room.json', '--keys', '.*3', ...options], { cwd });
  expect(run()).toMatchObject({ status: 2, stderr: expect.stringContaining('--build runs it') });
  expect(readdirSync(cwd)).not.toContain('platformer.nes');
  expect(run('--build')).toMatchObject({ status: 0, stdout: expect.stringContaining('3 frames') });
});

test('--screen replaces its own picture, and art only with --force', (context) => {
  const { cwd, run } = folderWith(context, roomGame({}));
  const art = Buffer.from(makePng(320, 200, () => [9, 9, 9]));
  writeFileSync(join(cwd, 'title.png'), art);
  const shoot = (...more) => run('run', 'game.asm', '--screen', 'title.png', ...more);
  expect(shoot()).toMatchObject({ status: 2, stderr: expect.stringContaining('--force') });
  expect(readFileSync(join(cwd, 'title.png'))).toEqual(art);
  expect([shoot('--force').status, shoot().status]).toEqual([0, 0]);
  expect(readFileSync(join(cwd, 'title.png'))).not.toEqual(art);
});
