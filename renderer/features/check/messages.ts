import type { LevelReport } from '../../../src/check/check-level.ts';
import type { Fault, Tally } from '../../../src/debug/finding.ts';
import type { CaseResult } from '../../../src/debug/run-case.ts';
import type { Cells } from '../../../src/level/grid.ts';
import type { Level } from '../../../src/level/level.ts';

/** A level's cells go first, in slices, and then the rest of it. */
export type CheckRequest = { slice: Cells; offset: number; total: number } | { level: Level };

/** `report` and `faults` may list fewer than `tally` counts. The last reply has them, or a `failure`. */
export type CheckReply =
  | { progress: number }
  | { cases: CaseResult[] }
  | { report: LevelReport; faults: Fault[]; tally: Tally }
  | { failure: string };
