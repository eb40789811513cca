import { describe, expect, test } from 'vitest';
import { writeBack } from '../../../src/formats/source/write/write-back.ts';
import { inputFile } from '../../support/input-file.ts';
import { codesOf, gridFrom, painted, written } from '../../support/source.ts';

describe('one painted cell changes one token', () => {
  test.for([
    ['a.asm', 'm db 0x0A,«0x01|0xAB»,0x0B\n db 0,0,0', 0xab],
    ['a.asm', 'm db 0x0a,«0x01|0xab»,0x03\n db 0,0,0', 0xab],
    ['a.asm', 'm db 0x01,«0x01|0xab»,0x03\n db 0x0c,0,0', 0xab],
    ['a.asm', 'm db 0xA,«0x1F|0x2»,0xB\n db 0,0,0', 2],
    ['a.asm', 'm db 0x10,«0x1F|0x02»,0x11\n db 0x10,0x10,0x10', 2],
    ['a.asm', 'm db 01h,«0FFh|02h»,0Ah\n db 0,0,0', 2],
    ['a.asm', 'm db 01h,«02h|0ABh»,0Ah\n db 0,0,0', 0xab],
    ['a.asm', 'm db 0x01,«13|0x0E»,0x01\n db 0,0,0', 14],
    ['a.asm', 'm db 01,«12|07»,03\n db 10,10,10', 7],
    ['a.asm', 'm db 10, «12|7», 13\n db 10, 10, 10', 7],
    ['a.asm', 'm db  1,« 2|14», 3\n  db 10,11,12', 14],
    ['a.asm', 'm db  1, «12| 4»,  3\n  db 10,  1, 12', 4],
    ['a.asm', 'm db 1,  «12, |4,  »3\n  db 10, 1,  12', 4],
    ['a.asm', 'bits 16\nm db $01,«$02|$0AB»,$03\n db 0,0,0', 0xab],
    ['a.asm', 'DOT equ 13\nm db 1,«1|DOT»,DOT\n db 0,0,0', 13],
    ['a.asm', 'DOT equ 13\nm db 0x01,«DOT|0x02»,DOT\n db 0,0,0', 2],
    ['a.asm', 'm db 1,«2|-1»,-1\n db 0,0,0', 255],
    ['a.asm', 'm db "#«.|o»#",0\n db "###",0', 0x6f],
    ['a.asm', 'm db "#«.|",200,"»#",0\n db "###",0', 200],
    ['a.asm', '%macro r 3\n db %1,%2,%3\n%endmacro\nm: r 1,«2|7»,3\n r 4,5,6', 7],
    ['a.s', 'm: .byte $01,«$02|$AB»,$0C\n .byte 0,0,0', 0xab],
    ['a.c', 'char m[2][3] = {{01,«02|011»,03},{0}};', 9],
    ['a.c', 'int m[2][3] = {{1,«2|-1»,-1},{0}};', 255],
    ['a.c', 'int8_t m[2][3] = {{1,«2|-56»,3},{0}};', 200],
    ['a.c', 'enum {A, B, C};\nint m[2][3] = {{A,«A|C»,B},{A,A,A}};', 2],
    ['a.c', 'char *m[] = {"#«.|\\001»1", "###"};', 1],
    ['a.c', `char m[2][3] = {{'#',«'.'|'\\''»,'#'},{'#','#','#'}};`, 0x27],
    ['a.js', 'm = [[false, «false|true», false], [false, false, false]]', 1],
  ])('%s %j', async ([name, text, byte]) => {
    const [before, after] = ['$1', '$2'].map((side) => text.replace(/«(.*)\|(.*)»/, side));
    expect(await painted(name, before, [[1, 0, byte]])).toBe(after);
  });

  test('a bit', async () => {
    const text = 'm db 0b1111_1111, 0b1111_1111\n db 0b1000_0001, 0b0000_0001';
    expect(await painted('a.inc', text, [[9, 1, 1]], { bits: 1 })).toBe(
      text.replace('0b0000_0001', '0b0100_0001'),
    );
  });

  test.for([
    ['UTF-8 with a mark', (text) => Buffer.from(`\uFEFF; é\r\n${text}`)],
    ['a code page', (text) => Buffer.from(`; \xe9\xdb\x81\r${text}\x1a`, 'latin1')],
    ['UTF-16', (text) => Buffer.from(`\uFEFF; é😀\r\n${text}`, 'utf16le')],
    ['UTF-16, high byte first', (text) => Buffer.from(`\uFEFF; é\n${text}`, 'utf16le').swap16()],
  ])('and keeps %s', async ([, encode]) => {
    const after = await painted('a.asm', encode('m db 1,2\r\n db 3,4\n'), [[0, 1, 9]]);
    expect(after).toBe(encode('m db 1,2\r\n db 9,4\n').toString('latin1'));
  });

  test('a name that means something else further down is not used', async () => {
    const text = '%assign n 1\nm db n,2\n%assign n 5\n db 3,4';
    expect(await painted('a.asm', text, [[0, 1, 1]])).toBe(text.replace('db 3', 'db 1'));
  });
});

