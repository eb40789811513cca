import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { filesOfSource } from '../../../src/host/build/nasm.ts';
import { readSymbolMap } from '../../../src/host/build/symbol-map.ts';
import { loadProgram } from '../../../src/host/verify/program.ts';
import { fuzz, FUZZ_TIMEOUT } from '../../support/fuzz.ts';
import { inputFile } from '../../support/input-file.ts';
import { scratch } from '../../support/scratch.ts';
import { needTool } from '../../support/tools.ts';

const BODY = `org 0x100
BACK equ -2
section .bss
table: resb 1000
section .data
first:
alias: dw 1
flag: db 0
section .text
start: nop
.inner: ret
`;

function assembled(context, directive = 'all') {
  const folder = scratch({ 'game.asm': `[map ${directive} game.map]\n${BODY}` });
  execFileSync(needTool(context, 'nasm'), ['game.asm', '-o', 'game.com'], { cwd: folder });
  const [program, map] = ['game.com', 'game.map'].map((name) => join(folder, name));
  return { folder, program, map, text: readFileSync(map, 'utf8') };
}

test.for(['all', 'symbols'])('[map %s] gives every address', async (directive, context) => {
  const { origin, symbols } = await loadProgram(assembled(context, directive).program);
  expect(origin).toBe(0x100);
  expect(symbols).toMatchObject([
    { name: 'BACK', value: -2 },
    { name: 'start', value: 0x100, section: '.text' },
    { name: 'start.inner', value: 0x101 },
    { name: 'first', value: 0x104, room: 2 },
    { name: 'alias', value: 0x104, room: 2 },
    { name: 'flag', value: 0x106 },
    { name: 'table', value: 0x108, section: '.bss' },
  ]);
});

test('a map reads the same as Windows saves it', (context) => {
  const { text } = assembled(context);
  const saved = Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le');
  expect(readSymbolMap(inputFile('a', saved))).toEqual(readSymbolMap(inputFile('a', text)));
});

test('a map with no labels, a damaged one and a stale one are refused', async (context) => {
  await expect(loadProgram(assembled(context, 'brief').program)).rejects.toThrow(/lists no labels/);
  const { program, map, text } = assembled(context);
  writeFileSync(map, text.replace('106  flag', 'l06  flag'));
  await expect(loadProgram(program)).rejects.toThrow(/game\.map:\d+: .* is not two addresses/);
  writeFileSync(map, text);
  writeFileSync(program, new Uint8Array(9));
  await expect(loadProgram(program)).rejects.toThrow(/program of 7 bytes, but .* has 9 bytes/);
});

test('an .exe and a program without a map are refused', async () => {
  const folder = scratch({ 'a.exe': 'MZ..', 'b.com': '\x90' });
  await expect(loadProgram(join(folder, 'a.exe'))).rejects.toThrow(/is an \.exe/);
  await expect(loadProgram(join(folder, 'b.com'))).rejects.toThrow(/needs a map/);
});

test('source is assembled with its includes, and nothing is left beside it', async (context) => {
  needTool(context, 'nasm');
  const folder = scratch({
    'my src/-main.asm': '[map all own.map]\n%include "a b.inc"\n%include "lib/c.inc"\n',
    'my src/a b.inc': BODY,
    'lib/c.inc': 'last: ret\n',
  });
  const source = join(folder, 'my src', '-main.asm');
  const { image } = await loadProgram(source);
  expect([...image.subarray(0, 3)]).toEqual([0x90, 0xc3, 0xc3]);
  const names = ['my src/-main.asm', 'my src/a b.inc', 'lib/c.inc'];
  expect(await filesOfSource(source)).toEqual(names.map((name) => join(folder, name)));
  expect(readdirSync(join(folder, 'my src'))).toHaveLength(2);
});

test("nasm's errors are passed on", async (context) => {
  needTool(context, 'nasm');
  const source = join(scratch({ 'game.asm': 'nop\ncall nowhere\n' }), 'game.asm');
  await expect(loadProgram(source)).rejects.toThrow(/game\.asm:2: .*nowhere/);
});

test('mutated maps give symbols or a message', { timeout: FUZZ_TIMEOUT }, async (context) => {
  const samples = ['all', 'symbols'].map((directive) => assembled(context, directive).text);
  const outcomes = await fuzz(samples, (bytes) => readSymbolMap({ name: 'game.map', bytes }));
  expect(Math.min(outcomes.accepted, outcomes.refused)).toBeGreaterThan(0);
});
