import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { CLI, PROJECT } from '../support/cli.ts';

test('a reader that closes the pipe early gets no stack trace, and the status stays right', async () => {
  const faulty = join(PROJECT, 'levels/lessons/fault-two-corners.json');
  const check = spawn(process.execPath, [CLI, 'check', faulty, faulty]);
  check.stdout.destroy();
  const [messages, [status]] = await Promise.all([text(check.stderr), once(check, 'exit')]);
  expect(messages).not.toContain('EPIPE');
  expect(status).toBe(1);
});
