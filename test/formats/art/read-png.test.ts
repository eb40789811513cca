import { deflateSync } from 'node:zlib';
import { encode } from 'fast-png';
import { expect, test } from 'vitest';
import { readPng } from '../../../src/formats/art/read-png.ts';
import { channelsOf } from '../../../src/graphics/palette.ts';
import { fuzz, FUZZ_TIMEOUT } from '../../support/fuzz.ts';
import { assemblePng, makePng } from '../../support/png.ts';

function coloursOf(bytes) {
  const { pixels, palette } = readPng(bytes);
  return [...pixels].map((value) => channelsOf(palette ? palette[value] : value));
}

const BLACK = [0, 0, 0, 255];
const WHITE = [255, 255, 255, 255];
const CLEAR = [0, 0, 0, 0];
const two = { width: 2, height: 1 };

test.each([
  ['1-bit grey', { depth: 1 }, [0x40], [], [BLACK, WHITE]],
  ['4-bit grey', { depth: 4 }, [0x5f], [], [[85, 85, 85, 255], WHITE]],
  ['16-bit grey', { depth: 16 }, [0, 0, 255, 255], [], [BLACK, WHITE]],
  ['grey with alpha', { colourType: 4 }, [9, 0, 9, 128], [], [CLEAR, [9, 9, 9, 128]]],
  [
    'RGB with a clear colour',
    { colourType: 2, width: 3 },
    [1, 2, 3, 1, 2, 4, 0, 0, 0],
    [['tRNS', [0, 1, 0, 2, 0, 3]]],
    [CLEAR, [1, 2, 4, 255], BLACK],
  ],
  [
    'RGB with a suggested palette',
    { colourType: 2 },
    [0, 0, 0, 1, 2, 4],
    [['PLTE', [7, 7, 7]]],
    [BLACK, [1, 2, 4, 255]],
  ],
  [
    '2-bit indexes',
    { depth: 2, colourType: 3 },
    [0x40],
    [
      ['PLTE', [0, 0, 0, 5, 6, 7]],
      ['tRNS', [0]],
    ],
    [[5, 6, 7, 255], CLEAR],
  ],
])('reads %s', (_, header, line, extra, expected) => {
  expect(coloursOf(assemblePng({ ...two, ...header }, [0, ...line], extra))).toEqual(expected);
});

test('reads an interlaced PNG', () => {
  const data = Uint8Array.from({ length: 9 * 9 }, (_, at) => at);
  const png = encode({ width: 9, height: 9, channels: 1, data }, { interlace: 'Adam7' });
  expect(coloursOf(png).map(([red]) => red)).toEqual([...data]);
});

test.each([
  ['a picture past the limit', assemblePng({ width: 4097, height: 4096 }, []), /limit of 64 MiB/],
  ['more pixels than declared', assemblePng(two, new Uint8Array(1 << 22)), /more pixels/],
  ['missing pixels', assemblePng(two, [0, 1]), /missing/],
  ['a second header', assemblePng(two, [0, 1, 2], [['IHDR', new Uint8Array(13)]]), /misplaced/],
  ['half a file', assemblePng(two, [0, 1, 2]).subarray(0, 40), /cut short/],
  ['few bits, interlaced', assemblePng({ ...two, depth: 1, interlaced: 1 }, []), /interlacing/],
  ['another format', Buffer.from('GIF89a'), /not a PNG/],
])('refuses %s', (_, bytes, message) => {
  expect(() => readPng(bytes)).toThrow(message);
});

test('never unpacks a colour profile, which could be of any size', () => {
  const broken = [65, 0, 0, ...deflateSync(Buffer.alloc(999)).fill(255, 2)];
  expect(coloursOf(assemblePng(two, [0, 0, 255], [['iCCP', broken]]))).toEqual([BLACK, WHITE]);
});

test('a damaged file gives a picture or a clear error', { timeout: FUZZ_TIMEOUT }, async () => {
  const indexed = assemblePng({ ...two, colourType: 3 }, [0, 0, 1], [['PLTE', [1, 2, 3, 4, 5, 6]]]);
  const { refused } = await fuzz([makePng(9, 5, (x, y) => [x, y, 0]), indexed], readPng);
  expect(refused).toBeGreaterThan(0);
});

test('so does any header and data under right checksums', { timeout: FUZZ_TIMEOUT }, async () => {
  const samples = [0, 2, 3, 4, 6].map((type) => [
    1,
    1,
    8,
    type,
    0,
    ...Array([2, 0, 4, 2, 3, 0, 5][type]).fill(0),
  ]);
  const { accepted } = await fuzz(
    samples,
    ([width = 0, height = 0, depth, colourType, interlaced, ...lines]) =>
      readPng(assemblePng({ width, height, depth, colourType, interlaced }, lines)),
  );
  expect(accepted).toBeGreaterThan(0);
});
