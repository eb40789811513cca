import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readLevel } from '../../../src/formats/formats.ts';
import { codec } from '../../../src/formats/source/codec.ts';
import { listTables } from '../../../src/formats/source/list-tables.ts';
import { openTableBytes } from '../../../src/formats/source/table-bytes.ts';
import { inputFile } from '../../support/input-file.ts';
import { codesOf, readRows, rowsIn } from '../../support/source.ts';
import { needSamples } from '../../support/tools.ts';

const SQUARE = [
  [1, 2],
  [3, 4],
];

test('the samples give the cells that their real tools gave', async (context) => {
  const folder = join(needSamples(context), 'source');
  const samples = JSON.parse(readFileSync(join(folder, 'expected.json'), 'utf8'));
  expect(samples.length).toBeGreaterThan(0);
  for (const { file, options: flags, cells } of samples) {
    const pairs = flags.flatMap((flag, index) =>
      index % 2 ? [] : [[flag.slice(2), Number(flags[index + 1]) || flags[index + 1]]],
    );
    const { level } = await readLevel(
      inputFile(file, readFileSync(join(folder, file))),
      Object.fromEntries(pairs),
    );
    expect(rowsIn(level.grid), file).toEqual(cells);
  }
});

test.for([
  [
    'RGBDS ranks & above +',
    'a.asm',
    'SECTION "m", ROM0\nDEF N EQU 2\nmaze::\n db 1, N\n db 2 + 3 & 1, &4',
  ],
  [
    'a MIPS simulator repeats with a colon',
    'a.asm',
    '.data\n.eqv ONE 1\nmaze: .word ONE:1, 2 # top\n .word 3, 4\n.text\nmain: li $v0, 10',
  ],
  [
    'and needs no commas or second directive',
    'a.asm',
    '.data\nmaze: .word\n  1 2\n  3, 4\nx: .word 0\n.text\n',
  ],
  [
    "MASM's .if is code, and puts nothing in doubt",
    'a.asm',
    '.model small\n.code\n.if ax == 1\nTWO equ 2\n.endif\n.data\nmaze db 1, TWO\n db 3, 4\n',
  ],
  [
    "NASM's `cmp byte [` is no variable of MASM's",
    'a.asm',
    'mov ax, 1\ncmp byte [si], 1\nmaze: db 0b01, 0b10\n db 0b11, 0x04\n',
  ],
  ['a branch ends a table', 'a.s', 'maze: .byte 1, 2\n .byte 3, 4\n bne maze\n'],
  [
    'a variable of a type from elsewhere ends a table',
    'a.asm',
    '.data\nmaze BYTE 1,2\n BYTE 3,4\nconsole HANDLE ?',
  ],
  ['even where no instruction tells that it is MIPS', 'a.asm', '.data\nmaze: .byte\n 1, 2,\n 3, 4'],
  ['a line may start with a repeat', 'a.asm', '.data\nmaze: .word 1, 2\n 3:1, 4\n.text\n'],
  ['or with a name', 'a.asm', '.eqv T 3\n.data\nmaze: .word 1, 2\n T, 4\n.text\n'],
  [
    'a script in a page',
    'a.html',
    "\n<!doctype html><p>It's maze = [[9]]</p><script>const B = 2</script>`<script defer>\nconst maze = [[1, B], [3, 4]];\n</script>",
  ],
  ['or with a comma', 'a.asm', '.data\nmaze: .word 1, 2\n , 3, 4\n.text\n'],
  ['TASM in ideal mode', 'a.asm', 'IDEAL\nMODEL small\nDATASEG\nlabel maze byte\n db 1,2\n db 3,4'],
  ['Kick Assembler', 'a.asm', '.const ONE=1\nmaze: .byte ONE,2 // top\n .byte 3,4'],
  [
    'sizes from a header that is not there',
    'a.c',
    '#include "sizes.h"\nint maze[ROWS][COLS] = {{1,2},{3,4}};',
  ],
  [
    'a label may begin another',
    'a.asm',
    'mazeSave db 9,9\n db 9,9\nmaze db 1,2\n db 3,4\nmaze2 db 8,8',
  ],
  ['a second label for the same data', 'a.asm', 'maze:\n.top:\n db 1,2\n db 3,4\nmaze_end:'],
  [
    'code ends a table',
    'a.asm',
    'maze db 1,2\n db 3,4\n mov byte [maze], 7\n jz .skip\n.skip: ret',
  ],
  [
    'so does the padding of a boot sector',
    'a.asm',
    'maze db 1,2\n db 3,4\ntimes 510-($-$$) db 0\ndw 0xAA55',
  ],
  ['a length constant does not', 'a.asm', 'maze db 1,2\nwidth equ $-maze\n db 3,4'],
  [
    'a table under a flag that is not set',
    'a.h',
    '#ifdef LEVEL_2\nchar maze[][2] = {{1,2},{3,4}};\n#endif',
  ],
  ['a comment names the assembler', 'a.s', '# tileprobe: gnu\nmaze: .byte 1, 2\n .byte 3, 04'],
  ['a .inc file may be C', 'a.inc', 'const char maze[] = {\n1, 2,\n3, 4 };'],
  ['a member of a struct', 'a.c', 'struct level l = { .name = "one", .maze = {{1,2},{3,4}} };'],
  [
    'Java',
    'A.java',
    'class A { static final int B = 2; private int[][] maze = new int[][] {{1,B},{3,4}}; }',
  ],
  [
    'a scoped enum',
    'a.cpp',
    'enum class T : uint8_t { A = 1, B, C, D };\nstd::vector<std::vector<T>> maze{{T::A, T::B}, {T::C, T::D}};',
  ],
  [
    'a property',
    'a.js',
    'const level = { name: "x", maze: [[1, 2], [3, 4]], enemies: [{ x: 1 }] };',
  ],
  ['a typed constant', 'a.ts', 'export const maze: number[][] = [[1, 2], [3, 4]] as const;'],
  [
    'an attribute in numpy',
    'a.py',
    'class A:\n  def __init__(self):\n    self.maze = np.array([[1, 2], [3, 4]], dtype=int)',
  ],
  ['a list as one argument', 'a.asm', '.model tiny\nR macro a\n db a\nendm\nmaze db 1,2\n R <3,4>'],
  ['or as the rest', 'a.asm', '.model tiny\nR macro a:vararg\n db a\nendm\nmaze db 1,2\n R 3,4'],
  [
    'a MARS macro',
    'a.asm',
    '.macro row(%a, %x)\n.word %a, %x\n.end_macro\n.data\nmaze: .word 1, 2\nrow(3, 4)\n.text\nli $v0, 10',
  ],
  [
    'a variable that is updated',
    'a.asm',
    '; tileprobe: 64tass\nV := 2\nV *= 3\nV -= 2\nmaze .byte 1,2\n .byte 3,V',
  ],
  ["DASM's eqm is one value", 'a.asm', ' processor 6502\nQ eqm 1+1\nmaze .byte 1,2\n .byte 3,Q*2'],
  [
    "SjASMPlus's IFDEF sees no label",
    'a.asm',
    '; tileprobe: sjasm\nN equ 1\nmaze: db 1,2\n IFDEF N\n db 5,6\n ELSE\n db 3,4\n ENDIF',
  ],
  [
    'a NASM macro has its own case',
    'a.asm',
    '%macro row 0\n db 9\n%endmacro\nmaze db 1,2\n db 3,4\nROW\n db 5',
  ],
  [
    'NASM defines its version',
    'a.asm',
    'bits 16\nmaze db 1,2\n%ifdef __NASM_MAJOR__\n db 3,4\n%endif',
  ],
  ['a constant called module', 'a.asm', 'module equ 2\nmaze db 1,2\n db module+1,4'],
  ['a return value', 'a.py', 'def maze():\n  return [[1, 2],\n    [3, 4]]'],
  ['old Mac line endings and a Ctrl+Z', 'a.asm', 'maze db 1,2 ; top\r db 3,4\r\x1a'],
  ['a byte order mark', 'a.asm', '\uFEFFmaze db 1,2\r\n db 3,4'],
  ['UTF-16', 'a.asm', Buffer.from('\uFEFF; é\r\nmaze db 1,2\r\n db 3,4', 'utf16le')],
  [
    'a legacy code page',
    'a.c',
    Buffer.from('// \xe9\xdb\xff\nchar maze[2][2] = {{1,2},{3,4}};', 'latin1'),
  ],
])('%s', async ([, name, text]) => {
  expect(await readRows(name, text, { label: 'maze' })).toEqual(SQUARE);
});