describe('a repeat is written out only where it is painted', () => {
  test.for([
    [
      'a.asm',
      'm times 3 db 0x01 ; top\r\n  times 6 db 0x00 ; floor\r\n',
      'm times 3 db 0x01 ; top\r\n  db 0x00, 0x07, 0x00\r\n  db 0x00, 0x00, 0x00 ; floor\r\n',
    ],
    ['a.asm', 'm db 1,1,1\n  db 2 dup(1,2 dup(0))', 'm db 1,1,1\n  db 1,7,0\n  db 1,0,0'],
    [
      'a.asm',
      'm db 2 dup(9 dup(0))\nmov cx, SIZEOF m',
      'm db 10 dup(0), 7, 7 dup(0)\nmov cx, SIZEOF m',
    ],
    ['a.s', 'W = 9\nm: .byte W,W,W\n   .res 3, W', 'W = 9\nm: .byte W,W,W\n   .byte W,7,W'],
    [
      'a.c',
      'char m[3][4] = {\n  {1, 1, 1, 1},\n  {1},\n};',
      'char m[3][4] = {\n  {1, 1, 1, 1},\n  {1, 7},\n};',
    ],
    ['a.c', 'char m[3][2] = {\n  {1, 1},\n};', 'char m[3][2] = {\n  {1, 1},\n  {0, 7},\n};'],
    ['a.py', "m = ['abc'] * 2", "m = ['abc',\n     'a\\x07c']"],
    ['a.py', 'm = [[1] * 2] * 2 + [[0] * 2] * 2', 'm = [[1, 1],\n     [1, 7]] + [[0] * 2] * 2'],
    ['a.py', 'm = [\n  [1] * 3,\n  [0] * 3,\n]', 'm = [\n  [1] * 3,\n  [0, 7, 0],\n]'],
  ])('%s %j', async ([name, before, after]) => {
    expect(await painted(name, before, [[1, 1, 7]])).toBe(after);
  });

  test('and then asks for a review', async () => {
    const file = inputFile('a.asm', 'm db 1,1\n times 2 db 0');
    const write = (rows) => writeBack(file, [{ grid: gridFrom(rows), options: {} }]);
    expect(
      (
        await write([
          [7, 1],
          [0, 0],
        ])
      ).needsReview,
    ).toBe(false);
    expect(
      await write([
        [1, 1],
        [7, 0],
      ]),
    ).toMatchObject({ needsReview: true, notes: [expect.stringContaining('line 2')] });
  });
});

