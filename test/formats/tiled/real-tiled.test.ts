import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode, encode } from 'fast-png';
import { expect, test } from 'vitest';
import { readLevel, writeLevel } from '../../../src/formats/formats.ts';
import { gameSheet } from '../../../src/graphics/sheet-for.ts';
import { tileBitmap } from '../../../src/graphics/sheet.ts';
import { readInput } from '../../../src/host/read-input.ts';
import { levelFromRows, rowsOfGrid } from '../../support/rows.ts';
import { scratch } from '../../support/scratch.ts';
import { runTiled } from '../../support/tiled.ts';
import { needTool } from '../../support/tools.ts';
import { levelOf } from '../storage/games.ts';

const EVERY_BYTE = Array.from({ length: 8 }, (_, row) =>
  Array.from({ length: 32 }, (_, column) => row * 32 + column),
);

async function folderWith(name, level, others = {}) {
  return scratch({ [name]: (await writeLevel(level, { name })).bytes, ...others });
}

test.for(['a.tmx', 'a.tmj'])(
  'Tiled reads every byte of %s, and we read its save',
  async (name, context) => {
    const tiled = needTool(context, 'tiled');
    const folder = await folderWith(name, levelFromRows(EVERY_BYTE));
    runTiled(tiled, ['--export-map', 'csv', name, 'a.csv'], folder);
    expect(readFileSync(join(folder, 'a.csv'), 'utf8').trim().split(/\r?\n/)).toEqual(
      EVERY_BYTE.map(String),
    );
    const [format, saved] = name === 'a.tmx' ? ['json', 'b.json'] : ['tmx', 'b.tmx'];
    runTiled(tiled, ['--export-map', format, name, saved], folder);
    for (const each of [name, saved]) {
      const { level, notes } = await readLevel(await readInput(join(folder, each)));
      expect([rowsOfGrid(level.grid), notes]).toEqual([EVERY_BYTE, []]);
    }
  },
);

function drawnByTiled(context, name, folder) {
  runTiled(needTool(context, 'tmxrasterizer'), [name, 'drawn.png'], folder);
  return [...decode(readFileSync(join(folder, 'drawn.png'))).data];
}

test.for(['a.tmx', 'a.tmj'])(
  'Tiled keeps the bytes of %s when its PNG is gone',
  async (name, context) => {
    const level = { ...levelFromRows([[0, 200]]), art: { tiles: { path: 'gone.png' } } };
    const folder = await folderWith(name, level);
    runTiled(needTool(context, 'tiled'), ['--export-map', 'csv', name, 'a.csv'], folder);
    expect(readFileSync(join(folder, 'a.csv'), 'utf8').trim()).toBe('0,200');
  },
);

test('a .tmx carries its own tiles', async (context) => {
  const level = levelFromRows([[5]]);
  const corner = new Uint8Array(tileBitmap(gameSheet(level), 5).pixels.buffer);
  expect(drawnByTiled(context, 'a.tmx', await folderWith('a.tmx', level))).toEqual([...corner]);
});

test.for(['a.tmx', 'a.tmj'])("%s shows the level's own PNG", async (name, context) => {
  const data = Uint8Array.of(255, 0, 0, 255, 0, 0, 255, 255);
  const plain = levelFromRows([[1, 0]]);
  const level = {
    ...plain,
    rules: { ...plain.rules, tileSize: [1, 1] },
    art: { tiles: { path: 'R&D é.png' } },
  };
  const folder = await folderWith(name, level, {
    'R&D é.png': encode({ width: 2, height: 1, data }),
  });
  expect(drawnByTiled(context, name, folder)).toEqual([0, 0, 255, 255, 255, 0, 0, 255]);
});

test.for(['a.tmx', 'a.tmj'])('Tiled reads the 16-bit cells of %s', async (name, context) => {
  const folder = await folderWith(name, levelOf([[0, 256, 0xffff]]));
  runTiled(needTool(context, 'tiled'), ['--export-map', 'csv', name, 'a.csv'], folder);
  expect(readFileSync(join(folder, 'a.csv'), 'utf8').trim()).toBe('0,256,65535');
});

test.for(['a.tmx', 'a.tmj'])(
  'the transparent colour of %s is clear in Tiled, and comes back',
  async (name, context) => {
    const plain = levelFromRows([[0, 1]]);
    const tiles = { path: 't.png', size: [1, 1], transparent: '#ff00ff' };
    const level = { ...plain, rules: { ...plain.rules, tileSize: [1, 1] }, art: { tiles } };
    const data = Uint8Array.of(255, 0, 255, 255, 0, 0, 255, 255);
    const folder = await folderWith(name, level, {
      't.png': encode({ width: 2, height: 1, data }),
    });
    expect(drawnByTiled(context, name, folder)).toEqual([0, 0, 0, 0, 0, 0, 255, 255]);
    expect((await readLevel(await readInput(join(folder, name)))).level.art).toEqual({ tiles });
  },
);
