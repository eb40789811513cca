import { CircleCheck, CircleX, Play, TriangleAlert } from 'lucide-react';
import { useEffect, useState } from 'react';
import type { Finding } from '../../../src/debug/finding.ts';
import type { Cell } from '../../../src/level/geometry.ts';
import { counted } from '../../../src/level/numbers.ts';
import { activeDoc } from '../../state/documents.ts';
import { usePointer } from '../../state/pointer.ts';
import { Button, CommandButton } from '../../ui/buttons.tsx';
import { attempt } from '../../ui/notices.ts';
import './check.css';
import { useCheck } from './live-check.ts';
import { showFinding } from './show-finding.ts';

const ROWS_AT_A_TIME = 25;

function light(lit: Cell[]): void {
  usePointer.setState({ lit });
}

function scrollIntoView(row: HTMLElement | null): void {
  row?.scrollIntoView({ block: 'nearest' });
}

function FindingRow({ finding, chosen }: { finding: Finding; chosen: boolean }) {
  const { severity, message, fix, kind, column, row, moves } = finding;
  const Icon = severity === 'error' ? CircleX : TriangleAlert;
  return (
    <li ref={chosen ? scrollIntoView : undefined}>
      <button
        type="button"
        className="finding"
        aria-current={chosen}
        onClick={() => void attempt(() => showFinding(activeDoc()!, finding))}
        onPointerEnter={() => light([{ column, row }])}
        onPointerLeave={() => light([])}
      >
        <Icon className={severity === 'error' ? 'bad' : 'warn'} role="img" aria-label={severity} />
        <span>
          {message} <span className="muted">{fix}</span>
        </span>
        <span className="finding-side">
          <code>{kind}</code>
          {moves === undefined ? (
            `Show ${column},${row}`
          ) : (
            <span className="row">
              <Play /> Replay
            </span>
          )}
        </span>
      </button>
    </li>
  );
}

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
  const tally = useCheck((check) => check.tally);
  const chosen = useCheck((check) => check.chosen);
  const [asked, setAsked] = useState(ROWS_AT_A_TIME);
  // A row that goes from under the pointer is never told that the pointer has left.
  useEffect(() => () => light([]), [report]);
  if (!report || !tally) return null;
  const { findings, reachable } = report;
  if (findings.length === 0) {
    return (
      <p className="empty check-clean">
        <CircleCheck className="good" />
        No faults in {counted(reachable, 'reachable position')}. It is checked again as you paint.
      </p>
    );
  }
  const shown = findings.slice(0, Math.max(asked, findings.indexOf(chosen!) + 1));
  const rest = counted(tally.errors + tally.warnings - shown.length, 'more', 'more');
  return (
    <ul aria-label="Findings">
      {shown.map((finding, index) => (
        <FindingRow key={index} finding={finding} chosen={finding === chosen} />
      ))}
      {shown.length < tally.errors + tally.warnings && (
        <li className="row check-more">
          {rest}.
          {shown.length < findings.length ? (
            <Button onClick={() => setAsked(shown.length * 2)}>Show more</Button>
          ) : (
            ' They appear as these are put right.'
          )}
        </li>
      )}
    </ul>
  );
}

export function FindingsPanel() {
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
