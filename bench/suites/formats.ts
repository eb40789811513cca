import { spawnSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { MAX_INPUT_BYTES } from '../../src/base/limits.ts';
import { PACKINGS } from '../../src/level/storage.ts';
import { CLI } from '../../test/support/cli.ts';
import { OVERSIZED } from '../../test/support/oversized.ts';
import { runsOfTiles } from '../maps.ts';
import {
  type Figure,
  ms,
  percentile,
  type Suite,
  timeCall,
  timeProcess,
  within,
} from '../suite.ts';

const EXTENSIONS = ['bin', 'json', 'csv', 'tmx', 'tmj', 'asm', 'c'];
const ours = (...args: string[]) => [process.execPath, CLI, 'convert', ...args];

/** Run in turn with a bare node, so that a busy moment slows both. */
function overBareNode([command, ...args]: string[], cwd: string): number {
  const gaps = Array.from({ length: 11 }, () => {
    const bare = timeCall(() => spawnSync(command, ['-e', '0']), 1);
    return timeCall(() => spawnSync(command, args, { cwd }), 1) - bare;
  });
  return percentile(gaps, 0.5);
}

/** Writes each format from raw bytes, reads it back, and checks that the bytes are the same. */
function roundTrips(
  report: (figure: Figure) => void,
  folder: string,
  width: number,
  height: number,
) {
  const isSmall = width * height <= 1000;
  const cells = runsOfTiles(width, height).cells;
  writeFileSync(join(folder, 'cells.bin'), cells);
  const size = ['--width', String(width)];
  for (const extension of EXTENSIONS) {
    const name = `level.${extension}`;
    const steps = {
      write: ours('cells.bin', name, ...size),
      read: ours(name, 'back.bin', ...size),
    };
    for (const [step, command] of Object.entries(steps)) {
      const work = `${width}x${height} .${extension}, ${step}`;
      const { time, megabytes } = timeProcess(command, folder, width > 1000 ? 1 : 3);
      if (isSmall) report(within(`${work}, over a bare node`, overBareNode(command, folder), 60));
      else report({ work, result: `${ms(time)}, ${megabytes} MB` });
      if (step === 'read' && !readFileSync(join(folder, 'back.bin')).equals(cells)) {
        throw new Error(`${name} came back changed.`);
      }
    }
    rmSync(join(folder, name));
  }
}

function fumen(report: (figure: Figure) => void, folder: string) {
  writeFileSync(join(folder, 'well.bin'), runsOfTiles(10, 20).cells);
  const steps = { write: ours('well.bin', 'well.fumen'), read: ours('well.fumen', 'back.bin') };
  for (const [step, command] of Object.entries(steps)) {
    timeProcess(command, folder, 1);
    report(within(`10x20 .fumen, ${step}, over a bare node`, overBareNode(command, folder), 60));
  }
}

/** Packs a level, reads it back, and writes it into the packed table with one cell painted. */
function stored(report: (figure: Figure) => void, folder: string, width: number, height: number) {
  const { cells } = runsOfTiles(width, height);
  const size = ['--width', String(width)];
  writeFileSync(join(folder, 'cells.bin'), cells);
  cells[cells.length >> 1] ^= 1;
  writeFileSync(join(folder, 'painted.bin'), cells);
  const steps = {
    write: ours('cells.bin', 'packed.h', ...size, '--out-packed', 'pairs'),
    paint: ours('painted.bin', 'packed.h', ...size, '--into', 'mazeModel'),
    read: ours('packed.h', 'back.bin'),
  };
  for (const [step, command] of Object.entries(steps)) {
    const { time, megabytes } = timeProcess(command, folder, 1);
    report({
      work: `${width}x${height} packed .h, ${step}`,
      result: `${ms(time)}, ${megabytes} MB`,
    });
  }
  if (!readFileSync(join(folder, 'back.bin')).equals(cells)) throw new Error('The paint was lost.');
  rmSync(join(folder, 'packed.h'));
}

/** 64 MiB of the shortest runs, which take longest to reach the limit. */
function packedRefusals(report: (figure: Figure) => void, folder: string) {
  const ones = join(folder, 'ones.rle');
  writeFileSync(ones, Buffer.alloc(MAX_INPUT_BYTES, 1).fill(2, 0, 1));
  const times = PACKINGS.map((packed) => {
    const [command, ...args] = ours(ones, 'out.bin', '--packed', packed, '--width', '4096');
    return timeCall(() => {
      if (spawnSync(command, args, { cwd: folder }).status !== 2)
        throw new Error(`Endless ${packed} were not refused.`);
    }, 1);
  });
  report(
    within('The slowest refusal of runs that unpack past the limit', Math.max(...times), 2000),
  );
}

function refusals(report: (figure: Figure) => void, folder: string) {
  const times = Object.entries(OVERSIZED).map(([name, [make]]) => {
    writeFileSync(join(folder, name), make());
    const args = ['--max-old-space-size=256', CLI, 'convert', name, 'out.bin'];
    const time = timeCall(() => {
      if (spawnSync(process.execPath, args, { cwd: folder }).status !== 2)
        throw new Error(`${name} was not refused.`);
    }, 1);
    rmSync(join(folder, name));
    return { name, time };
  });
  const [slowest] = times.sort((a, b) => b.time - a.time);
  report(
    within(
      `The slowest of ${times.length} refusals under a 256 MB heap (${slowest.name})`,
      slowest.time,
      2000,
    ),
  );
}

/** Each format as a whole `convert`: at the usual size, at ten times each side, and at the limit. */
const suite: Suite = (report, folder) => {
  roundTrips(report, folder, 40, 25);
  fumen(report, folder);
  roundTrips(report, folder, 400, 250);
  roundTrips(report, folder, 4096, 4096);
  stored(report, folder, 40, 25);
  stored(report, folder, 400, 250);
  refusals(report, folder);
  packedRefusals(report, folder);
};

export default suite;
