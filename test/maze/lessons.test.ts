import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkLevel } from '../../src/check/check-level.ts';
import { parseLevel } from '../../src/formats/level-json/index.ts';
import { applyRules } from '../../src/level/apply-rules.ts';
import { MAZE_PRESETS } from '../../src/level/maze-presets.ts';
import { PROJECT } from '../support/cli.ts';
import { replay } from './mazes.ts';

const FOLDER = join(PROJECT, 'levels', 'lessons');
const FAULTS = {
  'fault-two-corners.json': ['clip', MAZE_PRESETS['four-corners'].rules],
  'fault-open-tunnel.json': ['row-wrap', { wrap: 'x' }],
  'fault-speed-three.json': ['missed-opening', { speed: 2 }],
};

const lesson = (name) => parseLevel({ name, bytes: readFileSync(join(FOLDER, name)) });
const kindsIn = (level) => checkLevel(level).findings.map(({ kind }) => kind);

test.each(readdirSync(FOLDER).filter((name) => !FAULTS[name]))('%s is clean', (name) => {
  expect(lesson(name).cases).not.toEqual([]);
  expect(kindsIn(lesson(name))).toEqual([]);
});

test.each(Object.entries(FAULTS))('%s shows its fault until it is fixed', (name, [kind, fix]) => {
  expect(kindsIn(lesson(name))).toEqual(expect.arrayContaining([kind, 'failed-case']));
  expect(kindsIn(applyRules(lesson(name), fix))).toEqual([]);
});

test.each([
  ['1-wall.json', 0, 'corner0', 0x09],
  ['1-wall.json', 1, 'corner2', 0x0c],
  ['3-inner-corner.json', 0, 'corner3', 0x05],
  ['3-inner-corner.json', 1, 'corner1', 0x06],
])('%s, case %i, stops at %s as its name says', (name, index, corner, byte) => {
  const level = lesson(name);
  const saved = level.cases[index];
  const { steps } = replay(level, saved.moves, saved.start);
  expect(saved.name).toContain(corner);
  expect(steps.at(-1).note).toContain(corner);
  expect(steps.findLast(({ read }) => read).read.byte).toBe(byte);
});
