import fc from 'fast-check';
import { decoder, encoder, Field } from 'tetris-fumen';
import { expect, test } from 'vitest';
import { readLevel, writeLevel } from '../../src/formats/formats.ts';
import { fuzz, FUZZ_TIMEOUT } from '../support/fuzz.ts';
import { inputFile } from '../support/input-file.ts';
import { levelFromRows, rowsOfGrid } from '../support/rows.ts';

const read = (text, options) => readLevel(inputFile('a.fumen', text), options);
const playfield = (rows) => levelFromRows(rows, 'playfield');
async function write(level, options, replaced) {
  const { bytes, notes } = await writeLevel(level, { name: 'a.fumen', ...options }, replaced);
  return { text: Buffer.from(bytes).toString().trim(), notes };
}

const COLOURS = encoder.encode([
  { field: Field.create('T_________TJZOSLIX__'), comment: 'Tuck é' },
]);
const PAGES = encoder.encode([
  { field: Field.create('I_________') },
  { field: Field.create('_________O') },
]);
const TALL = encoder.encode([{ field: Field.create('X_________'.repeat(22), 'XX________') }]);

test.for(
  Object.entries({
    'a string': COLOURS,
    'a URL': `https://fumen.zui.jp/?${COLOURS}#english.js`,
    'an escaped URL': `https://example.com/view?d=${encodeURIComponent(COLOURS)}&lng=en`,
    'lines broken by a mail program': `\uFEFF${COLOURS.slice(0, 20)}\r\n${COLOURS.slice(20)}\r\n`,
  }),
)('%s stands on the floor of a 10x20 field', async ([, text]) => {
  const { level, notes } = await read(text);
  expect(level).toMatchObject({
    kind: 'playfield',
    title: 'Tuck é',
    grid: { width: 10, height: 20 },
  });
  expect(rowsOfGrid(level.grid).slice(18)).toEqual([
    [1, 0, 0, 0, 0, 0, 0, 0, 0, 0],
    [1, 2, 3, 4, 5, 6, 7, 8, 0, 0],
  ]);
  expect(notes).toEqual([]);
});

test('the page is chosen', async () => {
  expect((await read(PAGES)).notes).toEqual(['this is page 1 of 2; --page chooses another']);
  expect((await read(PAGES, { page: 2 })).level.grid.cells[199]).toBe(4);
  await expect(read(PAGES, { page: 3 })).rejects.toThrow('has 2 pages, so no page 3');
});

test('blocks that do not fit are reported', async () => {
  expect((await read(TALL)).notes).toEqual([
    '2 blocks above the top row did not fit; a height of 22 keeps all',
    '2 blocks in the garbage row under the floor did not fit',
  ]);
  expect((await read(TALL, { height: 22 })).level.grid.cells[0]).toBe(8);
});

test.for(['', 'hello', 'v115@', COLOURS.slice(0, 12), `${COLOURS}!`, `${COLOURS}\n${PAGES}`])(
  '%j is refused',
  (text) => expect(read(text)).rejects.toThrow(/^a\.fumen: .*fumen/),
);

test('every field of plain blocks comes back', () => {
  const list = (item, length) => fc.array(item, { minLength: length, maxLength: length });
  return fc.assert(
    fc.asyncProperty(list(list(fc.nat(8), 10), 20), fc.boolean(), async (rows, url) => {
      const { text } = await write(playfield(rows), { url });
      expect(text.startsWith(url ? 'https://fumen.zui.jp/?v115@' : 'v115@')).toBe(true);
      expect(rowsOfGrid((await read(text)).level.grid)).toEqual(rows);
    }),
    { numRuns: 25 },
  );
});

test('the parts of an I are an I, and an unknown sprite is grey with a note', async () => {
  const { text, notes } = await write(playfield([[9, 10, 10, 11, 99, 0, 0, 0, 0, 1]]));
  expect(decoder.decode(text)[0].field.str({ garbage: false })).toBe('IIIIX____T');
  expect(notes).toEqual([
    'no piece has the sprite ID 0x63, so those blocks are grey',
    "a fumen keeps only each block's colour, so it gives back 0x09 as 0x07, 0x0A as 0x07, 0x0B as 0x07",
  ]);
});

test('what a fumen cannot hold is refused', async () => {
  await expect(write(playfield([Array(11).fill(1)]))).rejects.toThrow(
    'column 10, row 0 does not fit',
  );
  await expect(write(levelFromRows([[1]]))).rejects.toThrow('this level is a maze');
  await expect(write(playfield([[1]]), {}, inputFile('a.fumen', PAGES))).rejects.toThrow(
    'would be lost',
  );
});

test('survives mutations', { timeout: FUZZ_TIMEOUT }, async () => {
  const { accepted, refused } = await fuzz([COLOURS, PAGES, TALL], read);
  expect(Math.min(accepted, refused)).toBeGreaterThan(0);
});
