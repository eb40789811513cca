import type { Engine } from '../debug/engine.ts';
import {
  type CheckOptions,
  type CheckReport,
  type Finding,
  foldFindings,
} from '../debug/finding.ts';
import { tidyMoves } from '../debug/moves.ts';
import { type CaseResult, runCase } from '../debug/run-case.ts';
import type { SavedCase } from '../level/cases.ts';
import type { Kind, Level } from '../level/level.ts';
import { mazeEngine } from '../maze/engine.ts';
import { playfieldEngine } from '../playfield/engine.ts';

export interface LevelReport extends CheckReport {
  /** One for each of the level's saved cases. */
  cases: CaseResult[];
}

interface LevelCheckOptions extends CheckOptions {
  /** Called before the search, which may take far longer than the cases did. */
  onCases?(cases: CaseResult[]): void;
}

function failedCase(saved: SavedCase, result: CaseResult, index: number): Finding[] {
  if (!result.failure) return [];
  const { column, row } = result.cell ?? { column: 0, row: 0 };
  const replay = result.outcome && { start: saved.start, moves: tidyMoves(saved.moves) };
  return [
    {
      kind: 'failed-case',
      severity: 'error',
      column,
      row,
      message: `The case ${JSON.stringify(saved.name)} fails: ${result.failure}.`,
      fix: replay
        ? 'Put the level or its rules right or, if this is what should happen, update the case.'
        : 'Correct the case, or delete it and record it again.',
      case: index,
      ...replay,
    },
  ];
}

/** Every fault in the level and its saved cases, the errors first, and each cause before its effects. */
export function checkLevel(level: Level, options?: LevelCheckOptions): LevelReport {
  const engine = engineFor(level);
  const cases = level.cases.map((saved) => runCase(engine, level, saved));
  options?.onCases?.(cases);
  const report = engine.check(level, options);
  const failed = cases.flatMap((result, index) => failedCase(level.cases[index], result, index));
  const faults = foldFindings([...report.findings, ...failed]);
  const findings = faults.flatMap(({ cause, effects }) => [cause].concat(effects));
  return { ...report, findings, cases };
}

const ENGINES: Record<Kind, Engine> = { maze: mazeEngine, playfield: playfieldEngine };

export function engineFor(level: Level): Engine {
  return ENGINES[level.kind];
}
