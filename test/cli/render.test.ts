import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { COLOURS } from '../../src/overlays/colours.ts';
import { tileprobe } from '../support/cli.ts';
import { makePng, openPng } from '../support/png.ts';
import { scratch } from '../support/scratch.ts';
import { needTool } from '../support/tools.ts';

const rgb = (colour) => [...Buffer.from(colour.slice(1), 'hex')];
const ONE_WALL = new Uint8Array(1000).with(210, 0x09);
const SHEET = makePng(32, 8, (x, y) => [x * 8, y * 30, 200]);

function project(files = {}) {
  const cwd = scratch({
    'maze.bin': ONE_WALL,
    'well.bin': new Uint8Array(200).with(184, 1),
    ...files,
  });
  const run = (line) => tileprobe(line.split(' '), { cwd });
  const read = (name) => readFileSync(join(cwd, name));
  const render = (line) => {
    expect(run(`render ${line.replace(/^\S+/, '$& out.png')}`)).toMatchObject({ status: 0 });
    return openPng(read('out.png'));
  };
  return { cwd, run, read, render };
}

function pixelsOf({ width, height, at }) {
  return Array.from({ length: width * height }, (_, index) =>
    at(index % width, Math.floor(index / width)),
  ).join(' ');
}

describe('render', () => {
  test('draws the screen at its own size, or scaled', () => {
    const { render } = project();
    expect(render('maze.bin')).toMatchObject({ width: 320, height: 200 });
    const solid = render('maze.bin --scale 3 --view solid --area 9,5,2,1');
    expect(solid).toMatchObject({ width: 48, height: 24 });
    expect(solid.at(23, 0)).toEqual([0, 0, 0]);
    expect(solid.at(24, 0)).not.toEqual([0, 0, 0]);
  });

  test('marks the tile that stops the sprite, and only when it does', () => {
    const { render } = project();
    const wallCorner = (at) => render(`maze.bin --at ${at} --scale 4`).at(88 * 4 - 1, 40 * 4);
    expect(wallCorner('69,36')).toEqual(rgb(COLOURS.hit));
    expect(wallCorner('68,36')).not.toEqual(rgb(COLOURS.hit));
  });

  test('shows a piece in its well, with the cell where the masks overlap', () => {
    const { render } = project();
    const isRed = (at) => {
      const [red, green] = render(`well.bin --piece T --at ${at} --scale 4`).at(
        (1 + 4) * 32 + 16,
        (2 + 18) * 32 + 3,
      );
      return red > 200 && green < 120;
    };
    expect([isRed('5,18'), isRed('5,5')]).toEqual([true, false]);
  });

  test('each overlay adds something of its own', () => {
    const { render } = project();
    const overlays = ['--view art', '--grid', '--offsets', '--probes', '--findings', '--reachable'];
    const pictures = overlays.map((overlay) => pixelsOf(render(`maze.bin --scale 1 ${overlay}`)));
    expect(new Set(pictures).size).toBe(overlays.length);
  });

  test.for([
    ['maze.bin out.png --scale 32 --area 0,0,129,1', /at most 32768 pixels a side/],
    ['maze.bin out.png --area 40,0,2,2', /holds no cell/],
    ['maze.bin out.png --piece T', /--piece is for a playfield/],
    ['maze.bin out.png --scale 0', /from 1 to 32/],
    ['maze.bin well.bin', /must end in \.png/],
  ])('refuses %s', ([line, message]) => {
    const { cwd, run } = project();
    expect(run(`render ${line}`)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(message),
    });
    expect(existsSync(join(cwd, 'out.png'))).toBe(false);
  });
});

