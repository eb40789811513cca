import type { Finding } from '../../../src/debug/finding.ts';
import { revealCell } from '../../canvas/camera.ts';
import type { Doc } from '../../state/documents.ts';
import { usePointer } from '../../state/pointer.ts';
import { showBottomPanel } from '../../state/workspace.ts';
import { loadRun } from '../debugger/api.ts';
import { replay } from '../game/api.ts';
import { explorations } from './exploration.ts';
import { getCheck, updateCheck } from './live-check.ts';

/** Goes to its cell, and loads the moves that lead to it where there are any. */
export async function showFinding(doc: Doc, chosen: Finding): Promise<void> {
  const { column, row, start, moves, keys, source, kind } = chosen;
  updateCheck(doc, { chosen });
  usePointer.setState({ cursor: { column, row } });
  if (start && moves !== undefined) loadRun(start, moves, kind);
  const replayed = keys === undefined ? undefined : replay(doc, { keys, source });
  // Each mode remembers its own tab, and the list must stay in view.
  showBottomPanel('findings');
  revealCell(chosen);
  await replayed;
}

/** The real game's, and then the rules'. */
export function causesOf(doc: Doc): Finding[] {
  const faults = [explorations.get(doc)?.faults, getCheck().faults].flatMap((each) => each ?? []);
  return faults.map(({ cause }) => cause);
}

export async function showNextFinding(doc: Doc, direction: 1 | -1): Promise<void> {
  const { chosen } = getCheck();
  const findings = causesOf(doc);
  const from = chosen ? findings.indexOf(chosen.cause ?? chosen) : Math.min(0, -direction);
  const next = findings.at((from + direction) % findings.length);
  if (next) await showFinding(doc, next);
}
