import { CircleCheck } from 'lucide-react';
import { counted } from '../../../src/base/words.ts';
import { CommandButton } from '../../ui/buttons.tsx';
import './check.css';
import { FaultList } from './FaultList.tsx';
import { GameFindings, OfferToExplore } from './GameFindings.tsx';
import { useCheck } from './live-check.ts';

function Progress() {
  const progress = useCheck((check) => check.progress);
  const first = useCheck(({ status, report }) => status === 'checking' && !report);
  if (progress === undefined && !first) return null;
  return (
    <div className="row check-progress">
      Trying every position…
      <progress aria-label="The check's progress" value={progress} />
      <CommandButton command="check.live">Cancel</CommandButton>
    </div>
  );
}

function Findings() {
  const report = useCheck((check) => check.report);
  const faults = useCheck((check) => check.faults);
  const tally = useCheck((check) => check.tally);
  if (!report || !faults || !tally) return null;
  const { reachable } = report;
  if (faults.length === 0) {
    return (
      <p className="empty check-clean">
        <CircleCheck className="good" />
        No faults in {counted(reachable, 'reachable position')}. It is checked again as you paint.
      </p>
    );
  }
  return <FaultList label="Findings" faults={faults} total={tally.errors + tally.warnings} />;
}

function RulesFindings() {
  const stopped = useCheck(({ status }) => status === 'stopped');
  const failure = useCheck((check) => check.failure);
  if (stopped) {
    return (
      <p className="empty">
        The check is off for this level.{' '}
        <CommandButton command="check.live">Check again</CommandButton>
      </p>
    );
  }
  return (
    <>
      <Progress />
      {failure && <p className="empty warn">This level was not checked: {failure}</p>}
      <Findings />
    </>
  );
}

export function FindingsPanel() {
  return (
    <div className="check-panel">
      <GameFindings />
      <RulesFindings />
      <OfferToExplore />
    </div>
  );
}
