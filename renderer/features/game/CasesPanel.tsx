import { Check, CircleX, Trash2 } from 'lucide-react';
import { useEffect, useState } from 'react';
import type { GameCase } from '../../../src/level/game.ts';
import { activeDoc, useActive } from '../../state/documents.ts';
import { CommandButton, RemoveButton } from '../../ui/buttons.tsx';
import { showingErrors } from '../../ui/notices.ts';
import type { CasesRequest, Verdict } from './cases-worker.ts';
import { changeCases, showCase } from './cases.tsx';
import { activeRun } from './runs.ts';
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
    const settings = doc?.level.game;
    if (!built || !run || !settings?.cases?.length) return;
    const worker = new Worker(new URL('./cases-worker.ts', import.meta.url), { type: 'module' });
    let verdicts: Verdict[] = [];
    worker.addEventListener('message', ({ data }: MessageEvent<Verdict>) => {
      verdicts = [...verdicts, data];
      setFound({ built, revision, verdicts });
    });
    const start = () =>
      worker.postMessage({ built, settings, level: run.level(doc!) } satisfies CasesRequest);
    const timer = setTimeout(start, REST_MS);
    return () => {
      clearTimeout(timer);
      worker.terminate();
    };
  }, [built, revision]);
  return found.built === built && found.revision === revision ? found.verdicts : [];
}

function CaseRow({ saved, verdict }: { saved: GameCase; verdict?: Verdict }) {
  const { name, keys, expect } = saved;
  const loaded = useGame((state) => state.caseName === name);
  const expected = Object.entries(expect).map((pair) => pair.join(' '));
  const failure = verdict?.failure;
  const detail = failure ?? `${expected.join(', ')} after ${keys || 'no keys'}`;
  const remove = () =>
    changeCases(activeDoc()!, 'Delete case', (cases) => cases.filter((each) => each !== saved));
  return (
    <li className="row case" aria-current={loaded}>
      <button
        type="button"
        className="row spacer"
        title={`Replay it\n${detail}`}
        onClick={() => void showingErrors(() => showCase(activeDoc()!, saved))}
      >
        <span className={`badge ${!verdict ? 'muted' : failure ? 'bad' : 'good'}`}>
          {verdict && (failure ? <CircleX /> : <Check />)}
          {!verdict ? 'not run' : failure ? 'fails' : 'passes'}
        </span>
        <b className="ellipsis">{name}</b>
        <span className={`ellipsis spacer ${failure ? 'bad' : 'muted'}`}>{detail}</span>
      </button>
      <RemoveButton label={`Delete ${name}`} icon={Trash2} onRemove={remove} />
    </li>
  );
}

export function CasesPanel() {
  const cases = useActive(({ level }) => level.game?.cases) ?? [];
  const verdicts = useVerdicts();
  return (
    <>
      <ul aria-label="Saved cases of the game">
        {cases.map((saved, index) => (
          <CaseRow key={index} saved={saved} verdict={verdicts[index]} />
        ))}
      </ul>
      <div className="row cases-footer">
        <CommandButton command="game.recordCase">Save as a case</CommandButton>
        <span className="hint">
          A case is a run of the real game, and what its variables hold after it. The check command
          replays it too.
        </span>
      </div>
    </>
  );
}
