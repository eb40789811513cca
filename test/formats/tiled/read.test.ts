import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { inflate } from '../../../src/cli/inflate.ts';
import { readLevel } from '../../../src/formats/formats.ts';
import { readInput } from '../../../src/host/read-input.ts';
import { applyRules } from '../../../src/level/apply-rules.ts';
import { fuzz, FUZZ_TIMEOUT } from '../../support/fuzz.ts';
import { inputFile } from '../../support/input-file.ts';
import { anyRows, rowsOfGrid } from '../../support/rows.ts';
import { ENCODINGS, tmjMap, tmxLayer, tmxMap } from '../../support/tiled.ts';
import { needSamples } from '../../support/tools.ts';

const read = (text, options, name = 'a.tmx') => readLevel(inputFile(name, text), options);
const rowsIn = async (...args) => rowsOfGrid((await read(...args)).level.grid);
const gidsOf = (rows) => rows.map((row) => row.map((byte) => byte + 1));
const chunk = (x, y, gids) => `<chunk x="${x}" y="${y}" width="2" height="2">${gids}</chunk>`;
const infinite = (chunks) =>
  tmxMap(`<layer name="L" width="9" height="9"><data encoding="csv">\n${chunks}\n</data></layer>`, {
    infinite: 1,
  });
const LAYERED = tmxMap(
  `<objectgroup/><group name="g">${tmxLayer([[2]], 'csv', 'Walls')}</group>${tmxLayer([[3]], 'zlib', 'Dots')}`,
);

test("the sample maps give Tiled's own export", async (context) => {
  const root = join(needSamples(context), 'tiled');
  const folders = readdirSync(root).filter((name) => !name.startsWith('LICENSE'));
  expect(folders.length).toBeGreaterThan(8);
  for (const folder of folders) {
    const map = readdirSync(join(root, folder)).find((name) => /\.tmx$|^map\.json$/.test(name));
    const { level } = await readLevel(await readInput(join(root, folder, map)), { empty: 255 });
    const lines = readFileSync(join(root, folder, 'expected.csv'), 'utf8')
      .trim()
      .split('\n');
    const expected = lines.map((line) => line.split(',').map((id) => Number(id) & 255));
    expect(rowsOfGrid(level.grid), folder).toEqual(expected);
  }
});

describe.for(ENCODINGS)('%s', (encoding) => {
  test('any small map, as TMX, TMJ and .json', () =>
    fc.assert(
      fc.asyncProperty(anyRows(), fc.constantFrom('a.tmj', 'a.JSON'), async (rows, name) => {
        expect(await rowsIn(tmxMap(tmxLayer(gidsOf(rows), encoding)))).toEqual(rows);
        expect(await rowsIn(tmjMap(gidsOf(rows), encoding), { inflate }, name)).toEqual(rows);
      }),
      { numRuns: 20 },
    ));

  test('a map larger than any block', async () => {
    const cells = fc.sample(fc.noBias(fc.nat(255)), 201 * 199);
    const rows = Array.from({ length: 199 }, (_, row) => cells.slice(row * 201, (row + 1) * 201));
    const { level } = await read(tmxMap(tmxLayer(gidsOf(rows), encoding)));
    expect(Buffer.compare(level.grid.cells, Buffer.from(cells))).toBe(0);
  });

  test('too few and too many cells are refused', async () => {
    const map = tmxMap(
      tmxLayer(
        [
          [1, 2],
          [3, 4],
        ],
        encoding,
      ),
    );
    await expect(read(map.replace('height="2"', 'height="3"'))).rejects.toThrow(
      'holds 4 cells, but its size is 2x3',
    );
    await expect(read(map.replace('width="2"', 'width="1"'))).rejects.toThrow(
      /more cells than|but its size/,
    );
  });
});

test.for([{}, { inflate }])(
  'a changed bit in packed cells is not taken for a tile',
  async (options) => {
    const packed = deflateSync(Uint32Array.of(2, 2), { level: 0 });
    packed[7] ^= 1;
    const data = `<data encoding="base64" compression="zlib">${packed.toString('base64')}</data>`;
    const map = tmxMap(`<layer width="1" height="2">${data}</layer>`);
    await expect(read(map, options)).rejects.toThrow('its zlib data is damaged');
  },
);

