import type { Grid } from '../../level/grid.ts';
import { cellSize, type Level } from '../../level/level.ts';
import { extensionOf } from '../formats.ts';
import type { WriteResult } from '../format.ts';
import { BLANK_SEAL, seal } from '../seal.ts';
import { spellRows } from '../spell-rows.ts';

/** The oldest format that has all that is written here. */
const VERSION = '1.2';

function mapFields({ grid: { width, height } }: Level, [tilewidth, tileheight]: readonly number[]) {
  const order = { orientation: 'orthogonal', renderorder: 'right-down' };
  return {
    version: VERSION,
    ...order,
    width,
    height,
    tilewidth,
    tileheight,
    nextlayerid: 2,
    nextobjectid: 1,
  };
}

function layerFields({ grid: { width, height }, kind }: Level) {
  return { id: 1, name: kind, width, height };
}

/** The level's own PNG, where Tiled can number its tiles as the level does. */
function ownPicture({ art: { tiles } }: Level) {
  return tiles && extensionOf(tiles.path) === 'png' && !tiles.firstByte ? tiles : undefined;
}

function tilesetFields(level: Level, [tilewidth, tileheight]: readonly number[]) {
  const { margin = 0, spacing = 0 } = ownPicture(level) ?? {};
  return {
    firstgid: 1,
    name: 'bytes',
    tilewidth,
    tileheight,
    margin,
    spacing,
    tilecount: 256,
    columns: 16,
  };
}

function tileSizeOf(level: Level): readonly number[] {
  return ownPicture(level)?.size ?? cellSize(level);
}

function spellCells(grid: Grid, head: string, betweenRows: string, tail: string): Uint8Array {
  const cell = (byte: number) => String(byte + 1);
  return seal(spellRows(grid, { head, cell, betweenCells: ',', betweenRows, tail }));
}

function attributes(fields: Record<string, string | number>): string {
  const escape = (text: string) =>
    text.replace(/[&<>"]/g, (char) => `&#${char.charCodeAt(0)};`).replace(/\p{Cc}/gu, '');
  return Object.entries(fields)
    .map(([key, value]) => `${key}="${escape(String(value))}"`)
    .join(' ');
}

async function embeddedPicture(level: Level): Promise<string> {
  return (await import('./tile-picture.ts')).tilePicture(level);
}

export async function writeTmx(level: Level): Promise<WriteResult> {
  const own = ownPicture(level);
  const image = own
    ? `<image ${attributes({ source: own.path })}/>`
    : `<image format="png"><data encoding="base64">${await embeddedPicture(level)}</data></image>`;
  const head = [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<!-- ${BLANK_SEAL} -->`,
    `<map ${attributes({ ...mapFields(level, cellSize(level)), infinite: 0 })}>`,
    ` <tileset ${attributes(tilesetFields(level, tileSizeOf(level)))}>`,
    `  ${image}`,
    ' </tileset>',
    ` <layer ${attributes(layerFields(level))}>`,
    '  <data encoding="csv">\n',
  ].join('\n');
  return {
    bytes: spellCells(level.grid, head, ',\n', '\n</data>\n </layer>\n</map>\n'),
    notes: [],
  };
}

export function writeTmj(level: Level): WriteResult {
  const own = ownPicture(level);
  const layer = { type: 'tilelayer', ...layerFields(level), x: 0, y: 0, opacity: 1, visible: true };
  const map = {
    generator: BLANK_SEAL,
    type: 'map',
    ...mapFields(level, cellSize(level)),
    infinite: false,
    tilesets: [{ ...tilesetFields(level, tileSizeOf(level)), image: own?.path }],
    layers: [{ ...layer, data: [] }],
  };
  const text = `${JSON.stringify(map, undefined, 1)}\n`;
  const gap = text.lastIndexOf('[]') + 1;
  const [head, tail] = [`${text.slice(0, gap)}\n    `, `\n   ${text.slice(gap)}`];
  const blank = 'Tiled will show blank tiles, since a JSON map holds no picture; a .tmx does';
  return { bytes: spellCells(level.grid, head, ',\n    ', tail), notes: own ? [] : [blank] };
}
