import type { CheckReport } from '../../../src/debug/finding.ts';
import type { CaseResult } from '../../../src/debug/run-case.ts';
import type { SavedCase } from '../../../src/level/cases.ts';
import { activeDoc, type Doc, useDocuments } from '../../state/documents.ts';
import { checks, getCheck, startCheck, useCheck } from './live-check.ts';

export { Checker } from './checker.ts';
export { useCheck } from './live-check.ts';

/** The active document's latest report, of the type that its engine gives. It may lag an edit. */
export function getReport<Report extends CheckReport = CheckReport>() {
  return getCheck().report as Report | undefined;
}

/** Waits for the active document's check. Undefined if it is cancelled, or its tab is left. */
export async function finishedReport<Report extends CheckReport>(doc: Doc) {
  const isActive = () => activeDoc()?.id === doc.id;
  if (getCheck().status === 'stopped') startCheck(doc);
  while (isActive() && getCheck().status === 'checking') {
    await new Promise<void>((resume) => {
      const stops = [checks, useDocuments].map((store) =>
        store.subscribe(() => {
          for (const stop of stops) stop();
          resume();
        }),
      );
    });
  }
  if (!isActive()) return undefined;
  const { failure } = getCheck();
  if (failure) throw new Error(failure);
  return getReport<Report>();
}

export function useCaseResults(): Map<SavedCase, CaseResult> | undefined {
  return useCheck(({ cases }) => cases);
}