test('ids count on from the first tileset, and stop at 255', async () => {
  const tilesets = '<tileset firstgid="11" source="a.tsx"/><tileset firstgid="21" source="b.tsx"/>';
  expect(await rowsIn(tmxMap(tmxLayer([[11, 21, 266]]), { tilesets }))).toEqual([[0, 10, 255]]);
  expect(await rowsIn(tmxMap(tmxLayer([[267, 0, 65546]]), { tilesets }))).toEqual([
    [256, 0, 65535],
  ]);
  await expect(read(tmxMap(tmxLayer([[11], [65547]]), { tilesets }))).rejects.toThrow(
    'a.tmx: layer "L": the tile at column 0, row 1 has id 65536',
  );
});

test('an empty cell takes a byte that means nothing else', async () => {
  const map = (...gids) => tmxMap(tmxLayer([gids]));
  expect(await rowsIn(map(0, 2))).toEqual([[0, 1]]);
  expect(await rowsIn(map(0, 1))).toEqual([[15, 0]]);
  expect(await rowsIn(map(0, 1, 16))).toEqual([[16, 0, 15]]);
  expect(await rowsIn(map(0, 1), { empty: 7 })).toEqual([[7, 0]]);
  const withRules = (level) => applyRules(level, { walls: ['0x00-0x1F'] });
  expect(await rowsIn(map(0, 2), { withRules })).toEqual([[32, 1]]);
});

test('a layer is chosen by name or by path, in any group', async () => {
  expect(await rowsIn(LAYERED)).toEqual([[1]]);
  expect(await rowsIn(LAYERED, { layer: 'dots' })).toEqual([[2]]);
  expect(await rowsIn(LAYERED, { layer: 'g/Walls' })).toEqual([[1]]);
  await expect(read(LAYERED, { layer: 'x' })).rejects.toThrow('there are "g/Walls", "Dots"');
});

test('says what a byte table cannot keep', async () => {
  expect((await read(LAYERED.replace('\n2\n', '2147483650'))).notes).toEqual([
    'a byte table cannot keep the flips and turns of 1 tile',
    'a byte table cannot keep 1 other tile layer ("Dots"); --layer chooses one',
    'a byte table cannot keep 1 object or image layer',
  ]);
});

test('an infinite map is cropped to the cells in use', async () => {
  const map = infinite(chunk(-2, -2, '0,0,0,2') + chunk(0, 0, '0,3,0,0') + chunk(8, 8, '0,0,0,0'));
  expect(await rowsIn(map)).toEqual([
    [1, 0, 0],
    [0, 0, 2],
  ]);
});

test('chunks of any size and encoding, in any order, make up the grid', async () => {
  const [side, corner] = [fc.integer({ min: 1, max: 5 }), fc.integer({ min: -9, max: 9 })];
  const shapes = [anyRows(), side, side, corner, corner, fc.constantFrom(...ENCODINGS)];
  const property = fc.asyncProperty(...shapes, async (rows, width, height, left, top, encoding) => {
    const chunks = [];
    for (let y = -1; y < rows.length; y += height) {
      for (let x = -1; x < rows[0].length; x += width) {
        const gids = Array.from({ length: height }, (_, row) =>
          Array.from({ length: width }, (_, column) => (rows[y + row]?.[x + column] ?? -1) + 1),
        );
        const [, content] = /<data[^>]*>(.*)<\/data>/s.exec(tmxLayer(gids, encoding));
        const place = `x="${left + x}" y="${top + y}" width="${width}" height="${height}"`;
        chunks.unshift(`<chunk ${place}>${content}</chunk>`);
      }
    }
    const layer = tmxLayer([[1]], encoding).replace(
      /(<data[^>]*>).*(?=<\/data>)/s,
      `$1${chunks.join('')}`,
    );
    expect(await rowsIn(tmxMap(layer, { infinite: 1 }))).toEqual(rows);
  });
  await fc.assert(property);
});