describe('rows', () => {
  test('0x0A is a wall in a table of numbers', async () => {
    expect(await readRows('a.asm', 'm db 1,2,10\n db 3,4,10')).toEqual([
      [1, 2, 10],
      [3, 4, 10],
    ]);
  });

  test.for([
    ['a.asm', 'm db "#.#",13,10,"###",13,10,0'],
    ['a.asm', 'm db "#.#",0\n db "###",0'],
    ['a.asm', 'm db "#.#"\n db "###","$"'],
    ['a.asm', 'm db 10,13,"#.#"\n db 10,13,"###$"'],
    ['a.asm', '.data\nm: .ascii\n "#.#"\n "###"\n.text\n'],
    ['a.c', 'const char *m[] = {"#.#", "###", NULL};'],
    ['a.asm', 'CR equ 13\nm db "#.#",CR,10,"$"\n db 3 dup("#"),CR,10,"$"'],
    ['a.c', 'char m[] = "#.#\\n"\n"###\\n";'],
    ['a.c', 'char m[2][40] = {"#.#", "###"};'],
    ['a.cpp', 'wstring m;\nm += L"#.#";\nm += L"###";'],
    ['a.py', 'm = """\r\n#.#\r\n###\r\n  """.split()'],
    ['a.js', 'const m = new Maze(3, 2, ("#.#" +\n "###"));'],
    ['a.js', 'const m = [["#", ".", "#"], ["#", "#", "#"]];'],
  ])('what ends a row of text is no cell: %s %j', async ([name, text]) => {
    expect(await readRows(name, text)).toEqual(codesOf('#.#', '###'));
  });

  test('each row may have a label', async () => {
    const text =
      'row1 BYTE "####",0\nrow2 BYTE "#..#",0\nrow3 BYTE "####",0\nmessage BYTE "Over",0';
    expect((await listTables(inputFile('a.asm', text)))[0].suggested).toEqual({ height: 3 });
    expect(await readRows('a.asm', text, { label: 'row1', height: 3 })).toEqual(
      codesOf('####', '#..#', '####'),
    );
  });

  test('a row may be broken in the same place each time', async () => {
    expect(await readRows('a.asm', `m:\n${' db 1,2,3\n db 4\n'.repeat(3)}`)).toEqual(
      Array(3).fill([1, 2, 3, 4]),
    );
  });

  test.for([
    ['a.asm', 'm times 200 db 0', 10, 20],
    ['a.asm', 'm db 5 dup(8 dup(0))', 8, 5],
    ['a.asm', 'ROWS equ 7\nCOLS equ 9\nm times ROWS*COLS db 0', 9, 7],
    [
      'a.c',
      `char m[] = {\n${'0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,\n'.repeat(62)}0,0,0,0,0,0,0,0};`,
      40,
      25,
    ],
  ])('the size of %s %j', async ([name, text, width, height]) => {
    expect((await codec.read(inputFile(name, text), {})).level.grid).toMatchObject({
      width,
      height,
    });
  });

  test.for([
    [
      'm dw 0b1000000000000011\n dw 0',
      { bits: 1, width: 16, height: 1 },
      [[1, ...Array(13).fill(0), 1, 1]],
    ],
    [
      'm db 0x12, 0x34\n db 0x56, 0x78',
      { bits: 4 },
      [
        [1, 2, 3, 4],
        [5, 6, 7, 8],
      ],
    ],
    ['m db 1,0,2,0\n db 3,0,4,0', { bits: 16 }, SQUARE],
    ['m dw 0x0201\n dw 0x0403', { bits: 8 }, SQUARE],
    ['m dw 2, 2\n db 1,2,9\n db 3,4,9', { skip: 2, stride: 3, width: 2 }, SQUARE],
    ['m db 1,2\n db 3,4\n dw next', { height: 2 }, SQUARE],
  ])('%j with %j', async ([text, options, rows]) => {
    expect(await readRows('a.asm', text, options)).toEqual(rows);
  });
});

