import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { expandWildcards } from '../../src/cli/wildcards.ts';
import { scratch } from '../support/scratch.ts';

const NAMES = ['a1.csv', 'A2.CSV', 'a10.csv', 'a (1).csv', 'a[1].csv', '!a{1,2}.csv'];

test.for([
  ['a?.csv', ['A2.CSV', 'a1.csv']],
  ['a (1)*', ['a (1).csv']],
  ['a[1].*', ['a[1].csv']],
  ['!a{1,2}*', ['!a{1,2}.csv']],
  ['b*.csv', ['b*.csv']],
])('only * and ? are wild in %s', async ([pattern, found]) => {
  const folder = scratch(Object.fromEntries(NAMES.map((name) => [name, ''])));
  expect((await expandWildcards([join(folder, pattern)])).map((path) => basename(path))).toEqual(
    found,
  );
});
