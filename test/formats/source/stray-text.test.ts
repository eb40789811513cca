import { expect, test } from 'vitest';
import { readLevel } from '../../../src/formats/formats.ts';
import { listTables } from '../../../src/formats/source/list-tables.ts';
import { inputFile } from '../../support/input-file.ts';
import { readRows } from '../../support/source.ts';

const ROWS = [
  [1, 1, 1, 1],
  [1, 0, 0, 1],
  [0, 0, 0, 0],
  [1, 2, 2, 1],
  [1, 1, 1, 1],
];
const LABELS = ['maze:', '', '.tunnel:', '', '.last:'];
const LINES = ROWS.map((row, index) => `${LABELS[index]} db ${row}`);

const sourceWith = (line, text) => `section .data\n${LINES.with(line, text).join('\n')}\n`;

test('the table reads whole as it stands', async () => {
  expect(await readRows('a.asm', sourceWith(0, LINES[0]))).toEqual(ROWS);
});

test.for([
  ['\x1b[31m', /colour code/],
  ['\x1b[1;31m', /colour code/],
  ['\x01', /control character here, U\+0001/],
  ['[1;31m', /"\[" cannot start a line/],
  ['> ', /">" cannot start a line/],
  ['\u00a0 ', /no-break space/],
  ['\u200b', /invisible character here, U\+200B/],
  ['\ufeff', /invisible character here, U\+FEFF/],
])('%j before any row refuses the table at that row', async ([stray, reason]) => {
  for (const [line, text] of LINES.entries()) {
    await expect(readRows('a.asm', sourceWith(line, stray + text))).rejects.toMatchObject({
      reason: expect.stringMatching(reason),
      place: { file: 'a.asm', line: line + 2, column: 1 },
    });
  }
});

test.for([
  ['a misspelt directive in the first row', 0, 'maze: dv 1,1,1,1'],
  ['one before a local label', 1, ' dv 1,0,0,1'],
  ['one in the last row', 4, '.last: dv 1,1,1,1'],
  ['an instruction before a local label', 1, ' align 16'],
  ["a merge's mark", 1, '======='],
])('%s refuses the table', async ([, line, text]) => {
  await expect(readRows('a.asm', sourceWith(line, text))).rejects.toMatchObject({
    place: { line: line + 2 },
  });
});

test.for([
  ['a.asm', 'maze: db "█###"\n.b: db "#..#"\n db "#..#"\n db "####"\n', 1],
  ['a.asm', 'maze: db "####"\n db "#..#"\n.last: db "##█#"\n', 3],
  ['a.s', '.rodata\nmaze: .byte "####"\n .byte "#..#"\n .bytes "####"\n', 4],
  ['a.asm', 'maze: dw 1,1,1\n dw 1,0,1\n.last: dw WALL,WALL,WALL\n', 3],
  ['a.asm', ' dv 1,1,1\n db 1,0,1\n db 1,1,1\n', 1],
  ['a.c', 'int maze[3][4] = \x1b[31m{0};\n', 1],
  ['a.js', 'maze = "####"\n + "#..#"\n\x1b[0m + "####"\n', 3],
  ['a.txt', '####\n#  #\n\x1b[31m#  #\n####\n', 3],
  ['a.csv', '\x1b[31m1,\x1b[31m1\n1,0\n1,1\n', 1],
])('an unreadable row of %s is not left out: %j', async ([name, text, line]) => {
  await expect(readLevel(inputFile(name, text))).rejects.toMatchObject({ place: { line } });
});

test('bytes after an unknown instruction in a macro are no table', async () => {
  const text = 'SYSTEM macro\n rst 56\n db 1,2,3,4\n endm\nmain:\n SYSTEM\n';
  expect(await listTables(inputFile('a.z80', text))).toEqual([]);
});

test.for([
  ['a.asm', '[bits 16]\nmaze: db 1,2 ; \x1b[0m\n db 3,4\n[section .text]\n db "\x1b[0m"\n'],
  ['a.asm', 'maze: db 1,2\n db 3,4\n\x1a\x01\x02'],
  ['a.asm', '* a byte, or a word\nmaze dc.b 1,2\n dc.b 3,4\n* a byte, or a word\n'],
  ['a.asm', 'maze .byte 1,2\n .byte 3,4\n* = $C000\n .byte 5,6\n'],
  ['a.js', 'maze = "\\x01\\x02"\n\u00a0 + "\\x03\\x04"\n'],
  ['a.c', 'int maze[2][2] =\n\u00a0\u00a0{{1, 2},\n\u00a0\u200b{3, 4}};\n'],
])('what hides no row of %s is passed over: %j', async ([name, text]) => {
  expect(await readRows(name, text, { label: 'maze' })).toEqual([
    [1, 2],
    [3, 4],
  ]);
});
