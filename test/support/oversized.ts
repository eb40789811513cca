import { deflateSync } from 'node:zlib';
import { MAX_INPUT_BYTES } from '../../src/base/limits.ts';
import { tmxMap } from './tiled.ts';

/** `piece` again and again, to just under the limit for a file. */
const flood = (piece) => piece.repeat((MAX_INPUT_BYTES - 4096) / piece.length);

const layer = (side, data) =>
  tmxMap(`<layer name="L" width="${side}" height="${side}">${data}</layer>`);
const packed = (compression, bytes) =>
  layer(
    4096,
    `<data encoding="base64" compression="${compression}">${bytes.toString('base64')}</data>`,
  );

/** Blocks of four bytes that each stand for a run of `size` zeros. */
function zstdRuns(windowLog, size) {
  const block = Buffer.alloc(4);
  block.writeUIntLE(size * 8 + 2, 0, 3);
  return Buffer.concat([
    Buffer.of(0x28, 0xb5, 0x2f, 0xfd, 0, (windowLog - 10) * 8),
    Buffer.alloc(1 << 22, block),
  ]);
}

const LEVEL = '{"format":"tileprobe-level","version":1,"kind":"maze"';

/** Files past a limit, by name: how to make each, and what its refusal says. */
export const OVERSIZED = {
  'too-large.bin': [() => Buffer.alloc(MAX_INPUT_BYTES + 1), 'larger than the limit'],
  'no-size.bin': [() => Buffer.alloc(MAX_INPUT_BYTES), 'neither 40x25 nor 10x20'],
  'wide.json': [() => `${LEVEL},"width":99999,"height":99999,"cells":[]}`, 'at most 4096'],
  'nested.json': [() => flood('['), 'more values than any level'],
  'many-values.json': [() => `${LEVEL},"cases":[${flood('{},')}{}]}`, 'more values than any level'],
  'cut-short.json': [() => `${LEVEL},"title":"${flood('a')}`, 'cut short'],
  'long-line.csv': [() => flood('1,'), 'larger than 4096x4096'],
  'many-lines.csv': [() => flood('1,2\n'), 'larger than 4096x4096'],
  'blank-lines.csv': [() => flood('\n'), 'larger than 4096x4096'],
  'blank-fields.csv': [() => flood(`1${','.repeat(998)}\n`), 'larger than 4096x4096'],
  'wide.tmx': [() => layer(99999, '<data encoding="csv">1</data>'), 'not 99999x99999'],
  'extra-cells.tmx': [
    () => layer(4096, `<data encoding="csv">${flood('1,')}</data>`),
    'more cells',
  ],
  'zlib-bomb.tmx': [
    () => packed('zlib', deflateSync(Buffer.alloc(1 << 27), { level: 1 })),
    'more cells',
  ],
  'zstd-bomb.tmx': [() => packed('zstd', zstdRuns(20, 1 << 17)), 'more cells'],
  'zstd-window.tmx': [() => packed('zstd', zstdRuns(30, 1 << 17)), 'window is too large'],
  'zstd-tiny-blocks.tmx': [() => packed('zstd', zstdRuns(26, 1)), 'window is too large'],
  'nested.tmx': [() => tmxMap(flood('<group>')), 'nested too deeply'],
  'many-elements.tmx': [() => tmxMap(flood('<a/>')), 'more elements than any map'],
  'long-tag.tmx': [() => `<map ${flood('a="" ')}>`, 'too long'],
  'open-tags.tmx': [() => tmxMap(`<!--${flood('<data ')}-->`), 'too long'],
  'extra-tiles.tmx': [() => layer(2, `<data>${flood('<tile/>')}</data>`), 'more cells'],
  'extra-cells.tmj': [
    () => `{"layers":[{"type":"tilelayer","width":4096,"height":4096,"data":[${flood('1,')}1]}]}`,
    'more cells',
  ],
  'many-lists.tmj': [() => `{"layers":[${flood('{"data":[]},')}{}]}`, 'more chunks than any map'],
  'many-lines.tmj': [() => `{"data":[${flood('\n')}]}`, 'not a Tiled map'],
  'long.fumen': [() => `v115@${flood('vhAAgH')}`, 'at most 50,000 characters'],
};
