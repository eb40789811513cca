import { create } from 'zustand';
import type { LevelReport } from '../../../src/check/check-level.ts';
import type { Finding, Tally } from '../../../src/debug/finding.ts';
import type { CaseResult } from '../../../src/debug/run-case.ts';
import type { SavedCase } from '../../../src/level/cases.ts';
import { activeDoc, type Doc, getDoc, useDocuments } from '../../state/documents.ts';
import { Checker } from './checker.ts';
import type { CheckReply } from './messages.ts';

/** What is known of one document. While `checking`, it is from before the last edit. */
export interface LiveCheck {
  status: 'checking' | 'done' | 'stopped';
  /** From 0 to 1, once a search has gone on for long enough to say. */
  progress?: number;
  report?: LevelReport;
  tally?: Tally;
  failure?: string;
  cases?: Map<SavedCase, CaseResult>;
  chosen?: Finding;
  /** The document as it was when it was last sent to be checked. */
  asked?: Doc;
}

const UNCHECKED: LiveCheck = { status: 'checking' };
const checker = new Checker();
let followedId: number | undefined;

export const useChecks = create<{ checks: Record<number, LiveCheck> }>(() => ({ checks: {} }));

export function getCheck(): LiveCheck {
  return useChecks.getState().checks[activeDoc()?.id ?? 0] ?? UNCHECKED;
}

/** Re-renders only when the picked value changes. */
export function useCheck<T>(pick: (check: LiveCheck) => T): T {
  const id = useDocuments(({ activeId }) => activeId ?? 0);
  return useChecks(({ checks }) => pick(checks[id] ?? UNCHECKED));
}

export function updateCheck(id: number, changes: Partial<LiveCheck>): void {
  useChecks.setState(({ checks }) => {
    const all = Object.entries({ ...checks, [id]: { ...UNCHECKED, ...checks[id], ...changes } });
    return { checks: Object.fromEntries(all.filter(([key]) => getDoc(Number(key)))) };
  });
}

function receive(doc: Doc, reply: CheckReply): void {
  const { id, level } = doc;
  if ('progress' in reply) return updateCheck(id, reply);
  if ('cases' in reply) {
    const cases = new Map(level.cases.map((saved, index) => [saved, reply.cases[index]]));
    return updateCheck(id, { cases });
  }
  const status = useChecks.getState().checks[id]?.asked === doc ? 'done' : 'checking';
  const cleared = { report: undefined, tally: undefined, failure: undefined, chosen: undefined };
  updateCheck(id, { ...cleared, ...reply, progress: undefined, status });
}

export function startCheck(doc: Doc): void {
  updateCheck(doc.id, { status: 'checking', progress: undefined, asked: doc });
  checker.request(doc.level, (reply) => receive(doc, reply));
}

/** It stays off for this document, through further edits, until it is started again. */
export function stopCheck({ id }: Doc): void {
  checker.cancel();
  const stale = { report: undefined, tally: undefined, cases: undefined, chosen: undefined };
  updateCheck(id, { ...stale, status: 'stopped', progress: undefined, failure: undefined });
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
