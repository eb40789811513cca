import { Info, TriangleAlert } from 'lucide-react';
import { withoutFlags } from '../../src/base/errors.ts';
import { capitalised } from '../../src/base/words.ts';

/** The core words its notes to follow a file's name. A label or a file name keeps its case. */
function asSentence(note: string): string {
  const plainWord = /^(an?|the|th[ei]se?|there|its?|no|only|each|every|some|all) /;
  return withoutFlags(note).replace(plainWord, capitalised);
}

export function Remarks({ problem, notes = [] }: { problem?: string; notes?: string[] }) {
  return (
    <div className="remarks" role="status">
      {problem && (
        <p className="callout bad">
          <TriangleAlert aria-label="Problem" /> {asSentence(problem)}
        </p>
      )}
      {[...new Set(notes)].map((note) => (
        <p key={note} className="callout">
          <Info aria-label="Note" /> {asSentence(note)}
        </p>
      ))}
    </div>
  );
}
