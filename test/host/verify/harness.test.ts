import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ReplyReader } from '../../../src/host/verify/protocol.ts';
import { runVerify } from '../../../src/host/verify/run-verify.ts';
import { fuzz, FUZZ_TIMEOUT } from '../../support/fuzz.ts';
import { CORNERS, EXAMPLES, scatteredMaze } from '../../support/routines.ts';
import { scratch } from '../../support/scratch.ts';
import { needTool } from '../../support/tools.ts';

/** A harness that never collides, and runs `extra` before each answer. */
function harness(extra, more = {}) {
  const script = `const { writeSync, writeFileSync, readFileSync } = require('node:fs');
    writeFileSync('pid', String(process.pid));
    let out = '';
    const flush = () => process.stdout.write(out, () => {}) + (out = '');
    for (const line of readFileSync(0, 'utf8').split('\\n')) {
      if (!line.startsWith('move')) continue;
      const trouble = line.startsWith('move 7 0 ');
      ${extra}
      out += '0\\r\\n';
    }
    flush();`;
  const folder = scratch({ 'harness.cjs': script });
  return { command: `"${process.execPath}" harness.cjs`, folder, ...more };
}

function isRunning(folder) {
  try {
    const pid = readFileSync(join(folder, 'pid'), 'utf8');
    process.kill(Number(pid), 0);
    // An orphan that nothing has reaped yet has ended all the same.
    return process.platform !== 'linux' || !/\) Z/.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

test('the example maze harness agrees, though it never flushes', async (context) => {
  const command = `"${needTool(context, 'python3', 'python')}" harness.py`;
  const report = await runVerify(scatteredMaze(), { command, folder: join(EXAMPLES, 'maze') });
  expect(report).toMatchObject({ tested: 305 * 65, disagreements: 0, observedProbes: CORNERS });
});

test.for([
  [
    'dies',
    `if (trouble) { flush(); writeSync(2, 'out of cheese'); process.exit(3); }`,
    /status 3 after 7 answers\. The next was at 7,0, moving right on the level.*\nout of cheese$/,
  ],
  ['prints rubbish', `if (trouble) out += 'x is 7\\n';`, /printed "x is 7" as its answer at 7,0/],
  ['answers too often', `if (trouble) out += '0\\n';`, /after answering all 19,825 questions/],
  ['skips an answer', `if (trouble) continue;`, /status 0 after 19,824 answers/],
  ['prints no line ends', `out += '0'; continue;`, /printed "0000.*as its answer at 0,0/],
])('a harness that %s is reported', async ([, extra, message]) => {
  await expect(runVerify(scatteredMaze(), harness(extra))).rejects.toThrow(message);
});

test('a command that does not exist is reported with what the shell said', async () => {
  const running = runVerify(scatteredMaze(), { command: 'tileprobe-no-such-harness' });
  await expect(running).rejects.toThrow(/before its first answer.*\n.*tileprobe-no-such-harness/);
});

test('a harness that hangs is stopped, and the message says where', async () => {
  const target = harness('if (trouble) { flush(); for (;;); }', { timeout: 3 });
  await expect(runVerify(scatteredMaze(), target)).rejects.toThrow(/no answer for 3 s at 7,0/);
  await expect.poll(() => isRunning(target.folder)).toBe(false);
});

test('cancelling ends the harness', async () => {
  const target = harness('if (trouble) { flush(); for (;;); }', { timeout: 100 });
  const controller = new AbortController();
  const running = runVerify(scatteredMaze(), target, () => controller.abort(), controller.signal);
  await expect(running).rejects.toThrow(/aborted/);
  await expect.poll(() => isRunning(target.folder)).toBe(false);
});

test('a harness that lingers after its answers is not waited for', async () => {
  const target = harness('if (trouble) setInterval(() => {}, 1000);');
  expect((await runVerify(scatteredMaze(), target)).stopsEarly).toBe(0);
  await expect.poll(() => isRunning(target.folder)).toBe(false);
});

const TRIALS = [2, 1].map((width) => ({ area: { x: 0, y: 0, width, height: 1 }, what: 'here' }));

test('replies are read however they are spelt and cut', () => {
  const replies = new ReplyReader(TRIALS);
  for (const char of '\uFEFFTrue 0x0044\r\n\n 0\t68 \r1 -1\n') replies.read(char);
  expect(replies.answers).toEqual([
    { collides: Uint8Array.of(1, 0), fieldMasks: Uint16Array.of(0x44, 68) },
    { collides: Uint8Array.of(1), fieldMasks: Uint16Array.of(0xffff) },
  ]);
});

test('mutated replies give answers or a message', { timeout: FUZZ_TIMEOUT }, async () => {
  const outcomes = await fuzz(['1\n0\n1\n', '1 68\n0 0x0F\ntrue 3\n'], (bytes) =>
    new ReplyReader(TRIALS).read(Buffer.from(bytes).toString()),
  );
  expect(Math.min(outcomes.accepted, outcomes.refused)).toBeGreaterThan(0);
});
