import { checkLevel } from '../../../src/check/check-level.ts';
import { type Finding, tallyOf } from '../../../src/debug/finding.ts';
import { messageOf } from '../../../src/level/errors.ts';
import type { Level } from '../../../src/level/level.ts';
import type { CheckReply, CheckRequest } from './messages.ts';

/** The page unpacks every finding that it is sent, and nobody reads thousands. */
const MOST_OF_A_KIND = 300;
const PROGRESS_EVERY_MS = 100;

let cells = new Uint8Array();

function reply(message: CheckReply): void {
  postMessage(message);
}

function firstOfEachKind(findings: Finding[]): Finding[] {
  const seen: Record<string, number> = {};
  return findings.filter(({ kind }) => (seen[kind] = (seen[kind] ?? 0) + 1) <= MOST_OF_A_KIND);
}

function check(level: Level): void {
  let told = performance.now();
  const { findings, ...report } = checkLevel(level, {
    onCases: (cases) => reply({ cases }),
    onProgress(progress) {
      if (performance.now() - told < PROGRESS_EVERY_MS) return;
      told = performance.now();
      reply({ progress });
    },
  });
  reply({ report: { ...report, findings: firstOfEachKind(findings) }, tally: tallyOf(findings) });
}

addEventListener('message', ({ data }: MessageEvent<CheckRequest>) => {
  try {
    if ('level' in data) return check({ ...data.level, grid: { ...data.level.grid, cells } });
    if (data.offset === 0) cells = new Uint8Array(data.total);
    cells.set(data.slice, data.offset);
  } catch (error) {
    reply({ failure: messageOf(error) });
  }
});
