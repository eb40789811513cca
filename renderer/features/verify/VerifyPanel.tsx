import { RotateCw, Settings2, X } from 'lucide-react';
import { basename } from 'pathe';
import { useMemo } from 'react';
import { counted } from '../../../src/base/words.ts';
import {
  circumstancesOf,
  type Disagreement,
  hasFaults,
  nameOfDisagreement,
  summaryOf,
} from '../../../src/verify/report.ts';
import { activeDoc, useActive } from '../../state/documents.ts';
import { Button, CommandButton } from '../../ui/buttons.tsx';
import { showingErrors } from '../../ui/notices.ts';
import { debugAt } from './actions.tsx';
import { VERIFY_KINDS } from './kinds.ts';
import { cancel } from './runner.ts';
import { updateVerification, useVerification, type VerifyResult } from './state.ts';
import './verify.css';

function Swatch({ expected }: { expected: boolean }) {
  return <span className={`verify-swatch ${expected ? 'solid' : 'striped'}`} />;
}

function Place({ example, size }: { example: Disagreement; size?: number }) {
  const pointAt = (pointedAt?: Disagreement) => updateVerification(activeDoc()!.id, { pointedAt });
  const detail = size ? `at ${counted(size, 'position')}` : circumstancesOf(example);
  return (
    <li>
      <button
        type="button"
        className="row verify-place"
        onClick={() => void showingErrors(() => debugAt(activeDoc()!, example))}
        onPointerEnter={() => pointAt(example)}
        onPointerLeave={() => pointAt()}
        onFocus={() => pointAt(example)}
        onBlur={() => pointAt()}
      >
        <Swatch expected={example.expected} />
        <code>
          {example.x},{example.y}
        </code>
        <span>
          {nameOfDisagreement(example)} <span className="muted">{detail}</span>
        </span>
      </button>
    </li>
  );
}

function Outcome({ result: { report, level } }: { result: VerifyResult }) {
  const { explanation, observedRules } = report;
  const places = useMemo(() => VERIFY_KINDS[level.kind].places(level, report), [level, report]);
  return (
    <div className="verify-outcome">
      <div className="verify-summary" tabIndex={0} role="group" aria-label="What the routine does">
        {explanation.map((sentence) => (
          <p key={sentence}>{sentence}</p>
        ))}
        {observedRules && (
          <CommandButton command="verify.takeRules">Take the observed rules</CommandButton>
        )}
      </div>
      {places.length > 0 && (
        <ul aria-label="Disagreements">
          {places.map((place, index) => (
            <Place key={index} {...place} />
          ))}
        </ul>
      )}
    </div>
  );
}

function Summary({ result: { report, revision } }: { result: VerifyResult }) {
  const isStale = useActive((doc) => doc.revision !== revision);
  const kinds = [
    { expected: true, count: report.passesThrough },
    { expected: false, count: report.stopsEarly },
  ];
  return (
    <>
      <strong role="status" className={hasFaults(report) ? 'bad' : 'good'}>
        {summaryOf(report)}
      </strong>
      {isStale && <span className="badge warn">the level has changed</span>}
      {kinds.map(
        (kind) =>
          kind.count > 0 &&
          !isStale && (
            <span
              key={nameOfDisagreement(kind)}
              className="row muted"
              title={counted(kind.count, 'test')}
            >
              <Swatch expected={kind.expected} /> {nameOfDisagreement(kind)}
            </span>
          ),
      )}
    </>
  );
}

function Status() {
  const progress = useVerification((each) => each.progress);
  const result = useVerification((each) => each.result);
  const failure = useVerification((each) => each.failure);
  if (progress === undefined) {
    if (result) return <Summary result={result} />;
    return !failure && <span role="status">Cancelled, so nothing is verified.</span>;
  }
  return (
    <>
      <span className="muted">Trying every position…</span>
      <progress aria-label="The run's progress" value={progress || undefined} />
      <Button onClick={() => cancel(activeDoc()!.id)}>Cancel</Button>
    </>
  );
}

export default function VerifyPanel() {
  const target = useVerification((each) => each.target);
  const result = useVerification((each) => each.result);
  const failure = useVerification((each) => each.failure);
  if (!target) {
    return (
      <div className="empty stack verify-empty">
        <p>Run your own collision routine at every position, and see where it breaks the rules.</p>
        <CommandButton command="verify.setUp">Verify your routine…</CommandButton>
      </div>
    );
  }
  const name =
    'command' in target ? target.command : 'program' in target ? target.program : 'The game itself';
  return (
    <div className="verify">
      <div className="row verify-bar">
        <div className="row verify-status">
          <Status />
        </div>
        <code className="ellipsis muted" title={name}>
          {'command' in target ? name : basename(name)}
        </code>
        <CommandButton command="verify.run" icon={RotateCw} />
        <CommandButton command="verify.setUp" icon={Settings2} />
        <CommandButton command="verify.stop" icon={X} />
      </div>
      {failure && (
        <p className="verify-summary prose bad" role="alert" tabIndex={0}>
          {failure}
        </p>
      )}
      {result && <Outcome result={result} />}
    </div>
  );
}