test('a long CSV layer is read whole, and a fault far into it is placed', async () => {
  const rows = Array.from({ length: 150 }, (_, y) =>
    Array.from({ length: 301 }, (_, x) => (x * x + y) % 256),
  );
  expect(await rowsIn(tmxMap(tmxLayer(gidsOf(rows))))).toEqual(rows);
  const faulty = gidsOf(rows).with(140, [...Array(300).fill(1), '12é']);
  await expect(read(tmxMap(tmxLayer(faulty)))).rejects.toThrow('"12é" at column 300, row 140');
});

test.for(
  Object.entries({
    'a comment': '1,<!-- <data> 9, -->2',
    'character data': '<![CDATA[1,2]]>',
    entities: '1,&#13;\n2',
  }),
)('cells may be broken by %s', async ([, cells]) => {
  const map = tmxMap(`<!-- <data>9 -->${tmxLayer([[1, 2]]).replace('1,2', cells)}`);
  expect(await rowsIn(map)).toEqual([[0, 1]]);
});

test("the tileset's picture becomes the level's art", async () => {
  const map = tmxMap(tmxLayer([[1]]), { tilesets: '<tileset firstgid="1" source="sets/t.tsx"/>' });
  const tsx =
    '<tileset tilewidth="6" tileheight="7" spacing="1"><image source="../t.png"/></tileset>';
  const { level } = await readLevel(inputFile('a.tmx', map, { 'sets/t.tsx': tsx }));
  expect(level.art).toEqual({ tiles: { path: 't.png', size: [6, 7], spacing: 1 } });
});

test.for([
  ['a.tmx:1:10: this is a <tileset>', '<tileset/>'],
  ['has no tile layer', tmxMap('<objectgroup/>')],
  ['the file ends inside <data>', tmxMap(tmxLayer([[1, 2]])).split('2\n')[0]],
  ['a.tmx:7:20: invalid XML', tmxMap(tmxLayer([[1], [2]]).replace('</layer>', '</layer><b c>d'))],
  ['"x" at column 1, row 0 is not a tile id', tmxMap(tmxLayer([[1, 'x']]))],
  ['is not a tile id', tmxMap(tmxLayer([['1 2']]))],
  ['its base64 data is damaged', tmxMap(tmxLayer([[1]], 'base64').replace('AQ', '!!'))],
  ['its zlib data is damaged', tmxMap(tmxLayer([[1]], 'zlib').replace('eJ', 'AA'))],
  ['not 5000x1', tmxMap(tmxLayer([[1]]).replace('width="1"', 'width="5000"'))],
  ['not 9001x1', infinite(chunk(0, 0, '1,0,0,0') + chunk(9000, 0, '1,0,0,0'))],
  ['not 9002x9002', infinite(chunk(0, 0, '1,0,0,0') + chunk(9000, 9000, '0,0,0,1'))],
  ['it has no tiles', infinite('')],
  ['firstgid', tmxMap(tmxLayer([[1]])).replace('firstgid="1"', 'firstgid="4294967297"')],
])('refuses with: %s', ([message, text]) => expect(read(text)).rejects.toThrow(message));

test.for(['a.tmx', 'a.tmj'])('%s survives mutations', { timeout: FUZZ_TIMEOUT }, async (name) => {
  const rows = [
    [1, 0, 3],
    [2147483650, 200, 6],
  ];
  const samples =
    name === 'a.tmx'
      ? [
          ...ENCODINGS.map((each) => tmxMap(tmxLayer(rows, each))),
          LAYERED,
          infinite(chunk(-2, 0, '1,2,0,4')),
        ]
      : ENCODINGS.map((each) => tmjMap(rows, each));
  const { accepted, refused } = await fuzz(samples, (bytes) =>
    read(bytes, bytes.length % 2 ? { inflate } : {}, name),
  );
  expect(Math.min(accepted, refused)).toBeGreaterThan(0);
});
