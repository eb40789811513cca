import { Info, TriangleAlert } from 'lucide-react';
import { withoutFlags } from '../../src/base/errors.ts';

export function Remarks({ problem, notes = [] }: { problem?: string; notes?: string[] }) {
  return (
    <div className="remarks" role="status">
      {problem && (
        <p className="callout bad">
          <TriangleAlert aria-label="Problem" /> {withoutFlags(problem)}
        </p>
      )}
      {[...new Set(notes)].map((note) => (
        <p key={note} className="callout">
          <Info aria-label="Note" /> {withoutFlags(note)}
        </p>
      ))}
    </div>
  );
}
