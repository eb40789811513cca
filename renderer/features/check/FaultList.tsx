import { useEffect, useState } from 'react';
import { counted } from '../../../src/base/words.ts';
import type { Fault } from '../../../src/debug/finding.ts';
import { Button } from '../../ui/buttons.tsx';
import { FaultRow, light, ROWS_AT_A_TIME } from './FaultRow.tsx';
import { useCheck } from './live-check.ts';

interface FaultListProps {
  label: string;
  faults: Fault[];
  /** With those that are not in the list. */
  total?: number;
}

export function FaultList({ label, faults, total = faults.length }: FaultListProps) {
  const chosen = useCheck((check) => check.chosen);
  const [asked, setAsked] = useState(ROWS_AT_A_TIME);
  // A row that goes from under the pointer is never told that the pointer has left.
  useEffect(() => () => light([]), [faults]);
  const shown = faults.slice(
    0,
    Math.max(asked, faults.findIndex(({ cause }) => cause === chosen) + 1),
  );
  return (
    <ul aria-label={label}>
      {shown.map((fault, index) => (
        <FaultRow key={index} fault={fault} chosen={chosen} />
      ))}
      {shown.length < total && (
        <li className="row check-more">
          {counted(total - shown.length, 'more', 'more')}.
          {shown.length < faults.length ? (
            <Button onClick={() => setAsked(shown.length * 2)}>Show more</Button>
          ) : (
            ' They appear as these are put right.'
          )}
        </li>
      )}
    </ul>
  );
}
