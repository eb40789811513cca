import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runCase } from '../../src/debug/run-case.ts';
import { parseLevel } from '../../src/formats/level-json/index.ts';
import { playfieldEngine } from '../../src/playfield/engine.ts';
import { PROJECT } from '../support/cli.ts';

const FOLDER = join(PROJECT, 'levels', 'playfields');
const open = (name) => parseLevel({ name, bytes: readFileSync(join(FOLDER, name)) });

test.for(readdirSync(FOLDER))('%s is clean, and its cases pass', (name) => {
  const level = open(name);
  expect(playfieldEngine.check(level).findings).toEqual([]);
  expect(level.cases).not.toEqual([]);
  expect(
    level.cases.flatMap((saved) => runCase(playfieldEngine, level, saved).failure ?? []),
  ).toEqual([]);
});

test('the spin fails without its kicks', () => {
  const level = open('kicked-spin.json');
  const kickless = { ...level, rules: { ...level.rules, kicks: {} } };
  expect(runCase(playfieldEngine, kickless, level.cases[0]).failure).toContain('rowsCleared is 0');
});
