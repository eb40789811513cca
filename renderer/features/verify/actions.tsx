import { applyRules } from '../../../src/level/apply-rules.ts';
import { requireKind } from '../../../src/level/kinds.ts';
import { cellSize } from '../../../src/level/level.ts';
import { markRect } from '../../../src/overlays/disagreements.ts';
import { type Disagreement, fieldName } from '../../../src/verify/report.ts';
import { revealCell } from '../../canvas/camera.ts';
import { preferences } from '../../host.ts';
import { addDocument, type Doc } from '../../state/documents.ts';
import { changeLevel } from '../../state/edits.ts';
import { showBottomPanel } from '../../state/workspace.ts';
import { deferred } from '../../ui/deferred.tsx';
import { openDialog } from '../../ui/dialogs.tsx';
import { notify } from '../../ui/notices.ts';
import { loadRun } from '../debugger/api.ts';
import { VERIFY_KINDS } from './kinds.ts';
import { startVerifying } from './runner.ts';
import { getVerification, type TargetChoice, updateVerification } from './state.ts';

const SetupDialog = deferred(() => import('./SetupDialog.tsx'));

const REMEMBERED_LEVELS = 20;
type Remembered = { level: string; target: TargetChoice }[];

/** The choices are offered again for the same level, from this computer's own preferences. */
export async function setUp(doc: Doc): Promise<void> {
  const level = doc.path;
  const remembered = preferences.get<Remembered>('verify') ?? [];
  const last =
    getVerification(doc.id).target ?? remembered.find((each) => each.level === level)?.target;
  const build = await doc.open.project.buildOf(doc.level.links[0]);
  const target = await openDialog<TargetChoice>((onVerify) => (
    <SetupDialog {...{ doc, last, build, onVerify }} />
  ));
  if (!target) return;
  const others = remembered.filter((each) => each.level !== level);
  if (level) preferences.set('verify', [{ level, target }, ...others].slice(0, REMEMBERED_LEVELS));
  showBottomPanel('verify');
  await startVerifying(doc.id, target);
}

/** Shows what the rules do there. A made-up field opens as a level of its own. */
export async function debugAt({ id, level }: Doc, disagreement: Disagreement): Promise<void> {
  const { field } = disagreement;
  const { start, moves } = VERIFY_KINDS[level.kind].runTo(level, disagreement);
  if (field) {
    const { trialFields } = await import('../../../src/verify/playfield/fields.ts');
    const grid = trialFields(requireKind(level, 'playfield'))[field];
    addDocument(fieldName(field), { ...level, grid, links: [], exports: [], cases: [] });
    return loadRun(start, moves);
  }
  loadRun(start, moves);
  updateVerification(id, { opened: disagreement });
  // Each mode remembers its own tab, and the marks must stay in view.
  showBottomPanel('verify');
  const [mark, [across, down]] = [markRect(level, disagreement), cellSize(level)];
  revealCell({ column: Math.floor(mark.x / across), row: Math.floor(mark.y / down) });
}

export function takeObservedRules(doc: Doc): void {
  const { rules } = applyRules(doc.level, getVerification(doc.id).result?.report.observedRules);
  changeLevel(doc, 'Take the observed rules', { rules } as Partial<Doc['level']>);
  showBottomPanel('findings');
  notify("The level now has the routine's rules, and Findings shows what they allow.", 'note');
}
