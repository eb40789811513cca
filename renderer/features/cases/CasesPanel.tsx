import { CircleX, Pencil } from 'lucide-react';
import { summariseMoves, tidyMoves } from '../../../src/debug/moves.ts';
import type { CaseResult } from '../../../src/debug/run-case.ts';
import type { SavedCase } from '../../../src/level/cases.ts';
import { useActive } from '../../state/documents.ts';
import { useWorkspace } from '../../state/workspace.ts';
import { Button, CommandButton, IconButton } from '../../ui/buttons.tsx';
import { useCaseResults } from '../check/api.ts';
import { useSessionValue } from '../debugger/api.ts';
import { CaseList, CaseRow, describeExpected } from './CaseList.tsx';
import { acceptOutcome, deleteCase, editCase, showCase } from './actions.tsx';

function RulesCase({ saved, result }: { saved: SavedCase; result?: CaseResult }) {
  const { name, start, expect } = saved;
  const moves = tidyMoves(saved.moves);
  const loaded = useSessionValue((run) => run.caseName === name && run.moves.startsWith(moves));
  const { failure, outcome } = result ?? {};
  const run = `from ${start.x},${start.y}: ${summariseMoves(moves, 6) || 'no moves'}`;
  return (
    <CaseRow
      name={name}
      summary={`${run} → ${describeExpected(expect)}`}
      verdict={result}
      loaded={loaded ?? false}
      onShow={() => showCase(saved)}
      onDelete={() => deleteCase(saved)}
    >
      {failure && outcome && (
        <Button title="Expect what happens now" onClick={() => acceptOutcome(saved, outcome)}>
          Accept
        </Button>
      )}
      <IconButton label={`Edit ${name}`} icon={Pencil} onClick={() => void editCase(saved)} />
    </CaseRow>
  );
}

export function CasesPanel() {
  const cases = useActive(({ level }) => level.cases) ?? [];
  const results = useCaseResults();
  const debugging = useWorkspace(({ mode }) => mode === 'debug');
  return (
    <CaseList
      label="Saved cases"
      action={
        debugging ? (
          <CommandButton command="cases.record">Save as a case</CommandButton>
        ) : (
          <CommandButton command="mode.debug">Record one in Debug</CommandButton>
        )
      }
      hint="A case is a run and how it should end. It is kept in the level and run again after each edit."
    >
      {cases.map((saved, index) => (
        <RulesCase key={index} saved={saved} result={results?.get(saved)} />
      ))}
    </CaseList>
  );
}

export function CasesBadge() {
  const cases = useActive(({ level }) => level.cases) ?? [];
  const results = useCaseResults();
  const failing = cases.filter((saved) => results?.get(saved)?.failure).length;
  if (failing > 0)
    return (
      <span className="badge bad" role="img" aria-label={`${failing} failing`}>
        <CircleX />
        {failing}
      </span>
    );
  return cases.length > 0 && <span className="badge">{cases.length}</span>;
}