test.for([
  ['a.asm', 'm db 1,2\n db 3,FOO', /^a.asm:2:7: "FOO" is not defined/],
  ['a.asm', '%include "gone.inc"\nm db 1,2\n db 3,FOO', /not found: gone.inc/],
  ...[
    ['nasm', '%macro R 1\n db 1%1\n%endmacro', 'R 1', /pasted into this text/],
    ['masm', "R macro a\n db '&a'\nendm", 'R x', /pasted into this text/],
    ['rgbds', 'MACRO R\n db "\\1"\nENDM', 'R 5', /pasted into this text/],
    ['nasm', '', 'db 1 %+ 2', /"%\+" is not expected/],
    ['nasm', '', 'db word 5', /"word" is not defined/],
    ['nasm', '', 'times 1 times 1 db 5', /only the last "times"/],
    ['ca65', '', '.ifconst m\n .byte 5\n.endif', /may or may not be constant/],
    ['64tass', '', '.text $0005', /more than one byte/],
    ['nasm', '%define T 1\n%strlen T "abc"', 'db T', /"T" is not a constant/],
    ['nasm', '', '%ifdef A B\n db 5\n%endif', /cannot be worked out/],
    ['sjasm', '', '.2 db 5', /".2" cannot be followed/],
    ['sjasm', '', 'db "\\x41"', /not a known escape/],
    ['sjasm', 'N equ 3\n MODULE q\nN equ 9\n ENDMODULE', 'db N', /more than one place/],
    ['acme', ' !xor 1', '!byte 5', /changes every byte/],
  ].map(([tool, before, row, message]) => [
    'a.asm',
    `; tileprobe: ${tool}\n${before}\nm: db 1\n ${row}\n db 3\n db 4`,
    message,
  ]),
  ['a.asm', 'm db 1,2\n db 3,256', /^a.asm:2:7: 256 does not fit a byte/],
  ['a.asm', 'm dd 1,2\n dd 3,65536', /2:7: 65536 at column 1, row 1 does not fit 16 bits/],
  ['a.asm', 'm db 1,2\n db 3,-129', /^a.asm:2:7: -129 does not fit/],
  [
    'a.asm',
    'm db 1,2,3\n db 3,4\n db 1,2,3',
    /^a.asm:2:2: this row has 2 elements, but a row has 3/,
  ],
  ['a.asm', 'm db 1,2,3\n db 3,4\n db 1,2,3,4\n db 1,2,3', /^a.asm:2:2: this row has 2 elements/],
  ['a.asm', 'm db 1,2\n ROW 3,4\n db 5,6', /^a.asm:2:2: "ROW" is no directive/],
  ['a.asm', 'm db 1,2\n db 5,6\n ROW 3,4\nnext db 1', /^a.asm:3:2: "ROW" is no directive/],
  ['a.asm', 'm db 1,2\n align 4\n db 3,4', /^a.asm:2:2: "align" stands between rows/],
  [
    'a.asm',
    'm db 1,2\n%if LEVEL > 1\n db 3,4\n%endif',
    /^a.asm:2:1: the table depends on this condition/,
  ],
  [
    'a.asm',
    '%if LEVEL\nW equ 1\n%else\nW equ 2\n%endif\nm db W,2\n db 3,4',
    /^a.asm:1:1: the table depends/,
  ],
  ['a.asm', '.radix 16\nm db 10,2\n db 3,4', /^a.asm:1:1: only a radix of 10/],
  ['a.asm', 'm db 1 2\n db 3,4', /^a.asm:1:8: "2" is not expected here: is a comma missing/],
  ['a.asm', 'm resb 200', /only reserves space/],
  ['a.asm', 'm: incbin "maze.bin"', /"maze.bin" is not found/],
  ['a.asm', 'm db "██"\n db "██"', /^a.asm:1:7: "█" does not fit a byte/],
  ['a.s', 'm: .byte 010, 2\n .byte 3, 4', /^a.s:1:10: "010" is 10 to ca65 but 8 to/],
  ['a.a', '!ct scr\nm !text "ab"\n !text "cd"', /^a.a:1:1: this changes what characters stand for/],
  [
    'a.c',
    'char m[2][2] = {{1,2,3},{3,4}};',
    /^a.c:1:22: there are 3 elements here, but 2 are declared/,
  ],
  ['a.c', 'int m[2][2] = {{1,2},{3,f(4)}};', /^a.c:1:25: "f" is not defined/],
  ['a.c', 'int m[2][2] = {{1,-1},{3,255}};', /^a.c:1:26: 255 and -1 are both in this table/],
  ['a.c', 'int m[2][2] = {{1,2},{3,08}};', /^a.c:1:25: "08" is not a whole number/],
  ['a.js', 'const m = [\n[1,2,3],\n[1,2],\n[1,2,3]];', /^a.js:3:1: this row has 2 elements/],
  [
    'a.js',
    'let w = 1;\nfunction f() { w = 2; }\nconst m = [[w,2],[3,4]];',
    /^a.js:3:13: "w" is set in more than one place/,
  ],
  ['a.py', 'm = [[1, 2], [3, 7 / 2]]', /^a.py:1:18: 3.5 is not a whole number/],
  [
    'a.py',
    'm = [[x for x in range(2)], [3, 4], [5, 6]]',
    /^a.py:1:6: .* cannot be resolved without running/,
  ],
])('%s %j is refused', async ([name, text, message]) => {
  await expect(readRows(name, text, { label: 'm' })).rejects.toThrow(message);
});

