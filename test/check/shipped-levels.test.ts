import { expect, test } from 'vitest';
import { checkLevel } from '../../src/check/check-level.ts';
import { SHIPPED, shipped } from './shipped.ts';

/** The levels that teach a fault, with the kinds of finding that each is there to show. */
const TAUGHT = {
  'lessons/fault-open-tunnel.json': ['failed-case', 'outside-table', 'row-wrap'],
  'lessons/fault-speed-three.json': ['failed-case', 'missed-opening', 'unreachable-pickup'],
  'lessons/fault-two-corners.json': ['clip', 'failed-case'],
};

test.each([...new Set([...SHIPPED, ...Object.keys(TAUGHT)])])(
  '%s has no fault but those it teaches',
  (path) => {
    const { findings, reachable } = checkLevel(shipped(path));
    expect([...new Set(findings.map(({ kind }) => kind))].sort()).toEqual(TAUGHT[path] ?? []);
    expect(reachable).toBeGreaterThan(1);
  },
);

test('every lesson and every playfield has cases to replay', () => {
  const bare = SHIPPED.filter((path) => shipped(path).cases.length === 0);
  expect(bare.filter((path) => !path.startsWith('mazes/'))).toEqual([]);
});
