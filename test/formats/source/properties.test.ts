import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../../src/base/errors.ts';
import { codec } from '../../../src/formats/source/codec.ts';
import { listTables } from '../../../src/formats/source/list-tables.ts';
import { readPastedTable } from '../../../src/formats/source/paste.ts';
import { codec as picture } from '../../../src/formats/text-picture/codec.ts';
import { assemble } from '../../support/assemble.ts';
import { fuzz, FUZZ_TIMEOUT } from '../../support/fuzz.ts';
import { inputFile } from '../../support/input-file.ts';
import { readRows, written } from '../../support/source.ts';
import { CASES } from './cases.ts';

const digits = (byte, radix, length) => byte.toString(radix).padStart(length, '0');
const decimal = [String, (byte) => String(byte).padStart(3)];
const cLike = [
  ...decimal,
  (byte) => `0x${digits(byte, 16, 2)}`,
  (byte) => `0b${digits(byte, 2, 8)}`,
];
const intel = [
  ...decimal,
  (byte) => `0${digits(byte, 16, 2).toUpperCase()}h`,
  (byte) => `${digits(byte, 2, 8)}b`,
];
const motorola = [
  ...decimal,
  (byte) => `$${digits(byte, 16, 2)}`,
  (byte) => `%${digits(byte, 2, 8)}`,
];

const statements = (head, directive, repeat) => (rows) =>
  `${head}\nmaze:\n${rows.map(({ items, same, comment }) => `\t${same ? repeat(...same) : `${directive} ${items}`}${comment ? ' ; db 1, "x' : ''}\n`).join('')}`;
const lists =
  (head, [open, close], end, mark) =>
  (rows, width) =>
    `${head(width, rows.length)}\n${rows.map(({ items, comment }) => `  ${open}${items}${close},${comment ? ` ${mark} ]}, '` : ''}\n`).join('')}${end}\n`;

const LANGUAGES = [
  [
    'nasm',
    'a.asm',
    [...cLike, ...intel],
    statements('bits 16', 'db', (count, item) => `times ${count} db ${item}`),
  ],
  [
    'masm',
    'a.asm',
    intel,
    statements('.data', 'BYTE', (count, item) => `BYTE ${count} dup(${item})`),
  ],
  [
    'ca65',
    'a.s',
    motorola,
    statements('.rodata', '.byte', (count, item) => `.res ${count}, ${item}`),
  ],
  [
    'c',
    'a.c',
    [...cLike, (byte) => `0${byte.toString(8)}`],
    lists((width, height) => `unsigned char maze[${height}][${width}] = {`, '{}', '};', '//'),
  ],
  [
    'c',
    'a.h',
    cLike,
    lists(
      (width, height) => `#define W ${width}\n#define H ${height}\nunsigned char maze[W * H] = {`,
      ['', ''],
      '};',
      '//',
    ),
  ],
  ['js', 'a.mjs', cLike, lists(() => 'export const maze = [', '[]', ']', '//')],
  ['python', 'a.py', cLike, lists(() => 'maze = [', '()', ']', '#')],
];

const anyByte = fc.oneof(fc.constantFrom(0, 1, 10, 13), fc.nat(255));
const anyRows = fc
  .tuple(fc.integer({ min: 2, max: 9 }), fc.integer({ min: 2, max: 6 }))
  .chain(([width, height]) => {
    const row = fc.oneof(
      anyByte.map((byte) => Array(width).fill(byte)),
      fc.array(anyByte, { minLength: width, maxLength: width }),
    );
    return fc.array(row, { minLength: height, maxLength: height });
  });
const anyStyle = fc.record({
  spelling: fc.nat(),
  comma: fc.constantFrom(',', ', ', ' , ', ',\t'),
  newline: fc.constantFrom('\n', '\r\n'),
  comments: fc.nat(63),
  repeats: fc.boolean(),
});

