import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readLevel, updateFile, writeLevel } from '../../../src/formats/formats.ts';
import { mapBytes } from '../../../src/formats/storage/bytes.ts';
import { inputFile } from '../../support/input-file.ts';
import { rowsOfGrid } from '../../support/rows.ts';
import { levelOf } from './games.ts';

const transposed = (rows) => rows[0].map((_, column) => rows.map((row) => row[column]));
const has = (axes, axis) => axes === axis || axes === 'both';

/** What a game would draw from the rows of its table. */
function drawn(table, { byColumns, flip, mirror }, isOdd) {
  const reflected = (items) => [...items, ...items.toReversed().slice(Number(isOdd))];
  let rows = byColumns ? transposed(table) : table;
  if (has(flip, 'x')) rows = rows.map((row) => row.toReversed());
  if (has(flip, 'y')) rows = rows.toReversed();
  if (has(mirror, 'x')) rows = rows.map(reflected);
  return has(mirror, 'y') ? reflected(rows) : rows;
}

const axes = fc.constantFrom(undefined, 'x', 'y', 'both');
const anyArrangement = fc.record({
  byColumns: fc.constantFrom(undefined, true),
  flip: axes,
  mirror: axes,
});

const exactly = (item, length) => fc.array(item, { minLength: length, maxLength: length });
const twoTables = (widths, values) =>
  fc
    .tuple(widths, fc.integer({ min: 2, max: 5 }))
    .chain(([width, height]) => exactly(exactly(exactly(fc.nat(values - 1), width), height), 2));

const sourceOf = (lines) => `before: db 7\nmaze:\n${lines.join('\n')}\nafter: db 9\n`;

const FORMS = {
  bytes: [{}, (rows) => sourceOf(rows.map((row) => `  db ${row}`))],
  'a header': [
    { header: ['width', 'height'] },
    (rows, { byColumns }) => {
      const size = [rows[0].length, rows.length];
      return sourceOf([byColumns ? size.reverse() : size, ...rows].map((row) => `  db ${row}`));
    },
  ],
  'row pointers': [
    { rowPointers: ['maze'] },
    (rows) =>
      rows.map((row, at) => `r${at}: db ${row}\n`).join('') +
      sourceOf(rows.map((_, at) => `  dw r${at}`)),
  ],
};

test.for(Object.entries(FORMS))('source with %s is read and painted in any order', ([, form]) => {
  const [stored, write] = form;
  const tables = twoTables(fc.integer({ min: 2, max: 5 }), 4);
  return fc.assert(
    fc.asyncProperty(tables, anyArrangement, fc.boolean(), async ([old, now], order, isOdd) => {
      const rows = drawn(old, order, isOdd);
      const size = isOdd && { width: rows[0].length, height: rows.length };
      const file = inputFile('a.asm', write(old, order));
      const read = await readLevel(file, { label: 'maze', ...stored, ...order, ...size });
      expect(rowsOfGrid(read.level.grid)).toEqual(rows);
      const painted = drawn(now, order, isOdd);
      const { bytes, options } = await updateFile(file, levelOf(painted), read.options);
      expect(Buffer.from(bytes).toString()).toBe(write(now, order));
      const again = await readLevel(inputFile('a.asm', bytes), options);
      expect(rowsOfGrid(again.level.grid)).toEqual(painted);
    }),
    { numRuns: 25 },
  );
});

test('bytes are read and painted in any order, and each knows its cells', () =>
  fc.assert(
    fc.property(
      twoTables(fc.integer({ min: 2, max: 5 }), 4),
      anyArrangement,
      fc.boolean(),
      ([old, now], order, isOdd) => {
        const numbered = old.map((row, y) => row.map((_, x) => y * row.length + x));
        const offsets = drawn(numbered, order, isOdd);
        const size = { width: offsets[0].length, height: offsets.length };
        const table = mapBytes(Uint8Array.from(old.flat()), { ...order, ...size });
        expect(rowsOfGrid(table.grid())).toEqual(drawn(old, order, isOdd));
        expect([...table.bytesWith(levelOf(drawn(now, order, isOdd)).grid)]).toEqual(now.flat());
        const cells = offsets.flatMap((row, y) => row.map((_, column) => ({ column, row: y })));
        expect(cells.map(table.offsetOf)).toEqual(offsets.flat());
        for (const offset of numbered.flat()) {
          const expected = cells.filter(({ column, row }) => offsets[row][column] === offset);
          expect(table.cellsAt(offset)).toEqual(expected);
        }
      },
    ),
  ));

test('low bits come first, in words of source and of memory', () =>
  fc.assert(
    fc.asyncProperty(twoTables(fc.constant(16), 2), async ([old, now]) => {
      const digits = (row) => row.toReversed().join('');
      const write = (rows) => sourceOf(rows.map((row) => `  dw 0b${digits(row)}`));
      const options = { label: 'maze', bits: 1, lowBitsFirst: true };
      const file = inputFile('a.asm', write(old));
      expect(rowsOfGrid((await readLevel(file, options)).level.grid)).toEqual(old);
      const written = await updateFile(file, levelOf(now), options);
      expect(Buffer.from(written.bytes).toString()).toBe(write(now));
      expect(written.options.lowBitsFirst).toBe(true);
      const words = Uint16Array.from(old, (row) => parseInt(digits(row), 2));
      const table = mapBytes(
        new Uint8Array(words.buffer),
        { ...options, width: 16 },
        { elementSize: 2 },
      );
      expect(rowsOfGrid(table.grid())).toEqual(old);
    }),
    { numRuns: 10 },
  ));

test('a skip counts the elements that the source declares', () => {
  const table = mapBytes(
    Uint8Array.of(9, 1, 0, 2, 1),
    { bits: 16, skip: 1, width: 2 },
    { elementSize: 1 },
  );
  expect([...table.grid().cells]).toEqual([1, 0x102]);
  expect([0, 1, 3].map((offset) => table.cellsAt(offset)[0]?.column)).toEqual([undefined, 0, 1]);
  expect([...table.bytesWith(levelOf([[5, 6]]).grid)]).toEqual([9, 5, 0, 6, 0]);
});

const HALF = inputFile('a.asm', sourceOf(['  db 0b11110000', '  db 0b10000001']));
const MIRRORED = { label: 'maze', bits: 1, mirror: 'x', flip: 'y' };

test.for([
  [[14], 1, /a\.asm:2:1: maze: .* column 1, row 0 and column 14, row 0 are stored as one/],
  [[1, 14], 2, /2 at column 1, row 0 does not fit 1 bit/],
])('a cell that the table cannot hold is refused by its place', async ([cells, value, message]) => {
  const { level } = await readLevel(HALF, MIRRORED);
  for (const at of cells) level.grid.cells[at] = value;
  await expect(updateFile(HALF, level, MIRRORED)).rejects.toThrow(message);
});

test('a cell is placed in the source, and an export says that it is whole', async () => {
  const { level, placeOfCell } = await readLevel(HALF, MIRRORED);
  expect(placeOfCell({ column: 15, row: 0 }).line).toBe(4);
  const { bytes, notes } = await writeLevel(level, { name: 'a.bin' });
  expect([...bytes]).toEqual([0x81, 0x81, 0xf0, 0x0f]);
  expect(notes).toEqual([expect.stringContaining('stored as its left half, bottom up')]);
});
