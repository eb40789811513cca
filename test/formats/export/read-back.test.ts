import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readLevel, writeLevel } from '../../../src/formats/formats.ts';
import { SYNTAX_EXTENSIONS } from '../../../src/level/exports.ts';
import { anyRows, levelFromRows, rowsOfGrid } from '../../support/rows.ts';
import { inputFile } from '../../support/input-file.ts';

describe.for(Object.entries(SYNTAX_EXTENSIONS))('%s', ([syntax, extensions]) => {
  async function readBack(level, extension, writing, reading) {
    const name = `a.${extension}`;
    const { bytes } = await writeLevel(level, { name, syntax, ...writing });
    return (await readLevel(inputFile(name, bytes), reading)).level;
  }
  const anyExtension = fc.constantFrom(...extensions);
  const anyText = fc.string({ unit: 'binary' });

  test('any table comes back with no options, whatever its title and label', () =>
    fc.assert(
      fc.asyncProperty(
        anyRows(),
        anyExtension,
        anyText,
        fc.string(),
        fc.constantFrom(8, 16, 32),
        async (rows, extension, title, label, bits) => {
          fc.pre(rows.flat().length > 1);
          const level = { ...levelFromRows(rows), title };
          const { grid, table } = await readBack(level, extension, {
            label,
            bits,
            constants: true,
          });
          const hasSizedElements = syntax !== 'js' && syntax !== 'python';
          expect([rowsOfGrid(grid), table.bits]).toEqual([rows, hasSizedElements ? bits : 8]);
        },
      ),
      { numRuns: 60 },
    ));

  test.for([49, 53, 64, 96, 376])('rows of %i cells come back with no options', async (width) => {
    const rows = [0, 1, 2].map((row) => Array.from({ length: width }, (_, at) => (at + row) % 256));
    expect(rowsOfGrid((await readBack(levelFromRows(rows), extensions[0])).grid)).toEqual(rows);
  });

  test('packed and padded rows come back with their layout', () =>
    fc.assert(
      fc.asyncProperty(anyRows(3), anyExtension, async (rows, extension) => {
        const layout = { bits: 2, stride: 5 };
        const level = await readBack(levelFromRows(rows), extension, layout, {
          ...layout,
          width: rows[0].length,
        });
        expect(rowsOfGrid(level.grid)).toEqual(rows);
      }),
      { numRuns: 20 },
    ));

  test('a playfield comes back from beside its piece masks', async () => {
    const rows = [
      [0, 1],
      [8, 8],
    ];
    const level = await readBack(
      levelFromRows(rows, 'playfield'),
      extensions[0],
      { pieces: true },
      { label: 'playField' },
    );
    expect(rowsOfGrid(level.grid)).toEqual(rows);
  });
});
