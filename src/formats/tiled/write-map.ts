import { hex } from '../../base/numbers.ts';
import type { Art } from '../../level/art.ts';
import { type Grid, valueCount } from '../../level/grid.ts';
import { cellSize, type Level } from '../../level/level.ts';
import { tileSetOf } from '../../level/tile-set.ts';
import { BLANK_CHECKSUM, withChecksum } from '../checksum.ts';
import type { WriteResult } from '../format.ts';
import { extensionOf } from '../formats.ts';
import { spellRows } from '../spell-rows.ts';

/** The oldest format that has all that is written here. */
const VERSION = '1.2';
/** The default tiles are all listed, so that Tiled can paint those that the level lacks. */
const DEFAULT_TILES = 16;

function mapFields(level: Level) {
  const { width, height } = level.grid;
  const [tilewidth, tileheight] = cellSize(level);
  const order = { orientation: 'orthogonal', renderorder: 'right-down' };
  const size = { width, height, tilewidth, tileheight };
  return { version: VERSION, ...order, ...size, nextlayerid: 2, nextobjectid: 1 };
}

function layerFields({ grid: { width, height }, kind }: Level) {
  return { id: 1, name: kind, width, height };
}

/** The bytes that the grid holds, and all those below `always`. */
function bytesIn({ cells }: Grid, always: number): number[] {
  const used = new Uint8Array(valueCount({ cells })).fill(1, 0, always);
  for (let index = 0; index < cells.length; index++) used[cells[index]] = 1;
  return [...used.keys()].filter((byte) => used[byte]);
}

/** Without a picture that it can open, Tiled knows only the tiles that are listed one by one. */
function tilesetOf(level: Level) {
  const { tiles } = level.art;
  const picture =
    tiles && extensionOf(tiles.path) === 'png' && !tiles.firstByte ? tiles : undefined;
  const {
    margin = 0,
    spacing = 0,
    size: [tilewidth, tileheight] = cellSize(level),
  } = picture ?? {};
  const ids = bytesIn(level.grid, picture || !tileSetOf(level).isDefault ? 0 : DEFAULT_TILES);
  const fields = { firstgid: 1, name: 'bytes', tilewidth, tileheight, margin, spacing };
  return { fields: { ...fields, tilecount: ids.length, columns: 0 }, picture, ids };
}

function spellCells(grid: Grid, head: string, betweenRows: string, tail: string): Uint8Array {
  const cell = (byte: number) => String(byte + 1);
  return withChecksum(spellRows(grid, { head, cell, betweenCells: ',', betweenRows, tail }));
}

function attributes(fields: Record<string, string | number>): string {
  const escape = (text: string) =>
    text.replace(/[&<>"]/g, (char) => `&#${char.charCodeAt(0)};`).replace(/\p{Cc}/gu, '');
  return Object.entries(fields)
    .map(([key, value]) => `${key}="${escape(String(value))}"`)
    .join(' ');
}

async function tileElements(level: Level, ids: number[], picture: Art['tiles']): Promise<string[]> {
  if (picture) {
    const { path: source, transparent } = picture;
    const image = attributes({ source, ...(transparent && { trans: transparent.slice(1) }) });
    return [`<image ${image}/>`, ...ids.map((id) => `<tile id="${id}"/>`)];
  }
  const { tilePictures } = await import('./tile-picture.ts');
  const lacksPicture = (id: number) => id >= DEFAULT_TILES && !level.tiles[hex(id)]?.picture;
  return (await tilePictures(level, ids, ids.some(lacksPicture))).map(
    (png, index) =>
      `<tile id="${ids[index]}"><image format="png"><data encoding="base64">${png}</data></image></tile>`,
  );
}

export async function writeTmx(level: Level): Promise<WriteResult> {
  const { fields, picture, ids } = tilesetOf(level);
  const head = [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<!-- ${BLANK_CHECKSUM} -->`,
    `<map ${attributes({ ...mapFields(level), infinite: 0 })}>`,
    ` <tileset ${attributes(fields)}>`,
    ...(await tileElements(level, ids, picture)).map((element) => `  ${element}`),
    ' </tileset>',
    ` <layer ${attributes(layerFields(level))}>`,
    '  <data encoding="csv">\n',
  ].join('\n');
  const tail = '\n</data>\n </layer>\n</map>\n';
  return { bytes: spellCells(level.grid, head, ',\n', tail), notes: [] };
}

export function writeTmj(level: Level): WriteResult {
  const { fields, picture, ids } = tilesetOf(level);
  const layer = { type: 'tilelayer', ...layerFields(level), x: 0, y: 0, opacity: 1, visible: true };
  const map = {
    generator: BLANK_CHECKSUM,
    type: 'map',
    ...mapFields(level),
    infinite: false,
    tilesets: [
      {
        ...fields,
        image: picture?.path,
        transparentcolor: picture?.transparent,
        tiles: ids.map((id) => ({ id })),
      },
    ],
    layers: [{ ...layer, data: [] }],
  };
  const text = `${JSON.stringify(map, undefined, 1)}\n`;
  const gap = text.lastIndexOf('[]') + 1;
  const [head, tail] = [`${text.slice(0, gap)}\n    `, `\n   ${text.slice(gap)}`];
  const blank =
    'a JSON map holds no pictures, so Tiled will show placeholders; a .tmx has its tiles';
  return { bytes: spellCells(level.grid, head, ',\n    ', tail), notes: picture ? [] : [blank] };
}
