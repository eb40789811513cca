import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { tileprobe } from '../support/cli.ts';
import { OVERSIZED } from '../support/oversized.ts';
import { scratch } from '../support/scratch.ts';

test.for(Object.keys(OVERSIZED))('%s is refused under a 256 MB heap', (name) => {
  const [make, message] = OVERSIZED[name];
  const cwd = scratch({ [name]: make() });
  const env = { ...process.env, NODE_OPTIONS: '--max-old-space-size=256' };
  const { status, stderr } = tileprobe(['convert', name, 'out.bin'], { cwd, env });
  expect(stderr).toContain(`tileprobe: ${name}`);
  expect(stderr).toContain(message);
  expect(status).toBe(2);
  expect(readdirSync(cwd)).toEqual([name]);
});