describe('a Tiled map', () => {
  const map = (
    image,
  ) => `<map version="1.8" orientation="orthogonal" width="3" height="2" tilewidth="8" tileheight="8">
    <tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="4" columns="4">
      <image source="${image}" width="32" height="8"/>
    </tileset>
    <layer id="1" name="l" width="3" height="2"><data encoding="csv">1,2,3,4,2,1</data></layer>
  </map>`;

  test("shows black for its tileset's transparent colour", () => {
    const keyed = map('tiles.png').replace('<image ', '<image trans="081ec8" ');
    const { at } = project({ 'map.tmx': keyed, 'tiles.png': SHEET }).render('map.tmx');
    expect([at(1, 1), at(2, 1)]).toEqual([
      [0, 0, 0],
      [16, 30, 200],
    ]);
  });

  test('is drawn as tmxrasterizer draws it', (context) => {
    const rasterizer = needTool(context, 'tmxrasterizer');
    const { cwd, render, read } = project({
      'map.tmx': map('art/tiles.png'),
      'art/tiles.png': SHEET,
    });
    const env = { ...process.env, QT_QPA_PLATFORM: 'offscreen' };
    execFileSync(rasterizer, ['--no-smoothing', '--scale', '2', 'map.tmx', 'theirs.png'], {
      cwd,
      env,
      stdio: 'pipe',
    });
    expect(pixelsOf(render('map.tmx --scale 2'))).toBe(pixelsOf(openPng(read('theirs.png'))));
  });

  test('never has its tiles replaced by its picture', () => {
    const { run, read } = project({ 'map.tmx': map('tiles.png'), 'tiles.png': SHEET });
    expect(run('render map.tmx ./tiles.png').status).toBe(2);
    expect(read('tiles.png').equals(SHEET)).toBe(true);
  });

  test('gets art from outside its folder only when that is allowed', () => {
    const { run, render } = project({ 'maps/map.tmx': map('../tiles.png'), 'tiles.png': SHEET });
    expect(run('render maps/map.tmx out.png').stderr).toContain('--allow');
    expect(render('maps/map.tmx').at(1, 1)).not.toEqual([8, 30, 200]);
    expect(render('maps/map.tmx --allow tiles.png').at(1, 1)).toEqual([8, 30, 200]);
  });
});

describe('slice', () => {
  const shot = makePng(48, 16, (x, y) => [(x % 24) * 10, (y % 8) * 30, 90]);

  test('makes a level that renders as the screenshot', () => {
    const { run, render } = project({ 'shot.png': shot, 'levels/.keep': '' });
    expect(run('slice shot.png levels/new.json')).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('3 tiles'),
    });
    expect(pixelsOf(render('levels/new.json'))).toBe(pixelsOf(openPng(shot)));
  });

  test('run again, keeps what has been painted since', () => {
    const { cwd, run, read } = project({ 'shot.png': shot });
    expect([1, 2].map(() => run('slice shot.png new.csv').status)).toEqual([0, 0]);
    const painted = read('new.csv').toString().replace('0', '2');
    writeFileSync(join(cwd, 'new.csv'), painted);
    expect(run('slice shot.png new.csv').status).toBe(2);
    expect(read('new.csv').toString()).toBe(painted);
  });

  test('leaves a sheet that no render replaces, though a render replaces its own', () => {
    const { run, read } = project({ 'shot.png': shot });
    run('slice shot.png new.csv');
    const sheet = read('new-tiles.png');
    expect(run('render new.csv new-tiles.png').stderr).toContain('--force');
    expect(read('new-tiles.png').equals(sheet)).toBe(true);
    expect([1, 2].map((scale) => run(`render new.csv a.png --scale ${scale}`).status)).toEqual([
      0, 0,
    ]);
  });

  test('tells a render from other work, though the file is over the input limit', () => {
    const { cwd, run, read } = project({ 'art.png': SHEET });
    run('render maze.bin own.png');
    const picture = read('own.png');
    for (const name of ['own.png', 'art.png']) truncateSync(join(cwd, name), 65 << 20);
    expect(run('render maze.bin art.png').stderr).toContain('it holds other work');
    for (const name of ['own.png', 'art.png --force'])
      expect(run(`render maze.bin ${name}`).status).toBe(0);
    expect([read('own.png'), read('art.png')]).toEqual([picture, picture]);
  });

  test.for([
    ['shot.png new.csv', /new-tiles\.png: it holds other work/],
    ['shot.png new.csv --tiles shot.png --force', /would replace the picture/],
    ['maze.bin new.csv', /maze\.bin: this is not a PNG/],
  ])('refuses %s, and writes nothing', ([line, message]) => {
    const { cwd, run, read } = project({ 'shot.png': shot, 'new-tiles.png': SHEET });
    expect(run(`slice ${line}`)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(message),
    });
    expect([read('shot.png').equals(shot), read('new-tiles.png').equals(SHEET)]).toEqual([
      true,
      true,
    ]);
    expect(existsSync(join(cwd, 'new.csv'))).toBe(false);
  });
});
