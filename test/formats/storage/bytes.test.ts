import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readLevel, updateFile, writeLevel } from '../../../src/formats/formats.ts';
import { bytesFor, mapBytes } from '../../../src/formats/storage/bytes.ts';
import { packedBytes } from '../../../src/formats/storage/pack.ts';
import { suggestForBytes } from '../../../src/formats/storage/suggest.ts';
import { fuzz, FUZZ_TIMEOUT } from '../../support/fuzz.ts';
import { inputFile } from '../../support/input-file.ts';
import { rowsOfGrid } from '../../support/rows.ts';
import { anyRuns, anyStrokes, FORMS, levelOf, paintRows, unpack } from './games.ts';

const read = (bytes, options) => readLevel(inputFile('a.rle', bytes), options);
const rowsIn = async (bytes, options) => rowsOfGrid((await read(bytes, options)).level.grid);
const update = (bytes, rows, options) =>
  updateFile(inputFile('a.rle', bytes), levelOf(rows), options);
const saved = async (...args) => [...(await update(...args)).bytes];

describe.for(FORMS)('%j', (form) => {
  test('the game unpacks what is exported, painted and resized', () =>
    fc.assert(
      fc.asyncProperty(anyRuns, anyStrokes, anyRuns, async (rows, strokes, other) => {
        const options = { ...form, width: rows[0].length };
        const { bytes } = await writeLevel(levelOf(rows), { name: 'a.bin', ...form });
        expect(unpack(bytes, options)).toEqual(rows);
        expect(await rowsIn(bytes, options)).toEqual(rows);
        expect(await saved(bytes, rows, options)).toEqual([...bytes]);
        const painted = paintRows(rows, strokes);
        const repainted = await saved(bytes, painted, options);
        expect(unpack(repainted, options)).toEqual(painted);
        const resized = await update(repainted, other, options);
        expect(unpack(resized.bytes, resized.options)).toEqual(other);
        expect(await rowsIn(resized.bytes, resized.options)).toEqual(other);
      }),
    ));

  test('survives mutations', { timeout: FUZZ_TIMEOUT }, async () => {
    const rows = [
      [1, 1, 1, 1],
      [1, 2, 2, 0],
      [1, 1, 3, 1],
    ];
    const options = { ...form, width: 4 };
    const sample = bytesFor(levelOf(rows).grid, { bits: 8, ...form });
    const { accepted, refused } = await fuzz([sample], async (bytes) => {
      const painted = paintRows(await rowsIn(bytes, options), [[bytes.length, bytes[2] ?? 0, 4]]);
      const written = await saved(bytes, painted, options);
      expect(await rowsIn(written, options).catch(String)).toEqual(painted);
    });
    expect(Math.min(accepted, refused)).toBeGreaterThan(0);
  });
});

test('a painted cell changes its own run, and runs that were loosely packed stay so', async () => {
  const options = { packed: 'pairs', width: 6 };
  const bytes = [2, 1, 4, 1, 5, 2, 1, 3];
  const top = [1, 1, 1, 1, 1, 1];
  const split = await saved(bytes, [top, [2, 2, 9, 2, 2, 3]], options);
  expect(split).toEqual([2, 1, 4, 1, 2, 2, 1, 9, 2, 2, 1, 3]);
  expect(await saved(split, [top, [2, 2, 2, 2, 2, 3]], options)).toEqual(bytes);
  // No run of this game crosses a row, so none is made to.
  expect(await saved(bytes, [top, [1, 2, 2, 2, 2, 3]], options)).toEqual([
    2, 1, 4, 1, 1, 1, 4, 2, 1, 3,
  ]);
});

test('a short row grows only as far as it is painted', async () => {
  const options = { rowEnd: 9, empty: 0 };
  const rows = [
    [1, 0, 2, 0],
    [1, 1, 1, 1],
    [3, 0, 0, 0],
  ];
  expect(await saved([1, 9, 1, 1, 1, 1, 9, 9], rows, options)).toEqual([
    1, 0, 2, 9, 1, 1, 1, 1, 9, 3, 9,
  ]);
});

test('a mark counts only where a run would begin', async () => {
  expect(await rowsIn([2, 255, 255], { packed: 'pairs', end: 255, width: 2 })).toEqual([
    [255, 255],
  ]);
});

test('painting the tag chooses another', async () => {
  const { bytes, notes } = await update([0, 1, 0, 3, 2, 0, 0], [[1, 1, 1, 1, 0]], {
    packed: 'tag',
    width: 5,
  });
  expect([...bytes]).toEqual([2, 1, 2, 3, 0, 2, 0]);
  expect(notes).toEqual(['0x00 was the tag and is now a cell, so the tag is 0x02']);
});

test('what is packed after the cells stays, as the attributes of a NES screen do', async () => {
  const options = { packed: 'tag', width: 2, height: 2 };
  expect(
    await saved(
      [9, 1, 9, 5, 7, 9, 0],
      [
        [1, 1],
        [1, 2],
      ],
      options,
    ),
  ).toEqual([9, 1, 9, 2, 2, 1, 1, 7, 9, 0]);
  await expect(update([9, 1, 9, 5, 7, 9, 0], [[1]], options)).rejects.toThrow('more is packed');
});

test('runs of words hold any value', async () => {
  const options = { packed: 'pairs', bits: 16, width: 3 };
  expect(await rowsIn([3, 0, 0xff, 0xff], options)).toEqual([[0xffff, 0xffff, 0xffff]]);
  expect(await saved([3, 0, 1, 0], [[1, 1, 0x1234]], options)).toEqual([
    2, 0, 1, 0, 1, 0, 0x34, 0x12,
  ]);
});

