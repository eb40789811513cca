import { create } from 'zustand';
import type { Target } from '../../../src/host/verify/run-verify.ts';
import type { Level } from '../../../src/level/level.ts';
import type { Disagreement, VerifyReport } from '../../../src/verify/report.ts';
import { activeDoc, useActive } from '../../state/documents.ts';

export interface Result {
  report: VerifyReport;
  /** The level that was verified, and its document's revision then. */
  level: Level;
  revision: number;
}

export interface Verification {
  target?: Target;
  /** From 0 to 1, while a run is under way. */
  progress?: number;
  result?: Result;
  failure?: string;
  /** The row of the list that is being pointed at. */
  pointedAt?: Disagreement;
  /** What was last opened in the debugger, which draws it in more detail. */
  opened?: Disagreement;
}

const NONE: Verification = {};

/** By document id. None of it is ever saved in a level. */
export const useVerifications = create<Record<number, Verification | undefined>>(() => ({}));

export function getVerification(id = activeDoc()?.id): Verification {
  return useVerifications.getState()[id ?? -1] ?? NONE;
}

export function useVerification<T>(pick: (verification: Verification) => T): T {
  const id = useActive((doc) => doc.id) ?? -1;
  return useVerifications((all) => pick(all[id] ?? NONE));
}

export function updateVerification(id: number, changes: Verification): void {
  useVerifications.setState({ [id]: { ...getVerification(id), ...changes } });
}
