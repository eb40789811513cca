import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readLevel, updateFile, writeLevel } from '../../src/formats/formats.ts';
import { tileSetOf } from '../../src/level/tile-set.ts';
import { fuzz, FUZZ_TIMEOUT } from '../support/fuzz.ts';
import { inputFile } from '../support/input-file.ts';
import { anyRows, levelFromRows, rowsOfGrid } from '../support/rows.ts';

const read = (content, options) => readLevel(inputFile('a.csv', content), options);
const rowsIn = async (content, options) => rowsOfGrid((await read(content, options)).level.grid);
const ROWS = [
  [1, 2, 3],
  [4, 5, 200],
];

test('a decimal number a cell and a line a row, both ways', () =>
  fc.assert(
    fc.asyncProperty(anyRows(), async (rows) => {
      const { bytes } = await writeLevel(levelFromRows(rows), { name: 'a.csv' });
      expect(Buffer.from(bytes).toString()).toBe(`${rows.join('\n')}\n`);
      expect(await rowsIn(bytes)).toEqual(rows);
    }),
  ));

test.for(
  Object.entries({
    'CRLF and a mark': '\uFEFF1,2,3\r\n4,5,200\r\n',
    'CR alone': '1,2,3\r4,5,200',
    'UTF-16 with tabs': Buffer.from('\uFEFF1\t2\t3\r\n4\t5\t200\r\n', 'utf16le'),
    semicolons: 'sep=;\n1;2;3\n4;5;200\n',
    quotes: '"1","2","3"\n"4","5","200"\n',
    'spaces and hex': ' 1,  2,  3\n 4,  5, 0xC8\n',
    'commas that end rows': '1,2,3,\n4,5,200\n',
    'a title and empty rows': 'Level one, final\n\n1;2;3\n\n4;5;200\n;;\n\n',
    'a margin in a spreadsheet': ',,,,\n,1,2,3,\n,4,5,200,\n',
    exponents: '1.0e+00,2E+00,3e+00\n4e+00,5e+00,2.00e+02\n',
    'fractions of zero': '1.0,2.0,3.0\n4.0,5.0,200.0\n',
  }),
)('%s', async ([, content]) => {
  expect(await rowsIn(content)).toEqual(ROWS);
});

test.for([
  ['', 'a.csv: the file is empty'],
  ['1,2\n3\n', 'a.csv:2:1: this row has 1 cell, but line 1 has 2'],
  ['1,2\n3, 65536\n', 'a.csv:2:4: 65536 is not from 0 to 65535'],
  ['1,x\n3,4\n', 'a.csv:1:3: "x" is not a whole number'],
  ['FF,FF\n01,02\n', 'a.csv:1:1: "FF" is not a whole number'],
  ['1,,3\n', 'a.csv:1:3: a cell is blank'],
  ['1.5,2\n', '"1.5" is not a whole number'],
  ['just words\n', 'no line holds numbers'],
])('%j is refused', async ([content, message]) => {
  await expect(read(content)).rejects.toThrow(message);
});

test("Tiled's -1, and with --empty a blank, is an empty cell", async () => {
  expect(await rowsIn('0,-1\n1,15\n')).toEqual([
    [0, 16],
    [1, 15],
  ]);
  expect(await rowsIn(',1\n-1,\n', { empty: 9 })).toEqual([
    [9, 1],
    [9, 9],
  ]);
});

test('--width folds one long line, and contradicts a table', async () => {
  expect(await rowsIn('1,2,3,4,5,200', { width: 3 })).toEqual(ROWS);
  await expect(read('1,2,3\n4,5,6', { width: 2 })).rejects.toThrow('it holds 3x2 cells');
});

test('a cell knows its place', async () => {
  const { placeOfCell } = await read('Title\n1, 2\n30, 4\n');
  expect(placeOfCell({ column: 1, row: 1 })).toEqual({ line: 3, column: 5 });
});

test('saving in place changes only the cells', async () => {
  const saved = async (text, rows, encoding = 'latin1') => {
    const file = inputFile('a.csv', Buffer.from(text, encoding));
    return Buffer.from((await updateFile(file, levelFromRows(rows), {})).bytes).toString(encoding);
  };
  expect(
    await saved('Côté\r\n0x01; 2\r\n3; 4\r\n', [
      [1, 9],
      [3, 4],
    ]),
  ).toBe('Côté\r\n0x01; 9\r\n3; 4\r\n');
  expect(await saved('Côté\r\n1;2\r\n3;4\r\n', [[7, 8, 9]])).toBe('Côté\r\n7;8;9\r\n');
  expect(await saved('\uFEFF1,2\n', [[5, 2]], 'utf8')).toBe('\uFEFF5,2\n');
});

test('survives mutations', { timeout: FUZZ_TIMEOUT }, async () => {
  const samples = ['1,2,3\n4,5,6\n', 'Title\r\n"1";-1;0x0D\r\n;;\r\n4;5;6\r\n'];
  const { accepted, refused } = await fuzz(samples, async (bytes) => {
    const { level } = await read(bytes);
    level.grid.cells[0] ^= 1;
    await updateFile(inputFile('a.csv', bytes), level, {});
  });
  expect(Math.min(accepted, refused)).toBeGreaterThan(0);
});