test.for([
  [[2, 1, 0, 1], { packed: 'pairs', width: 2 }, 'at byte 2: this run has a count of 0'],
  [[2, 1, 2], { packed: 'pairs', width: 2 }, 'at byte 2: the table ends in the middle of a run'],
  [[2, 1], { packed: 'pairs', end: 255, width: 2 }, 'the table does not end in 0xFF'],
  [[3, 1], { packed: 'pairs', width: 2 }, '3 values are 1 short of whole rows'],
  [[7, 7, 3, 7, 0], { packed: 'tag', width: 3 }, 'at byte 1: the tag 0x07 has no value to repeat'],
  [[1, 1, 1, 9], { rowEnd: 9, width: 2 }, 'at byte 0: row 0 has 3 elements, but a row has 2'],
  [[2, 2, 1, 1, 1], { header: ['width', 'height'] }, '3 values are 1 short of 2x2 cells'],
  [[2, 1, 1, 1], { header: ['width', 'height'], width: 1 }, 'a width of 2, not 1'],
  [[1, 1], { rowPointers: ['rows'] }, 'which only source has'],
  [[1, 1], {}, 'no format has this extension'],
])('%j with %j is refused', async ([bytes, options, message]) => {
  await expect(read(bytes, options)).rejects.toThrow(message);
});

test.for([
  [
    [0x12],
    { packed: 'nibbles', width: 2 },
    16,
    '0x10 at column 1, row 0 cannot be stored: a run has four bits',
  ],
  [[1, 1, 255], { end: 255, width: 2 }, 255, 'it is the mark that ends the table'],
  [
    [7, 2, 1, 255, 7],
    { packed: 'pairs', skip: 1, end: 255, width: 2 },
    3,
    'move the rest of the file',
  ],
])('%j with %j cannot take %i', async ([bytes, options, value, message]) => {
  await expect(update(bytes, [[1, value]], options)).rejects.toThrow(message);
});

test('data that unpacks past the largest level is refused', async () => {
  await expect(read(Buffer.alloc(1 << 20, 200), { packed: 'pairs', width: 4096 })).rejects.toThrow(
    'this unpacks to more than 4096x4096 cells',
  );
});

test('an offset in memory gives its cells, and a cell its offset', () => {
  const at = (column, row) => ({ column, row });
  const runs = mapBytes(Uint8Array.of(3, 2, 4, 7, 2, 8, 99), {
    packed: 'pairs',
    header: ['width', 'height'],
  });
  expect([runs.byteLength, runs.offsetOf(at(1, 1))]).toEqual([6, 5]);
  expect([1, 4, 6].map(runs.cellsAt)).toEqual([[], [at(1, 1), at(2, 1)], []]);
  const bits = mapBytes(new Uint8Array(9), { bits: 4, skip: 1, stride: 3, width: 3, height: 2 });
  expect([4, 5, 6].map(bits.cellsAt)).toEqual([[at(0, 1), at(1, 1)], [at(2, 1)], []]);
  const pointed = mapBytes(
    Uint8Array.of(1, 2, 3, 4),
    { rowPointers: ['rows'], width: 2 },
    { rowStarts: [2, 0, 2] },
  );
  expect(rowsOfGrid(pointed.grid())).toEqual([
    [3, 4],
    [1, 2],
    [3, 4],
  ]);
  expect(pointed.cellsAt(3)).toEqual([at(1, 0), at(1, 2)]);
});

const ROOM = [
  '11111111111',
  '12220002221',
  '12111211121',
  '12000200021',
  '12111211121',
  '12222222221',
  '11111111111',
].map((row) => [...row].map(Number));

test.for([
  { packed: 'pairs', width: 11 },
  { packed: 'pairs-value-first', end: 0xff, width: 11 },
  { packed: 'pairs', rowEnd: 0xfe, end: 0xff },
  { packed: 'nibbles', end: 0, width: 11 },
  { packed: 'tag', width: 11 },
  { header: ['height', 'width'] },
  { header: ['width', 'height'], packed: 'pairs' },
  { end: 0xff, width: 11 },
  { rowEnd: 0xff },
])('%j is suggested for itself', (form) => {
  const { grid } = levelOf(ROOM);
  const bytes = bytesFor(grid, { bits: 8, ...form });
  expect(suggestForBytes(bytes).forms[0].options).toEqual(form);
  expect(packedBytes(grid, { bits: 8, ...form })).toBe(bytes.length);
});

test('no form is suggested for bare rows', () => {
  expect(suggestForBytes(Uint8Array.from(ROOM.flat()))).toEqual({ forms: [], bare: { width: 11 } });
});

test('an export onto the file that a level came from keeps its trailer', async () => {
  const file = inputFile('a.bin', [1, 2, 3, 4, 77, 78]);
  const { level } = await readLevel(file, { skip: 0, width: 2, height: 2 });
  level.grid.cells[0] = 9;
  expect([...(await writeLevel(level, { name: 'a.bin' }, file)).bytes]).toEqual([
    9, 2, 3, 4, 77, 78,
  ]);
  const earlier = inputFile('b.bin', [1, 2, 3, 4]);
  expect([...(await writeLevel(level, { name: 'b.bin' }, earlier)).bytes]).toEqual([9, 2, 3, 4]);
  const resized = { ...level, grid: levelOf([[1]]).grid };
  await expect(writeLevel(resized, { name: 'a.bin' }, file)).rejects.toThrow('the bytes after');
});

test('bare rows do not replace the packed file that a level came from', async () => {
  const file = inputFile('a.bin', [6, 1]);
  const { level } = await readLevel(file, { packed: 'pairs', width: 3 });
  await expect(writeLevel(level, { name: 'a.bin' }, file)).rejects.toThrow(
    'the form that the game',
  );
});
