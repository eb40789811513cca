import type { Outcome, SavedCase } from '../../../src/level/cases.ts';
import { activeDoc, type Doc, getDoc } from '../../state/documents.ts';
import { changeLevel } from '../../state/edits.ts';
import { showBottomPanel } from '../../state/workspace.ts';
import { deferred } from '../../ui/deferred.tsx';
import { openDialog } from '../../ui/dialogs.tsx';
import { getSession, loadCase, pause } from '../debugger/api.ts';

const CaseDialog = deferred(() => import('./CaseDialog.tsx'));

function askForCase(title: string, { level }: Doc, saved: SavedCase) {
  return openDialog<SavedCase>((onSave) => <CaseDialog {...{ title, level, saved, onSave }} />);
}

/** The level may have been reloaded while a dialog was open, so this edits it as it is now. */
function changeCases({ id }: Doc, label: string, change: (cases: SavedCase[]) => SavedCase[]) {
  const doc = getDoc(id);
  if (doc) changeLevel(doc, label, { cases: change(doc.level.cases) });
}

function replaceCase(doc: Doc, label: string, old: SavedCase, now: SavedCase): void {
  changeCases(doc, label, (cases) =>
    cases.includes(old) ? cases.with(cases.indexOf(old), now) : [...cases, now],
  );
}

/** Saves the run in the debugger, as far as the frame in hand. */
export async function recordCase(doc: Doc): Promise<void> {
  pause();
  const { start, moves, frame, simulation, after } = getSession()!;
  const saved = await askForCase('Save this run as a case', doc, {
    name: `Case ${doc.level.cases.length + 1}`,
    start,
    moves: moves.slice(0, frame),
    expect: simulation.outcome(after),
  });
  if (!saved) return;
  changeCases(doc, 'Save case', (cases) => [...cases, saved]);
  showBottomPanel('cases');
}

export function showCase(saved: SavedCase): void {
  loadCase(saved);
  showBottomPanel('cases');
}

export async function editCase(saved: SavedCase): Promise<void> {
  const doc = activeDoc()!;
  const edited = await askForCase('Edit case', doc, saved);
  if (!edited) return;
  replaceCase(doc, 'Edit case', saved, edited);
  if (getSession()?.caseName === saved.name) loadCase(edited);
}

/** Expects what now happens, of the same things as before. */
export function acceptOutcome(saved: SavedCase, outcome: Outcome): void {
  const kept = Object.entries(outcome).filter(([name]) => name in saved.expect);
  const expect = kept.length > 0 ? Object.fromEntries(kept) : outcome;
  replaceCase(activeDoc()!, 'Accept outcome', saved, { ...saved, expect });
}

export function deleteCase(saved: SavedCase): void {
  changeCases(activeDoc()!, 'Delete case', (cases) => cases.filter((other) => other !== saved));
}
