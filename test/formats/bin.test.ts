import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readLevel, updateFile, writeLevel } from '../../src/formats/formats.ts';
import { fuzz, FUZZ_TIMEOUT } from '../support/fuzz.ts';
import { inputFile } from '../support/input-file.ts';
import { anyRows, levelFromRows, rowsOfGrid } from '../support/rows.ts';

const read = (bytes, options) => readLevel(inputFile('a.bin', bytes), options);
const rowsIn = async (bytes, options) => rowsOfGrid((await read(bytes, options)).level.grid);
const write = (level, options) => writeLevel(level, { name: 'a.bin', ...options });

describe('reading', () => {
  test.for([
    [1000, {}, 'maze', 40, 25],
    [200, {}, 'playfield', 10, 20],
    [200, { kind: 'maze' }, 'maze', 10, 20],
    [200, { width: 20 }, 'maze', 20, 10],
    [868, { height: 31 }, 'maze', 28, 31],
    [125, { bits: 1 }, 'maze', 40, 25],
    [2000, { bits: 16 }, 'maze', 40, 25],
    [1002, { skip: 2 }, 'maze', 40, 25],
  ])('%i bytes with %o are a %s of %ix%i', async ([size, options, kind, width, height]) => {
    const { level } = await read(new Uint8Array(size), options);
    expect(level).toMatchObject({ kind, grid: { width, height } });
  });

  test.for([
    [[0b10110001], { bits: 1, width: 8 }, [[1, 0, 1, 1, 0, 0, 0, 1]]],
    [[0b10110001], { bits: 2, width: 4 }, [[2, 3, 0, 1]]],
    [
      [0x12, 0x30, 0x45, 0x60],
      { bits: 4, width: 3 },
      [
        [1, 2, 3],
        [4, 5, 6],
      ],
    ],
    [[7, 0, 200, 0], { bits: 16, width: 2 }, [[7, 200]]],
    [[9, 9, 9, 9, 7, 0, 0, 0], { bits: 32, skip: 1, width: 1 }, [[7]]],
    [
      [9, 1, 2, 9, 3, 4],
      { skip: 1, stride: 3, width: 2 },
      [
        [1, 2],
        [3, 4],
      ],
    ],
  ])('%j with %o', async ([bytes, options, rows]) => {
    expect(await rowsIn(bytes, options)).toEqual(rows);
  });

  test.for([
    [0, {}, 'a.bin: the file is empty'],
    [
      999,
      {},
      'a.bin: 999 bytes are neither 40x25 nor 10x20, so the width is not known; --width gives it',
    ],
    [999, { width: 40 }, '999 bytes are 1 short of whole rows of 40 cells'],
    [960, { width: 40, height: 25 }, '960 bytes are 40 short of 40x25 cells'],
    [1001, { width: 40, height: 25 }, '1,001 bytes are 1 more than 40x25 cells'],
    [3, { bits: 16, width: 1 }, '3 bytes are not whole words'],
    [8, { width: 4, stride: 2 }, 'a stride of 2 is less than a row of 4 bytes'],
    [8, { skip: 8 }, 'a skip of 8 leaves none of 8 bytes'],
    [5000, { width: 1 }, 'not 1x5000'],
  ])('%i bytes with %o are refused', async ([size, options, message]) => {
    await expect(read(new Uint8Array(size), options)).rejects.toThrow(message);
  });

  test('cells are bytes until one needs 16 bits, and a larger one names its cell', async () => {
    const cellsIn = async (bytes, bits) => (await read(bytes, { bits, width: 2 })).level.grid.cells;
    expect(await cellsIn([1, 0, 255, 0], 16)).toEqual(Uint8Array.of(1, 255));
    expect(await cellsIn([1, 0, 255, 255], 16)).toEqual(Uint16Array.of(1, 0xffff));
    await expect(cellsIn([1, 0, 0, 0, 0, 0, 1, 0], 32)).rejects.toThrow(
      '65536 at column 1, row 0 does not fit 16 bits',
    );
  });

  test('survives mutations', { timeout: FUZZ_TIMEOUT }, async () => {
    const { accepted, refused } = await fuzz([Buffer.alloc(200, 3)], ([a, b, c, ...bytes]) =>
      read(bytes, { bits: 1 << ((a ?? 0) % 6), width: b || 1, stride: c || undefined, skip: 3 }),
    );
    expect(Math.min(accepted, refused)).toBeGreaterThan(0);
  });
});

describe('writing', () => {
  test.for([1, 2, 4, 8, 16, 32])('%i bits a cell come back', (bits) =>
    fc.assert(
      fc.asyncProperty(anyRows(Math.min(255, 2 ** bits - 1)), async (rows) => {
        const { bytes } = await write(levelFromRows(rows), { bits });
        expect(bytes.length).toBe(Math.ceil((rows[0].length * bits) / 8) * rows.length);
        expect(await rowsIn(bytes, { bits, width: rows[0].length })).toEqual(rows);
      }),
    ),
  );

  test('a cell too large for its bits is refused', async () => {
    await expect(write(levelFromRows([[0, 2]]), { bits: 1 })).rejects.toThrow(
      '2 at column 1, row 0 does not fit 1 bit',
    );
  });

  const padded = [7, 7, 1, 2, 8, 3, 4, 9];
  const layout = { skip: 2, stride: 3, width: 2 };

  test('an export is the cells alone, and says so', async () => {
    const { level } = await read(padded, layout);
    const { bytes, notes } = await write(level);
    expect([...bytes]).toEqual([1, 2, 3, 4]);
    expect(notes.join()).toMatch(/2 elements before the first row.*--out-stride 3/);
    expect([...(await write(level, { stride: 3 })).bytes]).toEqual([1, 2, 0, 3, 4, 0]);
  });

  test('saving in place keeps the header and the padding', async () => {
    const file = inputFile('a.bin', padded);
    const { bytes } = await updateFile(
      file,
      levelFromRows([
        [1, 2],
        [3, 5],
      ]),
      layout,
    );
    expect([...bytes]).toEqual([7, 7, 1, 2, 8, 3, 5, 9]);
    expect([...file.bytes]).toEqual(padded);
    await expect(updateFile(file, levelFromRows([[1]]), layout)).rejects.toThrow(
      'among other bytes',
    );
  });

  test('saving in place keeps the spare bits of a row', async () => {
    const file = inputFile('a.bin', [0b00011111]);
    const { bytes } = await updateFile(file, levelFromRows([[1, 0, 0]]), { bits: 1, width: 3 });
    expect([...bytes]).toEqual([0b10011111]);
  });
});
