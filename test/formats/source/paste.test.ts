import { expect, test } from 'vitest';
import { readPastedTable } from '../../../src/formats/source/paste.ts';
import { codesOf, rowsIn } from '../../support/source.ts';

test.for([
  'db 1,10\ndb 15,16',
  'maze: .byte $01,$0A ; top\r\n      .byte $0F,$10\r\n',
  '{1,10},{15,16}',
  '  {1, 10}, // top\n  {15, 16},\n',
  '{{1,10},{15,16}};',
  'const char m[2][2] = {{1,10},{15,16}};',
  '[1, 10],  # top\n[15, 16],',
  '[[1,10],[15,16]]',
  '01 0A\n0F 10',
  '1,10\n15,16\n',
  '1\t10\r\n15\t16\r\n',
  '0x01, 0x0A,\n0x0F, 0x10,',
  '0x01, 0x0A, // top\n0x0F, 0x10,',
])('%j', async (text) => {
  expect(rowsIn(await readPastedTable(text))).toEqual([
    [1, 10],
    [15, 16],
  ]);
});

test.for(['#.#\n###', '"#.#",\n"###",', '"#.#"\n"###"', 'db "#.#",0\ndb "###",0'])(
  '%j',
  async (text) => {
    expect(rowsIn(await readPastedTable(text))).toEqual(codesOf('#.#', '###'));
  },
);

test.for([
  ['db 1,2,3', [1, 2, 3]],
  ['{1,2}', [1, 2]],
  ['7', [7]],
  ['01 0A 0F', [1, 10, 15]],
])('one row: %j', async ([text, row]) => {
  expect(rowsIn(await readPastedTable(text))).toEqual([row]);
});

test.for(['1,2,3\n4,5', 'db WALL, 1', '1,300', '', 'Dear all,\nsee you soon'])(
  '%j is refused',
  async (text) => {
    await expect(readPastedTable(text)).rejects.toThrow(/^the text on the clipboard is no table: /);
  },
);
