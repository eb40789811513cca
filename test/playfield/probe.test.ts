import { expect, test } from 'vitest';
import { parseQueue } from '../../src/level/pieces.ts';
import { playfieldListing } from '../../src/playfield/listing.ts';
import { maskOf } from '../../src/playfield/pieces.ts';
import { probePlayfield } from '../../src/playfield/probe.ts';
import { stack } from './fields.ts';

const TOWER = ['....#.....', '....#.....'];
const written = (steps, name) => steps.flatMap(({ writes }) => writes?.[name] ?? []);

test.for([
  [5, 5, 0x0000],
  [5, 18, 0x0044],
  [5, 19, 0x044f],
  [1, 0, 0x8888],
  [9, 0, 0x1111],
  [0, 19, 0xcccf],
])('fieldMask at %i, %i', ([x, y, fieldMask]) => {
  expect(probePlayfield(stack(TOWER), x, y, 0).fieldMask).toBe(fieldMask);
});

test('a T that overlaps the tower collides', () => {
  const level = stack(TOWER);
  const probe = probePlayfield(level, 5, 18, maskOf(level.rules, 't', 0));
  expect(probe).toMatchObject({ collides: true, fieldMask: 68, pieceMask: 114, overlap: 64 });
  expect(probe.steps.at(-1)).toMatchObject({
    note: '0x0044 & 0x0072 = 0x0040: the piece collides.',
    events: ['collision'],
  });
});

test('the steps walk bitMaskDec down and fill fieldMask, one cell at a time', () => {
  const { steps } = probePlayfield(stack(TOWER), 5, 19, 0x0072);
  expect(written(steps, 'bitMaskDec')).toEqual(Array.from({ length: 17 }, (_, n) => 0x8000 >> n));
  expect(written(steps, 'fieldMask')).toEqual([0, 0x400, 0x440, 0x448, 0x44c, 0x44e, 0x44f]);
  expect(steps.filter(({ endsUnit }) => endsUnit)).toHaveLength(17);
});

test('only cells of the table are read', () => {
  const reads = (x, y) => probePlayfield(stack(), x, y, 0).steps.flatMap(({ read }) => read ?? []);
  expect(reads(0, 0).map(({ offset }) => offset)).toEqual([0, 1, 10, 11]);
  expect(reads(10, 21).map(({ offset }) => offset)).toEqual([198, 199]);
});

test('bit 0 can be the top left, and the window can start at x, y', () => {
  const level = stack(TOWER, { bitOrder: 'low-first', windowOrigin: [0, 0] });
  const { fieldMask, steps } = probePlayfield(level, 3, 17, 0);
  expect(fieldMask).toBe(0xf220);
  expect(written(steps, 'bitMaskInc').slice(0, 3)).toEqual([1, 2, 4]);
  const listing = playfieldListing(level).map(({ text }) => text.trim());
  expect(listing).toEqual(expect.arrayContaining(['for row = y to y + 3', 'bitMaskInc <<= 1']));
});

test('a shorter list of masks repeats, and an unknown piece lists the known ones', () => {
  const { rules } = stack();
  expect(maskOf(rules, 'S', 3)).toBe(0x0231);
  expect(() => maskOf(rules, 'Q', 0)).toThrow('the pieces are T, J, Z, O, S, L, I');
});

test('a queue is read as people type it', () => {
  const { rules } = stack([], {
    pieces: ['T', 'O', 'dot'].map((name) => ({ name, masks: ['0x1'] })),
  });
  const { pieces, unknown } = parseQueue(rules, ' toT, DOT;x ');
  expect(pieces.map(({ name }) => name)).toEqual(['T', 'O', 'T', 'dot']);
  expect(unknown).toEqual(['x']);
});
