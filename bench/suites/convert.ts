import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import which from 'which';
import { CLI } from '../../test/support/cli.ts';
import { runTiled, tmxLayer, tmxMap } from '../../test/support/tiled.ts';
import { gidRows, runsOfTiles, TILESET } from '../maps.ts';
import { type Figure, ms, type Suite, timeCall, timeProcess } from '../suite.ts';

const ours = (...args: string[]) => [process.execPath, CLI, 'convert', ...args];

function mapOf(width: number, height: number, encoding: string, seed?: number): string {
  const layer = tmxLayer(gidRows(runsOfTiles(width, height, seed)), encoding);
  return tmxMap(layer, { width, height, tilesets: TILESET.element });
}

function checkAgree(folder: string, a: string, b: string): void {
  const [first, second] = [a, b].map((name) =>
    readFileSync(join(folder, name), 'latin1').replaceAll('\r', ''),
  );
  if (first !== second || first.includes('-1')) throw new Error(`${a} and ${b} differ.`);
}

function largeMap(
  report: (figure: Figure) => void,
  folder: string,
  tiled: string,
  encoding: string,
  infinite: boolean,
) {
  const map = mapOf(2048, 2048, encoding).replace('infinite="0"', `infinite="${Number(infinite)}"`);
  writeFileSync(join(folder, 'big.tmx'), map);
  // Tiled packs the layer again as it saves, and cuts that of an infinite map into chunks.
  if (encoding === 'zstd' || infinite)
    runTiled(tiled, ['--export-map', 'tmx', 'big.tmx', 'big.tmx'], folder);
  for (const [extension, format] of Object.entries({ csv: 'csv', tmj: 'json' })) {
    const us = timeProcess(ours('big.tmx', `ours.${extension}`), folder);
    const them = timeProcess(
      [tiled, '--export-map', format, 'big.tmx', `theirs.${extension}`],
      folder,
      3,
    );
    if (extension === 'tmj')
      runTiled(tiled, ['--export-map', 'csv', 'ours.tmj', 'ours.csv'], folder);
    checkAgree(folder, 'ours.csv', 'theirs.csv');
    const hasGoal = encoding !== 'zstd' && !infinite;
    report({
      work: `2048x2048 TMX (${encoding}${infinite ? ', infinite' : ''}) to ${extension.toUpperCase()}`,
      result: `${(them.time / us.time).toFixed(1)}x: ${ms(us.time)} and ${us.megabytes} MB, Tiled ${ms(them.time)} and ${them.megabytes} MB`,
      ...(hasGoal && {
        goal: '3x, in no more memory',
        met: them.time >= 3 * us.time && !(us.megabytes > them.megabytes),
      }),
    });
  }
}

function manyMaps(report: (figure: Figure) => void, folder: string, tiled: string) {
  const names = Array.from({ length: 200 }, (_, index) => `map${index}`);
  names.forEach((name, seed) =>
    writeFileSync(join(folder, `${name}.tmx`), mapOf(40, 25, 'csv', seed)),
  );
  const us = timeProcess(
    ours(...names.map((name) => `${name}.tmx`), '--out-dir', 'ours', '--to', 'csv'),
    folder,
  );
  mkdirSync(join(folder, 'theirs'));
  const them = timeCall(() => {
    for (const name of names)
      runTiled(tiled, ['--export-map', 'csv', `${name}.tmx`, `theirs/${name}.csv`], folder);
  }, 1);
  for (const name of names) checkAgree(folder, `ours/${name}.csv`, `theirs/${name}.csv`);
  report({
    work: '200 maps of 40x25 to CSV',
    result: `${(them / us.time).toFixed(1)}x: ${ms(us.time)}, Tiled in a loop ${ms(them)}`,
    goal: '10x',
    met: them >= 10 * us.time,
  });
}

/** Whole processes beside Tiled's, on the same files. It stops if their outputs differ. */
const suite: Suite = (report, folder) => {
  const tiled = which.sync('tiled', { nothrow: true });
  if (!tiled) return report({ work: 'Beside Tiled', result: 'not run: tiled is not installed' });
  writeFileSync(join(folder, 't.png'), TILESET.png);
  for (const encoding of ['csv', 'base64', 'zlib', 'gzip', 'zstd'])
    largeMap(report, folder, tiled, encoding, false);
  for (const encoding of ['csv', 'zlib', 'zstd']) largeMap(report, folder, tiled, encoding, true);
  manyMaps(report, folder, tiled);
};

export default suite;