describe('a resize', () => {
  const LARGER = [
    [1, 2, 7],
    [3, 4, 7],
    [7, 7, 7],
  ];

  test.for([
    [
      'a.asm',
      'm db 1,2 ; top\n  db 3,4 ; bottom\nx db 0',
      'm db 1,2,7 ; top\n  db 3,4,7 ; bottom\n  db 7,7,7\nx db 0',
    ],
    [
      'a.asm',
      'm_WIDTH equ 2\nm_SIZE equ 0x04\nm db 1,2\n  db 3,4',
      'm_WIDTH equ 3\nm_SIZE equ 0x09\nm db 1,2,7\n  db 3,4,7\n  db 7,7,7',
    ],
    [
      'a.c',
      'char m[2][2] = {\n  {1, 2}, // top\n  {3, 4}  // bottom\n};',
      'char m[3][3] = {\n  {1, 2, 7}, // top\n  {3, 4, 7},  // bottom\n  {7, 7, 7}\n};',
    ],
    [
      'a.c',
      '#define W 2\n#define H 2\nchar m[W * H] = {1, 2, 3, 4};',
      '#define W 3\n#define H 3\nchar m[W * H] = {1, 2, 7,\n                 3, 4, 7,\n                 7, 7, 7};',
    ],
    [
      'a.c',
      'char m[4] = {\n 1, 2,\n 3, 4,\n};',
      'char m[9] = {\n 1, 2, 7,\n 3, 4, 7,\n 7, 7, 7,\n};',
    ],
    ['a.js', 'm = [[1, 2], [3, 4]];', 'm = [[1, 2, 7], [3, 4, 7], [7, 7, 7]];'],
  ])('grows %s %j', async ([name, before, after]) => {
    expect(await written(name, before, LARGER)).toBe(after);
  });

  test('shrinks, and keeps the comment of each row that is left', async () => {
    const before = 'm db "###",10 ; a\n  db "#.#",10 ; b\n  db "###",10,0 ; c\n';
    expect(await written('a.asm', before, codesOf('##', '#.'))).toBe(
      'm db "##",10 ; a\n  db "#.",10,0 ; b\n',
    );
  });

  test('keeps room for the 0 that ends a C string', async () => {
    const before = '#define COLS 2\nchar m[2][COLS + 1] = {\n  "##",\n  "#."\n};';
    expect(await written('a.c', before, codesOf('###', '#.#', '###'))).toBe(
      '#define COLS 3\nchar m[3][COLS + 1] = {\n  "###",\n  "#.#",\n  "###"\n};',
    );
  });

  test('corrects a header that gives the size', async () => {
    const before = 'char m[] = {\n 3, 2,\n 1, 2, 7,\n 3, 4, 7,\n};';
    expect(await written('a.c', before, LARGER, { skip: 2 })).toBe(
      'char m[] = {\n 3, 3,\n 1, 2, 7,\n 3, 4, 7,\n 7, 7, 7,\n};',
    );
  });

  test('replaces an item of any length', async () => {
    const before = `m db ${'0+'.repeat(200)}1, 2\n db 3, 4`;
    expect(await painted('a.asm', before, [[0, 0, 7]])).toBe('m db 7, 2\n db 3, 4');
  });

  test('refuses a size that its header cannot hold', async () => {
    const wide = [Array(300).fill(1), Array(300).fill(2)];
    await expect(
      written('a.asm', 'm db 3, 2\n db 1, 2, 7\n db 3, 4, 7', wide, { skip: 2, width: 3 }),
    ).rejects.toThrow('a.asm:1:6: the header of m holds its size in bytes, and 300 does not fit');
  });

  test('names a constant that may have meant the old size', async () => {
    const { notes } = await writeBack(inputFile('a.asm', 'COLS equ 2\nm db 1,2\n db 3,4'), [
      { grid: gridFrom(LARGER), options: {} },
    ]);
    expect(notes).toEqual([
      'm was 2x2 and is now 3x3',
      expect.stringContaining('COLS (line 1) is still 2'),
    ]);
  });

  test('names each constant that it changes', async () => {
    const text = '#define COLS 2\n#define M_HEIGHT 2\nchar m[2][COLS] = {{1,2},{3,4}};';
    const { notes, resized } = await writeBack(inputFile('a.c', text), [
      { grid: gridFrom(LARGER), options: {} },
    ]);
    expect([resized, ...notes.slice(1)]).toEqual([
      true,
      'the declared size of m (line 3) was 2 and is now 3',
      'COLS (line 1) was 2 and is now 3',
      'M_HEIGHT (line 2) was 2 and is now 3',
    ]);
  });

  const twins = '#define N 2\nchar m[N][N] = {{1,2},{3,4}};\nchar copy[N][N] = {{1,2},{3,4}};';

  test('of tables that share a size changes them together', async () => {
    const { bytes } = await writeBack(
      inputFile('a.c', twins),
      ['m', 'copy'].map((label) => ({ grid: gridFrom(LARGER), options: { label } })),
    );
    expect(Buffer.from(bytes).toString()).toBe(
      twins.replace('N 2', 'N 3').replaceAll('{{1,2},{3,4}}', '{{1,2,7},{3,4,7},{7,7,7}}'),
    );
  });

  test.for([
    ['a.c', twins, /this would change copy too/],
    [
      'a.c',
      '#include "n.h"\nchar m[N][N] = {{1,2},{3,4}};',
      /n.h:1:11: this sets the size of m from another file/,
    ],
    ['a.c', 'char m[8 / 4][2] = {{1,2},{3,4}};', /the declared size "8\/4" cannot be changed/],
    ['a.asm', 'm db 1,2\n%ifndef X\n db 3,4\n%endif', /it has a condition in it/],
  ])('is refused for %s %j', async ([name, text, message]) => {
    await expect(
      written(name, text, LARGER, { label: 'm' }, { 'n.h': '#define N 2' }),
    ).rejects.toThrow(message);
  });
});

