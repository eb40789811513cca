import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseLevel, serializeLevel } from '../../../src/formats/level-json/index.ts';
import { PROJECT } from '../../support/cli.ts';

// These stand for users' files. Never edit one to make this pass: add the next version's beside it.
const FIXTURES = join(PROJECT, 'test', 'fixtures', 'levels');

test.for(readdirSync(FIXTURES))('%s opens, and a save keeps all that it holds', (name) => {
  const bytes = readFileSync(join(FIXTURES, name));
  const saved = JSON.parse(bytes);
  const level = parseLevel({ name, bytes });
  expect(Buffer.from(level.grid.cells).toString('hex').toUpperCase()).toBe(
    saved.cells.join('').replaceAll(' ', ''),
  );
  expect(level).toMatchObject({ kind: saved.kind, rules: saved.rules, cases: saved.cases });
  expect(JSON.parse(Buffer.from(serializeLevel(level)))).toMatchObject(saved);
});
