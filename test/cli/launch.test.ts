import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { CLI } from '../support/cli.ts';
import { scratch } from '../support/scratch.ts';

const BYTECODE = `bytecode-${process.version}-${process.arch}`;

test('the Node that built the command line accepts its bytecode', () => {
  const script = `
    const [filename, cached] = process.argv.slice(1);
    const cachedData = fs.readFileSync(cached);
    new vm.Script(fs.readFileSync(filename, 'utf8'), { cachedData }).cachedDataRejected`;
  const files = ['program.cjs', `${BYTECODE}/program.cjs.v8`];
  const options = { cwd: dirname(CLI), encoding: 'utf8' };
  expect(execFileSync(process.execPath, ['-p', script, ...files], options).trim()).toBe('false');
});

test('another Node runs it without', () => {
  const cwd = scratch({ 'a.csv': '1,2\n3,4\n' });
  const filter = (path) => !path.includes(BYTECODE);
  cpSync(dirname(CLI), join(cwd, 'cli'), { recursive: true, filter });
  execFileSync(process.execPath, ['cli/main.cjs', 'convert', 'a.csv', 'a.bin'], { cwd });
  expect([...readFileSync(join(cwd, 'a.bin'))]).toEqual([1, 2, 3, 4]);
});