describe('with no options for the table', () => {
  const split = 'm db 1,2\n db 3,4\nlower db 5,6\n db 7,8';

  test('rows under later labels are recognised, or else asked about', async () => {
    const [same, other] = [
      [
        [9, 2],
        [3, 4],
        [5, 6],
        [7, 8],
      ],
      [
        [1, 2],
        [3, 4],
        [0, 0],
        [0, 0],
      ],
    ];
    expect(await written('a.asm', split, same, { label: 'm' })).toBe(split.replace('1', '9'));
    await expect(written('a.asm', split, other, { label: 'm' })).rejects.toThrow(
      '--height 4 writes over those, and --height 2 adds rows',
    );
    expect(await written('a.asm', split, other, { label: 'm', height: 4 })).toBe(
      'm db 1,2\n db 3,4\nlower db 0,0\n db 0,0',
    );
    expect(await written('a.asm', split, other, { label: 'm', height: 2 })).toBe(
      'm db 1,2\n db 3,4\n db 0,0\n db 0,0\nlower db 5,6\n db 7,8',
    );
  });

  test('bits, a header, and lines that are half a row are recognised', async () => {
    expect(
      await written('a.asm', 'm db 00000001b\n db 00000000b', [Array(8).fill(0), Array(8).fill(1)]),
    ).toBe('m db 00000000b\n db 11111111b');
    expect(
      await written('a.asm', 'm db 9\n db 1,2\n db 3,4', [
        [1, 2],
        [3, 5],
      ]),
    ).toBe('m db 9\n db 1,2\n db 3,5');
    expect(
      await written('a.asm', split.replace('lower', ''), [
        [1, 2, 3, 4],
        [5, 6, 7, 9],
      ]),
    ).toBe('m db 1,2\n db 3,4\n db 5,6\n db 7,9');
  });
});

test.for([
  ['a.cpp', 'enum T { A, B };\nT m[2][2] = {{A, B}, {A, B}};', {}, /has no value 0x07/],
  ['a.asm', 'm db 0b1\n db 0b0', { bits: 1 }, /7 at column 0, row 0 does not fit 1 bit/],
  ['a.py', 'm = [r"ab", r"cd"]', {}, /the byte 7 cannot be written in this string/],
])('a byte that %s %j cannot hold is refused', async ([name, text, options, message]) => {
  await expect(painted(name, text, [[0, 0, 7]], options)).rejects.toThrow(message);
});

test('a table in an included file is written there', async () => {
  const beside = { 'm.inc': 'm db 1,2\n db 3,4' };
  await expect(
    written(
      'a.asm',
      '%include "m.inc"',
      [
        [1, 2],
        [3, 5],
      ],
      { label: 'm' },
      beside,
    ),
  ).rejects.toThrow(/^m.inc:1:1: m is written here/);
});

describe('a size that C declares elsewhere', () => {
  const wider = [
    [1, 2, 5],
    [3, 4, 6],
  ];
  const [before, after] = ['{{1,2},{3,4}}', '{{1,2,5},{3,4,6}}'];

  test('is corrected in an extern declaration', async () => {
    const text = (size, rows) => `extern char m[2][${size}];\nchar m[2][${size}] = ${rows};`;
    expect(await written('a.c', text(2, before), wider)).toBe(text(3, after));
    const named = (size, rows) => `#define W ${size}\n${text('W', rows)}`;
    expect(await written('a.c', named(2, before), wider)).toBe(named(3, after));
  });

  test.for([
    [`#include "a.h"\nchar m[2][2] = ${before};`, /a.h:1:18: .*another file/],
    [`typedef char Map[2][2];\nMap m = ${before};`, /struct or a typedef/],
    [`struct { int n; char m[2][2]; } l = { .n = 1, .m = ${before} };`, /struct or a typedef/],
  ])('is never left stale: %s', async ([text, message]) => {
    const beside = { 'a.h': 'extern char m[2][2];' };
    await expect(written('a.c', text, wider, { label: 'm' }, beside)).rejects.toThrow(message);
  });

  test('is not needed by a vector or by Java', async () => {
    for (const start of ['vector<vector<int>> m = ', 'm = new int[][] '])
      expect(await written('a.cpp', `${start}${before};`, wider)).toBe(`${start}${after};`);
  });
});

test('a char past 127 is a number where the table has such numbers', async () => {
  expect(await painted('a.c', 'char m[2][2] = {{219,1},{1,1}};', [[1, 1, 200]])).toBe(
    'char m[2][2] = {{219,1},{1,200}};',
  );
});
