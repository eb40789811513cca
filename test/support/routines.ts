import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createMaze } from '../../src/level/level.ts';
import { PROJECT } from './cli.ts';
import { scratch } from './scratch.ts';
import { needTool } from './tools.ts';

export const EXAMPLES = join(PROJECT, 'examples');
export const CORNERS = [
  [4, 4],
  [4, 11],
  [11, 4],
  [11, 11],
];

/** An example's text, with each `[old, new]` edit made. An edit that finds nothing is an error. */
export function example(name, ...edits) {
  return edits.reduce(
    (text, [old, replacement]) => {
      const edited = text.replaceAll(old, replacement);
      if (edited === text) throw new Error(`${name} has no ${old}`);
      return edited;
    },
    readFileSync(join(EXAMPLES, name), 'utf8'),
  );
}

/** Walls of every default byte, scattered among pellets and empty tiles. */
export function scatteredMaze(rules = {}, width = 40, height = 10) {
  const cells = Uint8Array.from({ length: width * height }, (_, cell) => {
    const noise = Math.imul(cell * cell + 7, 2654435761) >>> 20;
    return noise % 5 === 0 ? 1 + (cell % 12) : [0, 0x0d, 0x0e, 0x0f][noise % 4];
  });
  return createMaze({ width, height, cells }, rules);
}

/** The default maze rule, written apart from the product's, with what a test changes in it. */
export function cornerTest({
  probes = CORNERS,
  isWall = (byte) => byte >= 1 && byte <= 12,
  offset = (x, y) => (y >> 3) * 40 + (x >> 3),
} = {}) {
  return (cells, x, y) => probes.some(([dx, dy]) => isWall(cells[offset(x + dx, y + dy)] ?? 0));
}

/** At how many on-screen positions `test` differs from the default rule. */
export function countDifferences({ grid }, test) {
  const right = cornerTest();
  let count = 0;
  for (let y = 0; y <= grid.height * 8 - 16; y++) {
    for (let x = 0; x <= grid.width * 8 - 16; x++) {
      if (test(grid.cells, x, y) !== right(grid.cells, x, y)) count++;
    }
  }
  return count;
}

/** Links `source` with the example harness, and returns the command that runs them. */
export function compileHarness(context, source) {
  const folder = scratch({ 'game.c': source });
  const sources = [join(EXAMPLES, 'playfield', 'harness.c'), 'game.c'];
  const flags = ['-std=c99', '-Wall', '-Wextra', '-o', 'harness'];
  execFileSync(needTool(context, 'gcc'), [...sources, ...flags], { cwd: folder, stdio: 'pipe' });
  return `"${join(folder, 'harness')}"`;
}
