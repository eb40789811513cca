import { expect, test } from 'vitest';
import { codec } from '../../../src/formats/text-picture/codec.ts';
import { createLevel } from '../../../src/level/level.ts';
import { fuzz, FUZZ_TIMEOUT } from '../../support/fuzz.ts';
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

const SET =
  '; 1\n\n####\n# .#\n#  ###\n#@$  #\n######\n\nTitle: The second\n ####\n## @#\n#.$ #\n#####\n';

test('short rows are filled with spaces, and grow only as far as they are painted', () => {
  const text = '####\r\n# .#\r\n#@$###\r\n######\r\n';
  expect(read(text)).toEqual(codesOf('####  ', '# .#  ', '#@$###', '######'));
  const painted = update(text, codesOf('#### #', '# .#  ', '#@$###', '######')).toString();
  expect(painted).toBe(text.replace('####', '#### #'));
});

test('a set of pictures gives each by its number, and keeps the others', () => {
  expect(() => read(SET)).toThrow('this file has 2 pictures');
  expect(read(SET, { label: '2' })).toEqual(codesOf(' ####', '## @#', '#.$ #', '#####'));
  const write = (...rows) =>
    Buffer.from(
      codec.update(inputFile('a.txt', SET), createLevel(gridFrom(codesOf(...rows))), { label: '2' })
        .bytes,
    ).toString();
  expect(write(' ####', '## @#', '#$. #', '#####')).toBe(SET.replace('.$', '$.'));
  expect(() => write(' ####', '## @#', '     ', '#####')).toThrow('would not read back');
});

test('one short row amid many, or prose, is no ragged picture', () => {
  const slip = `${'#  #\n'.repeat(4)}# #\n${'#  #\n'.repeat(4)}`;
  expect(() => read(slip)).toThrow(/^5:4: this row has 3 characters/);
  expect(read(slip, { empty: 0x23 })[4]).toEqual(codesOf('# ##')[0]);
  expect(() => read('Things to do\nfix the tunnel, then the ghosts\n')).toThrow('this row has');
});

test('a set survives mutations', { timeout: FUZZ_TIMEOUT }, async () => {
  const { accepted, refused } = await fuzz([SET], (bytes) => {
    const [file, options] = [inputFile('a.txt', bytes), { label: '2' }];
    const { level } = codec.read(file, options);
    level.grid.cells[level.grid.width - 1] = 0x2a;
    codec.update(file, level, options);
  });
  expect(Math.min(accepted, refused)).toBeGreaterThan(0);
});

test('stray spaces do not widen a ragged picture, and an erased corner does not narrow it', () => {
  expect(read('### \n# ##  \n###\n')).toEqual(codesOf('### ', '# ##', '### '));
  const rows = codesOf('### ', '# # ', '### ');
  const file = inputFile('a.txt', '####\n# #\n###\n###\n');
  const { bytes, options } = codec.update(file, createLevel(gridFrom([...rows, rows[0]])), {
    empty: 0x20,
  });
  expect(read(bytes, options)).toEqual([...rows, rows[0]]);
});
