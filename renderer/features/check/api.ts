import type { CheckReport } from '../../../src/debug/finding.ts';
import type { CaseResult } from '../../../src/debug/run-case.ts';
import type { SavedCase } from '../../../src/level/cases.ts';
import { getCheck, useCheck } from './live-check.ts';

/** The active document's latest report, of the type that its engine gives. It may lag an edit. */
export function getReport<Report extends CheckReport = CheckReport>() {
  return getCheck().report as Report | undefined;
}

export function useCaseResults(): Map<SavedCase, CaseResult> | undefined {
  return useCheck(({ cases }) => cases);
}
