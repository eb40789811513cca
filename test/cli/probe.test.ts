import { expect, test } from 'vitest';
import { tileprobe } from '../support/cli.ts';
import { scratch } from '../support/scratch.ts';

function table(length, cells) {
  return Object.assign(new Uint8Array(length), cells);
}

function probe(line) {
  const cwd = scratch({
    'maze.bin': table(1000, { 210: 0x09 }),
    'well.bin': table(200, { 184: 1, 194: 1 }),
  });
  return tileprobe(['probe', ...line.split(' ')], { cwd });
}

const answer = (line) => JSON.parse(probe(`${line} --json`).stdout);

test.each([
  ['68,36', [209, 209, 209, 209], false],
  ['69,36', [209, 209, 210], true],
  ['69,29', [169, 209, 170, 210], true],
  ['312,0', [39, 79, 40, 80], false],
  ['0,190', [960, 1000, 961, 1001], false],
])('a maze at %s reads %j', (at, offsets, collides) => {
  const result = answer(`maze.bin --at ${at}`);
  expect(result.probes.map(({ tileAbsPos }) => tileAbsPos)).toEqual(offsets);
  expect(result.collides).toBe(collides);
});

test("a maze's JSON has each probe that was made, and nothing else", () => {
  expect(answer('maze.bin --at 69,36')).toEqual({
    collides: true,
    probes: [
      { x: 73, y: 40, tileAbsPos: 209, byte: 0, wall: false },
      { x: 73, y: 47, tileAbsPos: 209, byte: 0, wall: false },
      { x: 80, y: 40, tileAbsPos: 210, byte: 9, wall: true },
    ],
  });
  expect(answer('maze.bin --at 0,190').probes.map(({ byte }) => byte)).toEqual([0, null, 0, null]);
});

test('a maze is told with its sums, and a collision is no failure', () => {
  const { status, stdout } = probe('maze.bin --at 69,36');
  expect(stdout).toMatch(/^getTileAbsPos +tileAbsPos = \(40 >> 3\) \* 40 \+ \(80 >> 3\) = 210$/m);
  expect(stdout).toMatch(/mazeModel\[210\] is 0x09/);
  expect(stdout).toMatch(/\n69,36 collides: the sprite stops\.\n$/);
  expect(status).toBe(0);
});

test('the direction chooses the probes where the rules have a list for each', () => {
  const line = 'maze.bin --rules leading-edge --at 69,36 --direction';
  expect(answer(`${line} right`).collides).toBe(true);
  expect(probe(`${line} left`).stdout).toContain('69,36, going left, is free');
});

test('a playfield gives its masks, for a piece or for a mask', () => {
  const masks = { collides: true, fieldMask: 0x0044, pieceMask: 0x0072, overlap: 0x0040 };
  expect(answer('well.bin --at 5,18 --piece T --rotation 0')).toEqual(masks);
  expect(answer('well.bin --at 5,18 --mask 0x0072')).toEqual(masks);
  expect(answer('well.bin --at 0,19 --piece t --rotation 2')).toMatchObject({
    fieldMask: 0xcccf,
    pieceMask: 0x0270,
  });
});

test('a playfield is told cell by cell, with the three masks drawn', () => {
  const { stdout } = probe('well.bin --at 5,18 --piece T');
  expect(stdout.match(/, so bit 0x/g)).toHaveLength(16);
  expect(stdout).toContain(
    [
      '. # . .      . # # #      . # . .',
      '. # . .      . . # .      . . . .',
      '0x0044       0x0072       0x0040',
    ].join('\n'),
  );
});

test.each([
  ['maze.bin', '--at'],
  ['maze.bin --at 69', 'two numbers'],
  ['maze.bin --at 1,1 --piece T', 'maze.bin: --piece is for a playfield, and this is a maze'],
  ['maze.bin --at 1,1 --actor clyde', 'clyde'],
  ['well.bin --at 1,1', 'add --piece'],
  ['well.bin --at 1,1 --piece Q', 'there is no piece "Q"'],
  ['well.bin --at 1,1 --piece T --mask 1', 'cannot be used with'],
  ['well.bin --at 1,1 --mask 0x10000', '0 to 65535'],
])('refuses "%s"', (line, cause) => {
  expect(probe(line)).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(cause),
  });
});
