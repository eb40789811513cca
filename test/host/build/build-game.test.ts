import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { delimiter, join, relative } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { buildGame } from '../../../src/host/build/build-game.ts';
import { readListing } from '../../../src/host/build/listing.ts';
import { assemble, filesOfSource } from '../../../src/host/build/nasm.ts';
import { machineOf } from '../../support/dos.ts';
import { fuzz, FUZZ_TIMEOUT } from '../../support/fuzz.ts';
import { scratch } from '../../support/scratch.ts';
import { needTool } from '../../support/tools.ts';

afterEach(() => vi.unstubAllEnvs());

/** Each instruction holds its own line's number, plus 100 or 200 in an included file. */
const MAIN = `org 0x100
%include "lib/macros.inc"
struc Actor
.x resw 1
endstruc
section .data
maze: times 300 db 7
wide: dw 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12
section .text
start: mov ax, 10
.inner: twice 11
%rep 2
  mov ax, 13
%endrep
%define PART "part.inc"
%include PART
  mov ax, 17 ; db in a comment
art: incbin "art.bin"
section .bss
hero resd 2
`;
const FILES = {
  'lib/macros.inc':
    '%macro once 1\n  mov ax, %1\n%endmacro\n%macro twice 1\n  once %1\n  mov ax, %1\n%endmacro\n',
  'part.inc': '; a part\nother: mov ax, 202\n  once 203\n',
  'art.bin': '\0\x01\x02',
};

test.for(['\n', '\r\n'])('each byte has its line, with %j', async (end, context) => {
  const saved = Object.entries(FILES).map(([name, text]) => [name, text.replaceAll('\n', end)]);
  const built = await machineOf(context, MAIN.replaceAll('\n', end), Object.fromEntries(saved));
  const { game, symbols, machine, folder, at } = built;
  const code = game.symbols.lines.filter((line) => line.code);
  expect(code.map(({ file, line }) => line + (file.endsWith('part.inc') ? 200 : 0))).toEqual(
    code.map(({ address }) => machine.peek(address + 1, 2)),
  );
  expect(code.map(({ macro }) => macro?.line ?? 0)).toEqual([0, 2, 6, 0, 0, 0, 2, 0]);
  expect(symbols.lineAt(at('wide') + 23).line).toBe(8);
  expect(symbols.addressesOf({ file: game.path, line: 11 })).toEqual([at('start.inner')]);
  expect(symbols.addressesOf(code[1].macro)).toEqual([code[1].address, code[6].address]);

  expect(['maze', 'WIDE', 'art', 'hero', 'start'].map((name) => symbols.label(name))).toMatchObject(
    [
      { length: 300, elementSize: 1 },
      { length: 24, elementSize: 2 },
      { length: 3, elementSize: 1 },
      { length: 8, elementSize: 4 },
      { length: 15, value: 0x100 },
    ],
  );
  expect([symbols.nameOf(at('start.inner')), symbols.constant('Actor_size')]).toEqual([
    'start+3',
    2,
  ]);
  const names = (paths) => paths.map((path) => relative(folder, path)).sort();
  expect(names(game.inputs)).toEqual([
    'art.bin',
    'game.asm',
    join('lib', 'macros.inc'),
    'part.inc',
  ]);
  expect(game.sources).toHaveLength(3);
});

test('-D and -I reach nasm, and an error has its own file and line', async (context) => {
  needTool(context, 'nasm');
  const folder = scratch({ 'src/game.asm': '%include "a.inc"', 'far/a.inc': 'nop\ndb SIZE' });
  const [path, includeDirs] = [join(folder, 'src/game.asm'), [join(folder, 'far')]];
  const { binary } = await buildGame(path, { includeDirs, defines: ['SIZE=7'] });
  expect([...binary]).toEqual([0x90, 7]);
  await expect(buildGame(path, { includeDirs })).rejects.toMatchObject({
    place: { file: expect.stringMatching(/far\/a\.inc$/), line: 2 },
    reason: expect.stringContaining('SIZE'),
  });
  expect((await filesOfSource(path)).at(-1)).toMatch(/src\/a\.inc$/);
});

test("a nasm in the game's folder is never run", async (context) => {
  needTool(context, 'nasm');
  const folder = scratch({ 'game.asm': 'nop', nasm: '#!/bin/sh\n: > ran\n' });
  chmodSync(join(folder, 'nasm'), 0o755);
  vi.stubEnv('PATH', ['.', '', folder, process.env.PATH].join(delimiter));
  expect([...(await buildGame(join(folder, 'game.asm'))).binary]).toEqual([0x90]);
  expect(existsSync(join(folder, 'ran'))).toBe(false);
});

test.for([
  ['a.asm', 'org 0x8000\nnop', /has org 0x8000/],
  ['a.asm', 'times 70000 nop', /do not fit/],
  ['a.asm', '; nothing', /is empty/],
  ['a.com', 'MZ..', /is an \.exe/],
])('what cannot be loaded is refused: %$', async ([name, text, message], context) => {
  needTool(context, 'nasm');
  await expect(buildGame(join(scratch({ [name]: text }), name))).rejects.toThrow(message);
});

test('mutated listings are read', { timeout: FUZZ_TIMEOUT }, async (context) => {
  needTool(context, 'nasm');
  const { listing, inputs } = await assemble(join(scratch({ 'a.asm': MAIN, ...FILES }), 'a.asm'));
  const sources = inputs.map((path) => ({ path, text: readFileSync(path, 'utf8') }));
  const read = (bytes) => readListing(Buffer.from(bytes).toString(), sources);
  expect((await fuzz([listing], read)).accepted).toBeGreaterThan(0);
});

test('a padded field of a struc does not lose the file that it is in', async (context) => {
  const part = `struc Actor\n.x resw 2\n.y resw 1\nendstruc
hero: istruc Actor\nat Actor.x, dw 1\nat Actor.y, dw 2\niend\nmove: ret`;
  const { symbols, at } = await machineOf(context, 'org 0x100\n%include "part.inc"', {
    'part.inc': part,
  });
  const file = expect.stringMatching(/part\.inc$/);
  expect(symbols.lineAt(at('hero') + 5)).toMatchObject({ file, line: 7, length: 4 });
  expect(symbols.lineAt(at('move'))).toMatchObject({ file, line: 9 });
});