describe('listing', () => {
  const game = `lives db 3
title db "Pac-Man", 13, 10, "$"
jumps dw up, down, left, right
broken db 1, 2, NOPE, 4
maze db 1,2,3
     db 4,5,6
masks dw 0x0072, 0x0262, 0x0270, 0x0232
      dw 0x0066
buffer resb 1000
up: ret`;

  test('leaves out variables, messages and addresses, and a fault blocks nothing', async () => {
    expect(await listTables(inputFile('a.asm', game))).toEqual([
      {
        label: 'broken',
        line: 4,
        width: null,
        height: null,
        error: expect.stringMatching(/^a.asm:4:17/),
      },
      { label: 'maze', line: 5, width: 3, height: 2 },
      {
        label: 'masks',
        line: 7,
        width: 4,
        height: 2,
        pieces: [[0x72, 0x262, 0x270, 0x232], [0x66]],
      },
    ]);
  });

  test('pieces that each have a label are one set', async () => {
    const text = 'pieceO dw 0x0066\npieceI dw 0x00F0, 0x2222\npieceS dw 0x0036, 0x0231';
    expect(await listTables(inputFile('a.asm', text))).toMatchObject([
      { label: 'pieceO', pieces: [[0x66], [0xf0, 0x2222], [0x36, 0x231]] },
    ]);
  });

  test('a label is needed where there is more than one table', async () => {
    await expect(readRows('a.asm', game)).rejects.toThrow(
      'there are 2 tables: broken, maze; --label',
    );
    await expect(readRows('a.asm', game, { label: 'maez' })).rejects.toThrow(
      'there is broken, maze, masks',
    );
    expect(await readRows('a.asm', game, { label: 'MAZE' })).toHaveLength(2);
  });

  test('layers and repeated names each get a label', async () => {
    const text =
      'char l[2][2][2] = {{{1,2},{3,4}},{{5,6},{7,8}}};\nvoid f() { int m[] = {1,2,3,4}; }\nvoid g() { int m[] = {5,6,7,8}; }';
    expect((await listTables(inputFile('a.c', text))).map(({ label }) => label)).toEqual([
      'l[0]',
      'l[1]',
      'm#1',
      'm#2',
    ]);
    expect(await readRows('a.c', text, { label: 'l[1]' })).toEqual([
      [5, 6],
      [7, 8],
    ]);
    await expect(readRows('a.c', text, { label: 'm' })).rejects.toThrow(
      'm#1 (line 2), m#2 (line 3)',
    );
  });
});

