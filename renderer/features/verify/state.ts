import type { VerifyTarget } from '../../../src/host/verify/run-verify.ts';
import type { Level } from '../../../src/level/level.ts';
import type { Disagreement, VerifyReport } from '../../../src/verify/report.ts';
import { activeDoc } from '../../state/documents.ts';
import { tabState } from '../../state/tab-state.ts';

export interface VerifyResult {
  report: VerifyReport;
  /** The level that was verified, and its document's revision then. */
  level: Level;
  revision: number;
}

/** An adopted level's own game is built afresh for each run. */
export type TargetChoice = VerifyTarget | { adopted: true };

export interface Verification {
  target?: TargetChoice;
  /** From 0 to 1, while a run is under way. */
  progress?: number;
  result?: VerifyResult;
  failure?: string;
  /** The row of the list that is being pointed at. */
  pointedAt?: Disagreement;
  /** What was last opened in the debugger, which draws it in more detail. */
  opened?: Disagreement;
}

const NONE: Verification = {};

/** None of it is ever saved in a level. */
export const verifications = tabState<Verification>();

export function getVerification(id = activeDoc()?.id): Verification {
  return (id !== undefined && verifications.get({ id })) || NONE;
}

export function useVerification<T>(pick: (verification: Verification) => T): T {
  return verifications.use((verification) => pick(verification ?? NONE));
}

export function updateVerification(id: number, changes: Verification): void {
  verifications.set({ id }, { ...getVerification(id), ...changes });
}
