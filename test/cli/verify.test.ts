import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PROJECT, tileprobe } from '../support/cli.ts';
import { mazeGame } from '../support/maze-games.ts';
import { compileHarness, CORNERS, example, EXAMPLES } from '../support/routines.ts';
import { scratch } from '../support/scratch.ts';
import { needTool } from '../support/tools.ts';

const MAZE = join(PROJECT, 'levels', 'mazes', 'rings.json');
const WELL = join(PROJECT, 'levels', 'playfields', 'tuck.json');
const FAULTY = join(EXAMPLES, 'maze', 'is-colliding-faulty.asm');

test('a routine in C is printed beside its faults, and a stray read fails the run', (context) => {
  needTool(context, 'gcc');
  const faulty = tileprobe([
    'verify',
    WELL,
    '--program',
    join(EXAMPLES, 'playfield/does-collide-faulty.c'),
  ]);
  expect(faulty.status).toBe(1);
  expect(faulty.stdout).toMatch(/fieldMask is 0x\w{4}, not 0x\w{4}: bits 0x\w{4} differ/);
  expect(faulty.stdout).toMatch(/^ +19 +if \(row >= FIELD_HEIGHT - 1\)/m);

  const source = example('playfield/does-collide.c', [
    'fieldMask = 0;',
    'fieldMask = 0; volatile int v = playField[y][0];',
  ]);
  const program = join(scratch({ 'game.c': source }), 'game.c');
  const stray = tileprobe(['verify', WELL, '--program', program]);
  expect(stray.status).toBe(1);
  expect(stray.stdout).toContain(
    'game.c:16 reads outside an array at -2,-2, with T in rotation 0 on the level.',
  );
});

test('an assembled program needs no nasm, and its source does', (context) => {
  const cwd = scratch({
    'game.asm': `[map symbols game.map]\n${example('maze/is-colliding.asm')}`,
  });
  execFileSync(needTool(context, 'nasm'), ['game.asm', '-o', 'game.com'], { cwd });
  const options = { cwd, env: { PATH: cwd } };
  const args = ['verify', MAZE, '--json', '--program'];
  const done = tileprobe([...args, 'game.com', '--map', 'game.map'], options);
  expect(done).toMatchObject({ status: 0, stderr: '' });
  expect(JSON.parse(done.stdout)).toMatchObject({
    tested: 56425,
    disagreements: 0,
    first: [],
    observedProbes: CORNERS,
  });
  expect(tileprobe([...args, 'game.asm'], options).stderr).toMatch(/nasm is not on the PATH/);
});

test("the tutorial's fault is explained, and its saved rules make check find a clip", (context) => {
  needTool(context, 'nasm');
  const rules = join(scratch(), 'observed.json');
  const done = tileprobe(['verify', MAZE, '--program', FAULTY, '--save-rules', rules]);
  expect(done.status).toBe(1);
  const manual = readFileSync(join(PROJECT, 'docs', 'verifying.md'), 'utf8');
  expect(manual).toContain(done.stdout.slice(0, done.stdout.lastIndexOf('\n\n')));
  const { findings } = JSON.parse(tileprobe(['check', MAZE, '--rules', rules, '--json']).stdout);
  expect(findings).toContainEqual(expect.objectContaining({ kind: 'clip' }));
});

test('saved rules never replace other work', (context) => {
  needTool(context, 'nasm');
  const path = join(scratch({ 'mine.json': '{"speed": 3}' }), 'mine.json');
  const done = tileprobe(['verify', MAZE, '--program', FAULTY, '--save-rules', path]);
  expect([done.status, readFileSync(path, 'utf8')]).toEqual([2, '{"speed": 3}']);
  expect(done.stdout).toContain('never probes 11,11');
  expect(done.stdout).not.toMatch(/--rules|--save-rules/);
  expect(done.stderr).toMatch(/was not written: it holds other work/);
});

