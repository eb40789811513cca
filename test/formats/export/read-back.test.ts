import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { BLANK_CHECKSUM, withChecksum, withoutChecksum } from '../../../src/formats/checksum.ts';
import { readLevel, updateFile, writeLevel } from '../../../src/formats/formats.ts';
import { SYNTAX_EXTENSIONS } from '../../../src/level/exports.ts';
import { inputFile } from '../../support/input-file.ts';
import { anyRows, levelFromRows, rowsOfGrid } from '../../support/rows.ts';
import { anyRuns, FORMS, levelOf } from '../storage/games.ts';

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
          expect([rowsOfGrid(grid), table.bits]).toEqual([rows, bits]);
        },
      ),
      { numRuns: 60 },
    ));

  test.for([49, 53, 64, 96, 376])('rows of %i cells come back with no options', async (width) => {
    const rows = [0, 1, 2].map((row) => Array.from({ length: width }, (_, at) => (at + row) % 256));
    expect(rowsOfGrid((await readBack(levelFromRows(rows), extensions[0])).grid)).toEqual(rows);
  });

  test('packed and padded rows come back with no options', () =>
    fc.assert(
      fc.asyncProperty(anyRows(3), anyExtension, async (rows, extension) => {
        const layout = { bits: 2, stride: 5 };
        const level = await readBack(levelFromRows(rows), extension, layout);
        expect(rowsOfGrid(level.grid)).toEqual(rows);
      }),
      { numRuns: 20 },
    ));

  test('each stored form comes back with no options', () =>
    fc.assert(
      fc.asyncProperty(
        anyRuns,
        anyExtension,
        fc.constantFrom(...FORMS),
        async (rows, extension, form) => {
          expect(rowsOfGrid((await readBack(levelOf(rows), extension, form)).grid)).toEqual(rows);
        },
      ),
      { numRuns: 40 },
    ));

  test('painting an export leaves what exporting the painted level would give', async () => {
    const name = `a.${extensions[0]}`;
    const settings = { name, syntax, bits: 4, stride: 3, constants: true, offsetsOf: [7] };
    const exported = async (rows) => {
      const level = levelOf(rows);
      const pickups = { ...level.rules.pickups, tiles: ['0x02-0x03'] };
      return (await writeLevel({ ...level, rules: { ...level.rules, pickups } }, settings)).bytes;
    };
    const file = inputFile(
      name,
      await exported([
        [1, 2, 7],
        [3, 2, 1],
      ]),
    );
    const rows = [
      [7, 2, 1],
      [0, 7, 1],
    ];
    const { bytes, notes } = await updateFile(file, levelOf(rows), {});
    const body = (text) => withoutChecksum(Buffer.from(text).toString());
    expect(body(bytes)).toBe(body(await exported(rows)));
    expect(notes).toEqual(['MAZE_MODEL_PELLETS was 3 and is now 1']);
  });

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

test('an export of the first release, whose heading has no stride, comes back', async () => {
  const text = `; ${BLANK_CHECKSUM}\n; 3x2 cells, 8 bits each.\nm:\n db 1,2,3,0\n db 4,5,6,0\n`;
  const { level } = await readLevel(inputFile('a.asm', withChecksum(Buffer.from(text))));
  expect(rowsOfGrid(level.grid)).toEqual([
    [1, 2, 3],
    [4, 5, 6],
  ]);
});
