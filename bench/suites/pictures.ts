import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateSync } from 'node:zlib';
import { decode, type DecodedPng } from 'fast-png';
import which from 'which';
import { CLI } from '../../test/support/cli.ts';
import { makePng } from '../../test/support/png.ts';
import { ms, type Suite, timeProcess } from '../suite.ts';

const TILE = 8;

/** The same numbers on every run. */
function dice(): (sides: number) => number {
  let state = 1;
  return (sides) => (((state = Math.imul(state, 1103515245) + 12345) >>> 16) * sides) >>> 16;
}

/** Random cells of random pixels: nothing for either program to save time on. */
function writeMap(folder: string, side: number, tiles: number, colours: number): void {
  const roll = dice();
  const sheet = makePng(tiles * TILE, TILE, () =>
    [roll(colours)].flatMap((n) => [n * 2, 255 - n, (n * 37) & 255]),
  );
  writeFileSync(join(folder, 'tiles.png'), sheet);
  const cells = deflateSync(Uint32Array.from({ length: side * side }, () => 1 + roll(tiles)));
  const size = `width="${side}" height="${side}"`;
  const tileSize = `tilewidth="${TILE}" tileheight="${TILE}"`;
  writeFileSync(
    join(folder, 'map.tmx'),
    `<map version="1.8" orientation="orthogonal" ${size} ${tileSize}>
      <tileset firstgid="1" name="tiles" ${tileSize} tilecount="${tiles}" columns="${tiles}">
        <image source="tiles.png" width="${tiles * TILE}" height="${TILE}"/>
      </tileset>
      <layer id="1" name="cells" ${size}>
        <data encoding="base64" compression="zlib">${cells.toString('base64')}</data>
      </layer>
    </map>`,
  );
}

function colourReader({ data, depth, channels, palette }: DecodedPng): (pixel: number) => number {
  const pack = (bytes: ArrayLike<number>, at = 0) =>
    (bytes[at] << 16) | (bytes[at + 1] << 8) | bytes[at + 2];
  if (!palette) return (pixel) => pack(data, pixel * channels);
  const colours = palette.map((colour) => pack(colour));
  const mask = (1 << depth) - 1;
  return (pixel) =>
    colours[(data[(pixel * depth) >> 3] >> (8 - depth - ((pixel * depth) & 7))) & mask];
}

function assertSamePixels(paths: string[]): void {
  const [ours, theirs] = paths.map((path) => decode(readFileSync(path)));
  if (ours.width !== theirs.width || ours.height !== theirs.height)
    throw new Error('The sizes differ.');
  const [ourColour, theirColour] = [ours, theirs].map(colourReader);
  for (let pixel = 0; pixel < ours.width * ours.height; pixel++) {
    if (ourColour(pixel) !== theirColour(pixel)) throw new Error(`Pixel ${pixel} differs.`);
  }
}

const suite: Suite = (report, folder) => {
  const ours = (args: string, runs = 3) =>
    timeProcess([process.execPath, CLI, ...args.split(' ')], folder, runs);
  const show = (run: { time: number; megabytes: number }) => `${ms(run.time)}, ${run.megabytes} MB`;
  const rasterizer = which.sync('tmxrasterizer', { nothrow: true });

  for (const [tiles, colours] of [
    [16, 4],
    [128, 100],
  ]) {
    writeMap(folder, 1024, tiles, colours);
    const work = `1024x1024 map of ${tiles} tiles in ${colours} colours to PNG`;
    const mine = ours('render map.tmx ours.png');
    if (!rasterizer) {
      report({ work, result: `${show(mine)}; tmxrasterizer is not installed` });
      continue;
    }
    const other = timeProcess([rasterizer, '--no-smoothing', 'map.tmx', 'theirs.png'], folder, 3);
    const paths = ['ours.png', 'theirs.png'].map((name) => join(folder, name));
    assertSamePixels(paths);
    const [speed, size] = [
      other.time / mine.time,
      statSync(paths[0]).size / statSync(paths[1]).size,
    ];
    report({
      work: `${work}, same pixels`,
      result: `${show(mine)} against ${show(other)}: ${speed.toFixed(1)}x, in ${size.toFixed(2)} of the file`,
      goal: '4x, in at most twice the file',
      met: speed >= 4 && size <= 2,
    });
  }

  for (const side of [32, 100, 512]) {
    writeMap(folder, side, 16, 4);
    const time = (work: string, args: string) =>
      report({ work: `${side}x${side} ${work}`, result: show(ours(args)) });
    time('render', 'render map.tmx plain.png');
    time('render with grid and offsets', 'render map.tmx marked.png --grid --offsets --scale 2');
    time('slice', 'slice plain.png sliced.bin --force');
  }
  writeMap(folder, 4096, 16, 4);
  report({ work: '4096x4096 render, the limit', result: show(ours('render map.tmx ours.png', 1)) });
};

export default suite;
