import { ChevronDown, ChevronRight, CircleX, Play, TriangleAlert } from 'lucide-react';
import { useState } from 'react';
import type { Cell } from '../../../src/base/geometry.ts';
import { describeEffects, type Fault, type Finding } from '../../../src/debug/finding.ts';
import { activeDoc } from '../../state/documents.ts';
import { usePointer } from '../../state/pointer.ts';
import { Button } from '../../ui/buttons.tsx';
import { showingErrors } from '../../ui/notices.ts';
import { showFinding } from './show-finding.ts';

export const ROWS_AT_A_TIME = 25;

export function light(lit: Cell[]): void {
  usePointer.setState({ lit });
}

function scrollIntoView(row: HTMLElement | null): void {
  row?.scrollIntoView({ block: 'nearest' });
}

interface FindingProps {
  finding: Finding;
  severity?: Finding['severity'];
  chosen: boolean;
}

function FindingButton({ finding, severity = finding.severity, chosen }: FindingProps) {
  const { message, fix, kind, column, row, moves, keys } = finding;
  const Icon = severity === 'error' ? CircleX : TriangleAlert;
  return (
    <button
      ref={chosen ? scrollIntoView : undefined}
      type="button"
      className="finding"
      aria-current={chosen}
      onClick={() => void showingErrors(() => showFinding(activeDoc()!, finding))}
      onPointerEnter={() => light([{ column, row }])}
      onPointerLeave={() => light([])}
    >
      <Icon className={severity === 'error' ? 'bad' : 'warn'} role="img" aria-label={severity} />
      <span>
        {message} {!finding.cause && <span className="muted">{fix}</span>}
      </span>
      <span className="finding-side">
        <code>{kind}</code>
        {(moves ?? keys) === undefined ? (
          `Show ${column},${row}`
        ) : (
          <span className="row">
            <Play /> Replay
          </span>
        )}
      </span>
    </button>
  );
}

/** A cause, with its effects folded under it. */
export function FaultRow({ fault, chosen }: { fault: Fault; chosen?: Finding }) {
  const { cause, effects, severity } = fault;
  const [shown, setShown] = useState(0);
  return (
    <li>
      <FindingButton finding={cause} severity={severity} chosen={cause === chosen} />
      {effects.length > 0 && (
        <Button
          className="flat check-fold"
          icon={shown > 0 ? ChevronDown : ChevronRight}
          aria-expanded={shown > 0}
          onClick={() => setShown(shown > 0 ? 0 : ROWS_AT_A_TIME)}
          onPointerEnter={() => light(effects)}
          onPointerLeave={() => light([])}
        >
          With it: {describeEffects(fault)}
        </Button>
      )}
      {shown > 0 && effects.length > 0 && (
        <ul className="check-effects" aria-label="Its effects">
          {effects.slice(0, shown).map((effect, index) => (
            <li key={index}>
              <FindingButton finding={effect} chosen={effect === chosen} />
            </li>
          ))}
          {shown < effects.length && (
            <li className="row check-more">
              <Button onClick={() => setShown(shown * 2)}>Show more of them</Button>
            </li>
          )}
        </ul>
      )}
    </li>
  );
}
