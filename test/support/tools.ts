import { existsSync } from 'node:fs';
import { join } from 'node:path';
import which from 'which';
import { PROJECT } from './cli.ts';

function missing(context, reason) {
  if (process.env.CI) throw new Error(reason);
  context.skip(reason);
}

/** The path of the first of `names` on PATH. Without one the test is skipped, or fails in CI. */
export function needTool(context, ...names) {
  const path = names.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
  return path ?? missing(context, `${names[0]} is not installed`);
}

const SAMPLES = join(PROJECT, '..', 'shared', 'samples');

export function needSamples(context) {
  return existsSync(SAMPLES) ? SAMPLES : missing(context, `there are no samples in ${SAMPLES}`);
}