test.for(LANGUAGES)(
  'random tables in random styles: %s %s',
  async ([tool, name, spellings, layOut], context) => {
    const sourceOf = (rows, { spelling, comma, newline, comments, repeats }) => {
      const spell = spellings[spelling % spellings.length];
      const lines = rows.map((row, index) => ({
        items: row.map(spell).join(comma),
        same: repeats &&
          index > 0 &&
          row.every((byte) => byte === row[0]) && [row.length, spell(row[0])],
        comment: (comments >> index) & 1,
      }));
      return layOut(lines, rows[0].length).replaceAll('\n', newline);
    };
    const results = [];
    await fc.assert(
      fc.asyncProperty(
        anyRows,
        anyRows,
        anyStyle,
        fc.nat(),
        anyByte,
        async (rows, others, style, place, byte) => {
          const text = sourceOf(rows, style);
          expect(await readRows(name, text)).toEqual(rows);
          expect(await written(name, text, rows)).toBe(text);

          const edited = structuredClone(rows);
          edited[place % rows.length][place % rows[0].length] = byte;
          const after = await written(name, text, edited);
          expect(await readRows(name, after)).toEqual(edited);
          const [old, now] = [text, after].map((each) => each.split(/[\s,]+/));
          if (!style.repeats)
            expect(now.filter((token, index) => token !== old[index]).length).toBeLessThanOrEqual(
              2,
            );

          const resized = await written(name, text, others);
          expect((await readRows(name, resized)).flat()).toEqual(others.flat());
          results.push([after, edited], [resized, others]);
        },
      ),
      { numRuns: 40 },
    );
    for (const [text, rows] of results.slice(-4))
      expect(assemble(context, tool, name, { [name]: text })).toEqual(rows.flat());
  },
);

test(
  'mutated source gives a level that can be written back, or a clear error',
  { timeout: FUZZ_TIMEOUT },
  async () => {
    // The first byte says which case it is, so that each is read in its own language.
    const samples = CASES.map(({ text }, index) => String.fromCharCode(65 + index) + text);
    const { accepted, refused } = await fuzz(samples, async (bytes) => {
      const { name, beside } = CASES[bytes[0] - 65] ?? CASES[0];
      const file = inputFile(name, bytes.subarray(1), beside);
      await listTables(file);
      const { level } = await codec.read(file, { label: 'maze' });
      expect((await codec.update(file, level, { label: 'maze' })).bytes).toEqual(file.bytes);
      const { width, height, cells } = level.grid;
      const taller = bytes.length % 3 === 0 ? 1 : 0;
      const grid = {
        width,
        height: height + taller,
        cells: Uint8Array.from({ length: cells.length + taller * width }, (_, index) =>
          index % 5 ? cells[index] : 0x41,
        ),
      };
      await codec.update(file, { ...level, grid }, { label: 'maze' });
    });
    expect(Math.min(accepted, refused)).toBeGreaterThan(100);
  },
);

test('so do mutated calls, includers and labels', { timeout: FUZZ_TIMEOUT }, async () => {
  const beside = { 'm.inc': 'maze: db 1, 2\n%ifdef HARD\n.row: db W, 4\n%endif', 'b.dat': 'ABCD' };
  const files = [
    ['a.js', 'maze = `\n 11\n 10\n`.trim().split("\\n").map(r => [...r.trim()].map(Number))'],
    [
      'a.js',
      'f({ maze: new Uint8Array([[1, 2], [3, 4]].flat().map(function (c) { return +c; })) })',
    ],
    ['a.py', 'maze = [[int(c) for c in r] for r in dedent("""\n 11\n 10\n""")[1:].split() if r]'],
    ['a.py', 'maze = np.array(((1, 2), (3, 4)), dtype=np.uint8).reshape(-1, 2)\nmaze[0][1] = 2'],
    [
      'a.asm',
      '%idefine hard\n%assign W 3\n%include "m.inc"\n.more: incbin "b.dat", 1, 2\n: db 5, 6',
    ],
    [
      'a.c',
      '#include <a.h>\nconst long N = 1L << 31;\nchar maze[] = { (char)N, \'\\xff\',\n#embed "b.dat"\n};',
    ],
  ];
  const samples = files.map(([, text], index) => index + text);
  const { accepted, refused } = await fuzz(samples, async (bytes) => {
    const file = inputFile((files[bytes[0] - 48] ?? files[0])[0], bytes.subarray(1), beside);
    await listTables(file);
    const { level } = await codec.read(file, { label: 'maze' });
    const grid = { ...level.grid, cells: level.grid.cells.with(0, 7) };
    await codec.update(file, { ...level, grid }, { label: 'maze' }).catch((error) => {
      if (!(error instanceof InputError)) throw error;
    });
  });
  expect(Math.min(accepted, refused)).toBeGreaterThan(100);
});

test('so do mutated pictures and pasted text', { timeout: FUZZ_TIMEOUT }, async () => {
  const pictures = await fuzz(['####\r\n#.é#\r\n####\r\n'], (bytes) =>
    picture.read(inputFile('a.txt', bytes), {}),
  );
  const pastes = await fuzz(
    ['db 1,2\ndb 3,4', '{1,2},\n{3,4}', '01 0A\n0F 10', '"##",\n"#."'],
    (bytes) => readPastedTable(Buffer.from(bytes).toString()),
  );
  expect(Math.min(...Object.values(pictures), ...Object.values(pastes))).toBeGreaterThan(20);
});
