import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import type { Figure, Suite } from './suite.ts';

const all = readdirSync(join(import.meta.dirname, 'suites')).map((file) => basename(file, '.ts'));
const asked = process.argv.slice(2);

function report({ work, result, goal = '', met }: Figure): void {
  console.log(`| ${work} | ${result} | ${goal}${met === false ? ' (missed)' : ''} |`);
}

console.log(`${cpus().length} x ${cpus()[0].model}, Node ${process.version}`);
for (const name of asked.length > 0 ? asked : all) {
  if (!all.includes(name)) throw new Error(`The suites are ${all.join(', ')}, not ${name}.`);
  console.log(`\n## ${name}\n\n| Work | Result | Goal |\n| --- | --- | --- |`);
  const folder = mkdtempSync(join(tmpdir(), 'tileprobe-bench-'));
  try {
    const suite: { default: Suite } = await import(`./suites/${name}.ts`);
    await suite.default(report, folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
