import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PROJECT } from '../../support/cli.ts';
import { scratch } from '../../support/scratch.ts';
import { needTool } from '../../support/tools.ts';

test('the driver that ships is what nasm makes of its source', async (context) => {
  const folder = join(PROJECT, 'src', 'host', 'verify');
  const image = join(scratch(), 'driver.bin');
  execFileSync(needTool(context, 'nasm'), ['-f', 'bin', '-o', image, join(folder, 'driver.asm')]);
  const lines = readFileSync(image).toString('hex').replace(/.{64}/g, '$&\n');
  await expect(lines).toMatchFileSnapshot(join(folder, 'driver.hex'));
});
