import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MAX_INPUT_BYTES } from '../../../src/base/limits.ts';
import { readLevel } from '../../../src/formats/formats.ts';
import { parseLevel, serializeLevel } from '../../../src/formats/level-json/index.ts';
import { createGrid } from '../../../src/level/grid.ts';
import { createMaze } from '../../../src/level/level.ts';
import { fuzz, FUZZ_TIMEOUT } from '../../support/fuzz.ts';
import { inputFile } from '../../support/input-file.ts';
import { anyRows, levelFromRows, rowsOfGrid } from '../../support/rows.ts';

const parse = (text) => parseLevel(inputFile('a.json', text));
const textOf = (level) => Buffer.from(serializeLevel(level)).toString();

const TYPED = `{
  "format": "tileprobe-level",
  "version": 1,
  "kind": "maze",
  "width": 3,
  "height": 2,
  "cells": [
    "01 0d FF",
    "00 09 0E"
  ],
  "rules": { "speed": 1 },
  "cases": [
    { "name": "up", "start": { "x": 0, "y": 0 }, "moves": "U", "expect": {} }
  ]
}`;

test('rules that are left out keep their defaults', () => {
  const { grid, rules } = parse(TYPED);
  expect(rowsOfGrid(grid)).toEqual([
    [1, 13, 255],
    [0, 9, 14],
  ]);
  expect(rules).toMatchObject({ speed: 1, walls: ['0x01-0x0C'], start: [160, 132] });
});

test('any level comes back, and saves again to the same bytes', () =>
  fc.assert(
    fc.property(
      anyRows(),
      fc.constantFrom('maze', 'playfield'),
      fc.string({ unit: 'binary' }),
      (rows, kind, title) => {
        const level = { ...levelFromRows(rows, kind), title };
        const text = textOf(level);
        expect(parse(text)).toEqual(level);
        expect(textOf(parse(text))).toBe(text);
      },
    ),
  ));

test('the order in which keys were set does not show', () => {
  const level = parse(TYPED);
  const tiles = { '0x01': { name: 'a' }, '0x02': { name: 'b' } };
  const reversed = (record) => Object.fromEntries(Object.entries(record).reverse());
  const shuffled = {
    rules: reversed(level.rules),
    tiles: reversed(tiles),
    cases: level.cases.map(reversed),
  };
  expect(textOf({ ...level, ...shuffled })).toBe(textOf({ ...level, tiles }));
});

test('painting a cell changes one line', () => {
  const level = parse(TYPED);
  const before = textOf(level).split('\n');
  level.grid.cells[4] = 0xab;
  const changed = textOf(level)
    .split('\n')
    .filter((line, index) => line !== before[index]);
  expect(changed).toEqual(['    "00 AB 0E"']);
});

test('a "$schema" survives a save', () => {
  expect(textOf(parse(TYPED.replace('{', '{"$schema": "s.json",')))).toContain(
    '"$schema": "s.json"',
  );
});

test('the largest level fits the limit and opens again', () => {
  const level = createMaze(createGrid(4096, 4096, 0xee));
  level.grid.cells[4096 * 4096 - 1] = 1;
  const bytes = serializeLevel(level);
  expect(bytes.length).toBeLessThan(MAX_INPUT_BYTES);
  expect(Buffer.compare(parseLevel({ name: 'a.json', bytes }).grid.cells, level.grid.cells)).toBe(
    0,
  );
});

test.for([
  [
    '"version": 1',
    '"version": 2, "novel": 1',
    'a.json: this level has format version 2, from a newer',
  ],
  ['tileprobe-level', 'other', 'a.json: this is neither a level nor a Tiled map'],
  ['00 09 0E', '00 09', 'a.json:9:5: cells[1]: 2 cells, but width is 3'],
  ['00 09 0E', '00 9 0E', 'a.json:9:5: cells[1]: "9 " at column 1 is not two hex digits'],
  ['"height": 2', '"height": 3', 'a.json:7:12: cells: 2 rows, but height is 3'],
  ['"width": 3', '"width": 5000', 'a.json:5:12: width: expected at most 4096, not 5000'],
  ['"speed": 1', '"speed": "x"', 'a.json:11:23: rules.speed: expected number, not "x"'],
  ['"moves": "U", ', '', 'a.json:13:5: cases[0].moves: this is missing'],
  ['"speed": 1', '"speed": 1,', 'a.json:11:26: expected a "key"'],
  ['"speed": 1', '"speed": 1 /* slow */', 'a.json:11:25: JSON has no comments'],
  [TYPED.slice(100), '', 'the file may be cut short'],
  [TYPED, ' \n', 'a.json: the file is empty'],
])('%j as %j is refused', ([good, bad, message]) => {
  expect(() => parse(TYPED.replace(good, bad))).toThrow(message);
});

test('a level that would not open again is not written', () => {
  const level = parse(TYPED);
  expect(() => textOf({ ...level, rules: { ...level.rules, speed: NaN } })).toThrow('rules.speed');
});

test('cells and cases know their places', async () => {
  const result = await readLevel(inputFile('a.json', TYPED.replaceAll('\n', '\r\n')));
  expect(result.placeOfCell({ column: 2, row: 1 })).toEqual({ line: 9, column: 12 });
  expect(result.placeOfCase(0)).toEqual({ line: 13, column: 5 });
});

test('survives mutations', { timeout: FUZZ_TIMEOUT }, async () => {
  const samples = [TYPED, textOf(parse(TYPED)), textOf(levelFromRows([[1]], 'playfield'))];
  const { accepted, refused } = await fuzz(samples, async (bytes) =>
    serializeLevel((await readLevel(inputFile('a.json', bytes))).level),
  );
  expect(Math.min(accepted, refused)).toBeGreaterThan(0);
});

test('16-bit cells have four digits, and bytes still need no spaces', () => {
  const wide = createMaze({ width: 2, height: 1, cells: Uint16Array.of(0x0109, 0xffff) });
  const text = textOf(wide);
  expect(JSON.parse(text).cells).toEqual(['0109 FFFF']);
  expect(parse(text)).toEqual(wide);
  expect(parse(text.replace('"width": 2', '"width": 4')).grid.cells).toEqual(
    Uint8Array.of(1, 9, 255, 255),
  );
  expect(() => parse(text.replace('FFFF', 'FFxF'))).toThrow('at column 1 is not four hex digits');
});
