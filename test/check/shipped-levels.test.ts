import { readdirSync } from 'node:fs';
import { join, sep } from 'node:path';
import { expect, test } from 'vitest';
import { checkLevel } from '../../src/check/check-level.ts';
import { readLevel } from '../../src/formats/formats.ts';
import { readInput } from '../../src/host/read-input.ts';
import { PROJECT } from '../support/cli.ts';

const LEVELS = join(PROJECT, 'levels');

/** The levels that teach a fault, with the kinds of finding that each is there to show. */
const TAUGHT = {
  'lessons/fault-open-tunnel.json': ['failed-case', 'outside-table', 'row-wrap'],
  'lessons/fault-speed-three.json': ['failed-case', 'missed-opening', 'unreachable-pickup'],
  'lessons/fault-two-corners.json': ['clip', 'failed-case'],
};

const shipped = readdirSync(LEVELS, { recursive: true })
  .filter((path) => path.endsWith('.json'))
  .map((path) => path.replaceAll(sep, '/'));

test.each([...new Set([...shipped, ...Object.keys(TAUGHT)])])(
  '%s has no fault but those it teaches',
  async (path) => {
    const { level } = await readLevel(await readInput(join(LEVELS, path)), {});
    const { findings, reachable } = checkLevel(level);
    expect([...new Set(findings.map(({ kind }) => kind))].sort()).toEqual(TAUGHT[path] ?? []);
    expect(reachable).toBeGreaterThan(1);
  },
);
