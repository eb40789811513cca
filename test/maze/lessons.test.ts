import { expect, test } from 'vitest';
import { checkLevel } from '../../src/check/check-level.ts';
import { applyRules } from '../../src/level/apply-rules.ts';
import { MAZE_PRESETS } from '../../src/level/maze-presets.ts';
import { shipped } from '../check/shipped.ts';
import { replay } from './mazes.ts';

const FAULTS = {
  'fault-two-corners.json': ['clip', MAZE_PRESETS['four-corners'].rules],
  'fault-open-tunnel.json': ['row-wrap', { wrap: 'x' }],
  'fault-speed-three.json': ['missed-opening', { speed: 2 }],
};

const lesson = (name) => shipped(`lessons/${name}`);
const kindsIn = (level) => checkLevel(level).findings.map(({ kind }) => kind);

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
