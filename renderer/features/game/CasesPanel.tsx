import { useEffect, useState } from 'react';
import { messageOf } from '../../../src/base/errors.ts';
import type { GameCase } from '../../../src/level/game.ts';
import { activeDoc, useActive } from '../../state/documents.ts';
import { CommandButton } from '../../ui/buttons.tsx';
import { runJob } from '../../worker-job.ts';
import { CaseList, CaseRow, describeExpected, type Verdict } from '../cases/api.ts';
import type { CasesRequest } from './cases-worker.ts';
import { changeCases } from './cases.tsx';
import { activeRun, replay } from './runs.ts';
import { useGame } from './state.ts';

/** Each further cell of a stroke would void the results. */
const REST_MS = 200;

/** Replays the cases in a worker of their own, after each edit and each build. */
function useVerdicts(): Verdict[] {
  const built = useGame((state) => state.built);
  const revision = useActive((doc) => doc.revision);
  const [found, setFound] = useState({ built, revision, verdicts: [] as Verdict[] });
  useEffect(() => {
    const [doc, run] = [activeDoc(), activeRun()];
    const settings = doc?.level.game ?? {};
    const { cases } = settings;
    if (!built || !run || !cases?.length) return;
    const job = new AbortController();
    const show = (verdicts: Verdict[]) => setFound({ built, revision, verdicts });
    const fail = (error: unknown) => show(cases.map(() => ({ failure: messageOf(error) })));
    const timer = setTimeout(() => {
      const worker = new Worker(new URL('./cases-worker.ts', import.meta.url), { type: 'module' });
      const request: CasesRequest = { built, settings, level: run.level(doc!) };
      runJob(worker, request, show, job.signal).catch((error) => job.signal.aborted || fail(error));
    }, REST_MS);
    return () => {
      clearTimeout(timer);
      job.abort();
    };
  }, [built, revision]);
  return found.built === built && found.revision === revision ? found.verdicts : [];
}

function deleteCase(saved: GameCase): void {
  changeCases(activeDoc()!, 'Delete case', (cases) => cases.filter((each) => each !== saved));
}

export function CasesPanel() {
  const cases = useActive(({ level }) => level.game?.cases) ?? [];
  const loaded = useGame((state) => state.caseName);
  const isRunning = useGame((state) => state.inspection !== undefined);
  const verdicts = useVerdicts();
  return (
    <CaseList
      label="Saved cases of the game"
      action={
        <CommandButton command="game.recordCase" disabled={!isRunning}>
          Save as a case
        </CommandButton>
      }
      hint="A case is a run of the real game, and what its variables hold after it. The check command replays it too."
    >
      {cases.map((saved, index) => (
        <CaseRow
          key={index}
          name={saved.name}
          summary={`${describeExpected(saved.expect)} after ${saved.keys || 'no keys'}`}
          verdict={verdicts[index]}
          loaded={saved.name === loaded}
          onShow={() => replay(activeDoc()!, saved)}
          onDelete={() => deleteCase(saved)}
        />
      ))}
    </CaseList>
  );
}