test('a cell knows where it is written', async () => {
  const { placeOfCell } = await codec.read(inputFile('a.asm', 'm db 1,  2\n  times 2 db 3'), {});
  expect(placeOfCell({ column: 1, row: 0 })).toEqual({ file: 'a.asm', line: 1, column: 10 });
  expect(placeOfCell({ column: 1, row: 1 })).toEqual({ file: 'a.asm', line: 2, column: 3 });
});

test('bytes may run on under the labels that follow', async () => {
  const bytesOf = await openTableBytes(
    inputFile('a.asm', 'one db 1\ntwo dw 0x0302\nthree db NOPE'),
  );
  expect([[...bytesOf('one')], [...bytesOf('one', true)]]).toEqual([[1], [1, 2, 3]]);
});

test.for([
  ['a.asm', 'maze db 1, 2\n db 3, 4 / dup', /a.asm:2:/],
  ['a.asm', 'bits 16\nmaze db 1, 2 ; /\\\r\n db 3, 4', /a.asm:3:2: NASM leaves this line out/],
  ['a.c', 'char maze[2][2] = {[1] = {1, 2}, [0] = {3, 4}};', /a.c:1:20: .*designators/],
])('%s is refused where it goes wrong: %s', async ([name, text, message]) => {
  await expect(readRows(name, text, { label: 'maze' })).rejects.toThrow(message);
});

test('a Sokoban level whose rows all differ is listed with its fault, and prose is not', async () => {
  const text = `char *level[] = {"  ####", "###  ####", "#  $ @#", "########"};
    char *help[] = {"Push each box", "onto a goal to win.", "Quit: Q"};`;
  expect(await listTables(inputFile('a.c', text))).toMatchObject([
    { label: 'level', error: expect.stringMatching(/a.c:1:18: this row has 6/) },
  ]);
});

test('the only ragged text of a file is refused by its line', async () => {
  const text = 'int lives = 3;\nchar *a[] = {\n"abc",\n"defg",\n"hijkl"};\nchar *b = "x";';
  await expect(readRows('a.c', text)).rejects.toThrow(/a.c:3:1: this row has 3/);
});