test('a list is read past its header and padding, and a save keeps them', async () => {
  const list = '3,2,1,2,3,77,4,5,200\n';
  const options = { width: 3, skip: 2, stride: 4 };
  expect(await rowsIn(list, options)).toEqual(ROWS);
  const save = (rows) => updateFile(inputFile('a.csv', list), levelFromRows(rows), options);
  const { bytes } = await save([ROWS[0], [9, 5, 200]]);
  expect(Buffer.from(bytes).toString()).toBe('3,2,1,2,3,77,9,5,200\n');
  await expect(save([ROWS[0]])).rejects.toThrow('a new size would move');
});

/** The text after each stroke is painted and saved in turn, as from one tab. */
async function afterSaves(text, strokes, given = {}) {
  const { level, options } = await read(text, given);
  for (const [index, value = tileSetOf(level).empty] of strokes) {
    level.grid.cells[index] = value;
    text = Buffer.from(
      (await updateFile(inputFile('a.csv', text), level, options)).bytes,
    ).toString();
    expect(await rowsIn(text, options)).toEqual(rowsOfGrid(level.grid));
  }
  return text;
}

test('an erased cell is written as the file writes its empty ones', async () => {
  expect(await afterSaves('1,1\n-1,1\n', [[0], [1]])).toBe('-1,-1\n-1,1\n');
  // The last 0 goes, which would free that value for the empty cells.
  expect(await afterSaves('0,1\n-1,1\n', [[0, 1], [3]])).toBe('1,1\n-1,-1\n');
  expect(await afterSaves('1,,1\n1,1,1\n', [[5]], { empty: 9 })).toBe('1,,1\n1,1,\n');
});

test('a cleared row between others is a row of empty cells', async () => {
  const { level, notes } = await read('1,1,1\n,,\n1,2,1\n');
  expect(rowsOfGrid(level.grid)[1]).toEqual([0, 0, 0]);
  expect(notes[0]).toMatch(/^line 2 has only blank cells/);
  expect(await afterSaves('1,1,1\n,,\n1,2,1\n', [[4, 5]])).toBe('1,1,1\n,5,\n1,2,1\n');
  expect(await afterSaves(',1,1\n,,\n,1,2\n', [[2, 5]])).toBe(',1,1\n,5,0\n,1,2\n');
});

test.for([
  ['"0x01","0x0a"\n', '"0x0d","0x0a"\n'],
  ['$01; $0A\n', '$0D; $0A\n'],
  ['01h,0FFh\n', '0Dh,0FFh\n'],
  ['"1,0";"2,0"\n', '"13,0";"2,0"\n'],
  ['001,002\n', '013,002\n'],
])('%j keeps its spelling', async ([text, painted]) => {
  expect(await afterSaves(text, [[0, 13]])).toBe(painted);
});

test("Tiled's flip bits are no part of a cell, and stay on those that are not painted", async () => {
  const text = '0,-2147483647\n1073741827,2147483952\n';
  expect(await rowsIn(text)).toEqual([
    [0, 1],
    [3, 304],
  ]);
  expect(await afterSaves(text, [[0, 5]])).toBe(text.replace('0', '5'));
});

test('cells of 16 bits come back', async () => {
  const { level } = await read('65535,256\n-1,0\n', { empty: 9 });
  expect([level.table.bits, level.grid.cells]).toEqual([16, Uint16Array.of(65535, 256, 9, 0)]);
  const { bytes } = await writeLevel(level, { name: 'a.csv' });
  expect(Buffer.from(bytes).toString()).toBe('65535,256\n9,0\n');
});

test('plain lines and others in one file give the same cells', async () => {
  const { level } = await read('1,2,3\n9999,-1,0\n40000,07,"8"\n4,5,6', { empty: 9 });
  expect([...level.grid.cells]).toEqual([1, 2, 3, 9999, 9, 0, 40000, 7, 8, 4, 5, 6]);
});

test.for(['Level,1', '1,2147483649', '1,-2147483647', '1,0.5'])(
  'a large file that ends in %s is not replaced unasked',
  async (line) => {
    for (const shift of ['', ' ', '  ', '   ']) {
      const old = inputFile(
        'a.csv',
        `${shift}${`${'1,'.repeat(999)}2\n`.repeat(600)}${'1,'.repeat(998)}${line}`,
      );
      await expect(writeLevel(levelFromRows([[7]]), { name: 'a.csv' }, old)).rejects.toThrow(
        'more than a table of numbers',
      );
    }
  },
);

test('only a bare table is replaced unasked', async () => {
  const over = (text, force) =>
    writeLevel(levelFromRows([[7]]), { name: 'a.csv', force }, inputFile('a.csv', text));
  for (const text of ['1;;3\r\n4;5;6', '1,2,3\n', `${'1,'.repeat(999)}2\n`.repeat(600)])
    expect([...(await over(text)).bytes]).toEqual([0x37, 0x0a]);
  for (const text of ['name,score\nAda,3\n', 'Level 1\n1,2\n', '1,-2147483647\n', '1.5,2\n']) {
    await expect(over(text)).rejects.toThrow('more than a table of numbers');
    expect([...(await over(text, true)).bytes]).toEqual([0x37, 0x0a]);
  }
});
