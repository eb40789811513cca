import { Check, CircleX, Pencil, Trash2 } from 'lucide-react';
import { summariseMoves, tidyMoves } from '../../../src/debug/moves.ts';
import type { CaseResult } from '../../../src/debug/run-case.ts';
import type { SavedCase } from '../../../src/level/cases.ts';
import { useActive } from '../../state/documents.ts';
import { useWorkspace } from '../../state/workspace.ts';
import { Button, CommandButton, IconButton, RemoveButton } from '../../ui/buttons.tsx';
import { showingErrors } from '../../ui/notices.ts';
import { useCaseResults } from '../check/api.ts';
import { useSessionValue } from '../debugger/api.ts';
import { acceptOutcome, deleteCase, editCase, showCase } from './actions.tsx';
import './cases.css';

function Verdict({ result }: { result?: CaseResult }) {
  if (!result) return <span className="badge muted">not run</span>;
  if (result.failure)
    return (
      <span className="badge bad">
        <CircleX /> fails
      </span>
    );
  return (
    <span className="badge good">
      <Check /> passes
    </span>
  );
}

function CaseRow({ saved, result }: { saved: SavedCase; result?: CaseResult }) {
  const { name, start, expect } = saved;
  const moves = tidyMoves(saved.moves);
  const loaded = useSessionValue((run) => run.caseName === name && run.moves.startsWith(moves));
  const expected = Object.entries(expect).map((pair) => pair.join(' '));
  const { failure, outcome } = result ?? {};
  const run = `from ${start.x},${start.y}: ${summariseMoves(moves, 6) || 'no moves'}`;
  const detail = failure ?? `${run} → ${expected.join(', ')}`;
  return (
    <li className="row case" aria-current={loaded}>
      <button
        type="button"
        className="row spacer"
        title={`Step through it\n${detail}`}
        onClick={() => void showingErrors(() => showCase(saved))}
      >
        <Verdict result={result} />
        <b className="ellipsis">{name}</b>
        <span className={`ellipsis spacer ${failure ? 'bad' : 'muted'}`}>{detail}</span>
      </button>
      {failure && outcome && (
        <Button title="Expect what happens now" onClick={() => acceptOutcome(saved, outcome)}>
          Accept
        </Button>
      )}
      <IconButton label={`Edit ${name}`} icon={Pencil} onClick={() => void editCase(saved)} />
      <RemoveButton label={`Delete ${name}`} icon={Trash2} onRemove={() => deleteCase(saved)} />
    </li>
  );
}

export function CasesPanel() {
  const cases = useActive(({ level }) => level.cases) ?? [];
  const results = useCaseResults();
  const debugging = useWorkspace(({ mode }) => mode === 'debug');
  return (
    <>
      <ul aria-label="Saved cases">
        {cases.map((saved, index) => (
          <CaseRow key={index} saved={saved} result={results?.get(saved)} />
        ))}
      </ul>
      <div className="row cases-footer">
        {debugging ? (
          <CommandButton command="cases.record">Save as a case</CommandButton>
        ) : (
          <CommandButton command="mode.debug">Record one in Debug</CommandButton>
        )}
        <span className="hint">
          A case is a run and how it should end. It is kept in the level and run again after each
          edit.
        </span>
      </div>
    </>
  );
}

export function CasesBadge() {
  const cases = useActive(({ level }) => level.cases) ?? [];
  const results = useCaseResults();
  const failing = cases.filter((saved) => results?.get(saved)?.failure).length;
  if (failing > 0) return <span className="badge bad">{failing} failing</span>;
  return cases.length > 0 && <span className="badge">{cases.length}</span>;
}
