import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { withoutFlags } from '../../src/base/errors.ts';
import { PROJECT } from '../support/cli.ts';

test.for([
  ['a cell is blank; --empty gives it a byte', 'a cell is blank'],
  [
    'this row is short. If it is no row, give --skip 2. Nothing was changed',
    'this row is short. Nothing was changed',
  ],
  ['one (of two; --layer chooses) is lost', 'one (of two) is lost'],
  ['it is behind; to write it, run: tileprobe link "a.json"', 'it is behind'],
  ['my--maze.asm is gone; tileprobe wrote it', 'my--maze.asm is gone; tileprobe wrote it'],
])('%j', ([message, shown]) => {
  expect(withoutFlags(message)).toBe(shown);
});

test('no message of a format gives its cause and a flag in one clause', () => {
  const folder = join(PROJECT, 'src', 'formats');
  const strings = readdirSync(folder, { recursive: true })
    .filter((path) => path.endsWith('.ts'))
    .flatMap(
      (path) =>
        readFileSync(join(folder, path), 'utf8').match(
          /(?<=InputError\(\s*|faultAt\([^,]+,\s*)(['`]).*\1/g,
        ) ?? [],
    );
  expect(strings.length).toBeGreaterThan(50);
  expect(strings.map(withoutFlags).filter((text) => / --[a-z]/.test(text))).toEqual([]);
});
