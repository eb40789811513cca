import type { LevelReport } from '../../../src/check/check-level.ts';
import type { Fault, Finding, Tally } from '../../../src/debug/finding.ts';
import type { CaseResult } from '../../../src/debug/run-case.ts';
import type { SavedCase } from '../../../src/level/cases.ts';
import { activeDoc, type Doc, useDocuments } from '../../state/documents.ts';
import { tabState } from '../../state/tab-state.ts';
import { Checker } from './checker.ts';
import type { CheckReply } from './messages.ts';

/** What is known of one document. While `checking`, it is from before the last edit. */
export interface LiveCheck {
  status: 'checking' | 'done' | 'stopped';
  /** From 0 to 1, once a search has gone on for long enough to say. */
  progress?: number;
  report?: LevelReport;
  faults?: Fault[];
  tally?: Tally;
  failure?: string;
  cases?: Map<SavedCase, CaseResult>;
  chosen?: Finding;
  /** The document as it was when it was last sent to be checked. */
  asked?: Doc;
}

const UNCHECKED: LiveCheck = { status: 'checking' };
const NO_RESULT = {
  progress: undefined,
  report: undefined,
  faults: undefined,
  tally: undefined,
  failure: undefined,
  chosen: undefined,
};
const checker = new Checker();
let followedId: number | undefined;

export const checks = tabState<LiveCheck>();

export function getCheck(): LiveCheck {
  return checks.get(activeDoc()) ?? UNCHECKED;
}

/** Re-renders only when the picked value changes. */
export function useCheck<T>(pick: (check: LiveCheck) => T): T {
  return checks.use((check) => pick(check ?? UNCHECKED));
}

export function updateCheck(doc: Doc, changes: Partial<LiveCheck>): void {
  checks.set(doc, { ...UNCHECKED, ...checks.get(doc), ...changes });
}

function receive(doc: Doc, reply: CheckReply): void {
  const { level } = doc;
  if ('progress' in reply) return updateCheck(doc, reply);
  if ('cases' in reply) {
    const cases = new Map(level.cases.map((saved, index) => [saved, reply.cases[index]]));
    return updateCheck(doc, { cases });
  }
  const status = checks.get(doc)?.asked === doc ? 'done' : 'checking';
  updateCheck(doc, { ...NO_RESULT, ...reply, status });
}

export function startCheck(doc: Doc): void {
  updateCheck(doc, { status: 'checking', progress: undefined, asked: doc });
  checker.request(doc.level, (reply) => receive(doc, reply));
}

/** It stays off for this document, through further edits, until it is started again. */
export function stopCheck(doc: Doc): void {
  checker.cancel();
  updateCheck(doc, { ...NO_RESULT, cases: undefined, status: 'stopped' });
}

export function checkWhileEditing(): void {
  useDocuments.subscribe(() => {
    const doc = activeDoc();
    const switched = doc?.id !== followedId;
    followedId = doc?.id;
    if (switched) checker.cancel();
    const { status, asked } = getCheck();
    if (!doc || status === 'stopped') return;
    const edited = asked?.revision !== doc.revision || asked.level !== doc.level;
    if (edited || (switched && status === 'checking')) startCheck(doc);
  });
}
