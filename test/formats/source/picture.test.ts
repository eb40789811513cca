import { expect, test } from 'vitest';
import { codec } from '../../../src/formats/source/picture.ts';
import { createLevel } from '../../../src/level/level.ts';
import { inputFile } from '../../support/input-file.ts';
import { codesOf, gridFrom, rowsIn } from '../../support/source.ts';

const read = (text, options = {}) =>
  rowsIn(codec.read(inputFile('a.txt', text), options).level.grid);
const update = (text, rows) =>
  Buffer.from(codec.update(inputFile('a.txt', text), createLevel(gridFrom(rows)), {}).bytes);

test.for([
  '#é#\n   \n###',
  '#é# \t\n    \n###',
  '\uFEFF\r\n#é#\r\n   \r\n###\r\n\r\n',
  Buffer.from('#é#\r   \r###\r\x1a', 'latin1'),
  Buffer.from('\uFEFF#é#\n   \n###\n', 'utf16le'),
])('%j', (text) => {
  const rows = codesOf('#é#', '   ', '###');
  expect(read(text)).toEqual(rows);
  expect(update(text, rows)).toEqual(Buffer.from(text));
});

test.for([
  ['###\n##\n###', /^2:3: this row has 2 characters, but line 1 has 3/],
  ['#█#', /^1:2: "█" does not fit a byte/],
  ['\n \n', /there is no picture/],
])('%j is refused', ([text, message]) => {
  expect(() => read(text)).toThrow(message);
});

test('painting and resizing keep the line endings', () => {
  expect(update('\r\n##\r\n##\r\n', codesOf('##', '#.')).toString()).toBe('\r\n##\r\n#.\r\n');
  expect(update('##\r\n##', codesOf('###', '#.#', '###')).toString()).toBe('###\r\n#.#\r\n###');
});

test('every byte survives being written', () => {
  const rows = Array.from({ length: 16 }, (_, row) =>
    Array.from({ length: 16 }, (_, column) => row * 16 + column),
  );
  expect(read(codec.write(createLevel(gridFrom(rows)), { name: 'a.txt' }).bytes)).toEqual(rows);
});