test('the sound example agrees with a generated maze, and takes -D', (context) => {
  needTool(context, 'nasm');
  const cwd = scratch({ 'a.asm': example('maze/is-colliding.asm', ['equ 0x0C', 'equ LAST']) });
  tileprobe(['generate', 'maze.json', '--seed', '1'], { cwd });
  const done = tileprobe(['verify', 'maze.json', '--program', 'a.asm', '-D', 'LAST=12'], { cwd });
  expect(done).toMatchObject({ status: 0, stdout: expect.stringMatching(/^No disagreement/) });
});

test('an adopted game needs no options', (context) => {
  needTool(context, 'nasm');
  const { source, model } = mazeGame(1);
  const cwd = scratch({ 'game.asm': source });
  expect(tileprobe(['adopt', 'game.asm'], { cwd, timeout: 120_000 }).status).toBe(0);
  const verify = (...args) =>
    tileprobe(['verify', 'tileprobe.json', ...args], { cwd, timeout: 120_000 });
  const sound = verify();
  expect(sound).toMatchObject({ status: 0, stdout: expect.stringMatching(/^No disagreement/) });
  expect(sound.stdout.replaceAll(',', '')).toContain(`the ${model.reachable.size} positions`);

  writeFileSync(join(cwd, 'open.json'), '{"walls": []}');
  const open = JSON.parse(verify('--rules', 'open.json', '--json').stdout);
  expect([open.stopsEarly > 0, open.first[0].actual]).toEqual([true, true]);
  const named = verify('--program', 'game.asm');
  expect(named).toMatchObject({ stdout: sound.stdout, stderr: expect.stringMatching(/is played/) });
  expect(verify('--x', 'bx').stderr).toMatch(/--x needs --program/);
});

test('source for ca65 is called that', (context) => {
  needTool(context, 'nasm');
  const cwd = scratch({ 'a.s': '.segment "CODE"\n.proc hit\n  lda #0\n  rts\n.endproc\n' });
  const done = tileprobe(['verify', MAZE, '--program', 'a.s'], { cwd });
  expect([done.status, done.stderr]).toEqual([2, expect.stringMatching(/6502, as for ca65/)]);
});

test.for([
  ['jmp $', 'isColliding did not return at 0,0, moving right on the level'],
  [
    '.clear: push 0xA000\npop es\nmov cx, 32000\nrep stosw\njmp .clear',
    'isColliding did not return at 0,0',
  ],
  ['mov eax, cr0\ninc ax\nmov cr0, eax\njmp 8:0', 'isColliding uses a system instruction'],
])('a routine that never answers is stopped at its position: %$', ([code, message], context) => {
  needTool(context, 'nasm');
  const cwd = scratch({ 'a.asm': example('maze/is-colliding.asm', ['call getCorners', code]) });
  const done = tileprobe(['verify', MAZE, '--program', 'a.asm'], { cwd, timeout: 60_000 });
  expect(done).toMatchObject({ status: 2, stdout: '' });
  expect(done.stderr).toMatch(new RegExp(`^tileprobe: a.asm: ${message}[^\\n]*\\n$`));
});

test('a playfield is verified through its harness', (context) => {
  const command = compileHarness(context, example('playfield/does-collide-faulty.c'));
  const done = tileprobe(['verify', WELL, '--run', command, '--json']);
  expect(done.status).toBe(1);
  const [first] = JSON.parse(done.stdout).first;
  expect(first).toMatchObject({ y: 18, expected: false, actual: true, piece: 'T', field: 0 });
  expect((first.actualFieldMask ^ first.expectedFieldMask) & 0xfff0).toBe(0);
});

test.for([
  [[MAZE], /give --program GAME\.asm, --program GAME\.c or --run/],
  [[MAZE, '--program', FAULTY, '--run', 'x'], /cannot be used with/],
  [[MAZE, '--program', 'none.asm'], /none\.asm: there is no such file/],
  [[WELL, '--program', FAULTY], /through a harness/],
])('wrong usage is refused: %$', ([args, message]) => {
  const done = tileprobe(['verify', ...args]);
  expect([done.status, done.stderr]).toEqual([2, expect.stringMatching(message)]);
});
