import { messageOf } from '../../../src/base/errors.ts';
import { checkLevel } from '../../../src/check/check-level.ts';
import { foldFindings, tallyOf } from '../../../src/debug/finding.ts';
import { createCells, valueCount } from '../../../src/level/grid.ts';
import type { Level } from '../../../src/level/level.ts';
import type { CheckReply, CheckRequest } from './messages.ts';

/** The page unpacks every finding that it is sent, and nobody reads thousands. */
const MOST_OF_A_KIND = 300;
const PROGRESS_EVERY_MS = 100;

let cells = createCells(0);

function reply(message: CheckReply): void {
  postMessage(message);
}

function firstOfEachKind<T>(list: T[], kindOf: (each: T) => string): T[] {
  const seen: Record<string, number> = {};
  return list.filter(
    (each) => (seen[kindOf(each)] = (seen[kindOf(each)] ?? 0) + 1) <= MOST_OF_A_KIND,
  );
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
  const all = foldFindings(findings);
  const faults = firstOfEachKind(all, ({ cause }) => cause.kind).map((fault) => ({
    ...fault,
    effects: firstOfEachKind(fault.effects, ({ kind }) => kind),
  }));
  const listed = faults.flatMap(({ cause, effects }) => [cause, ...effects]);
  reply({ report: { ...report, findings: listed }, faults, tally: tallyOf(all) });
}

addEventListener('message', ({ data }: MessageEvent<CheckRequest>) => {
  try {
    if ('level' in data) return check({ ...data.level, grid: { ...data.level.grid, cells } });
    if (data.offset === 0) cells = createCells(data.total, valueCount({ cells: data.slice }));
    cells.set(data.slice, data.offset);
  } catch (error) {
    reply({ failure: messageOf(error) });
  }
});
