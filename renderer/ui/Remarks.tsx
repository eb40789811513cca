import { Info, TriangleAlert } from 'lucide-react';

/** The core's messages also serve the command line, whose options mean nothing here. */
function forWindow(message: string): string {
  return message.replace(/; --\w[^;)]*/g, '').replace(/--(\w+)/g, '$1');
}

export function Remarks({ problem, notes = [] }: { problem?: string; notes?: string[] }) {
  return (
    <div className="remarks" role="status">
      {problem && (
        <p className="callout bad">
          <TriangleAlert aria-label="Problem" /> {forWindow(problem)}
        </p>
      )}
      {[...new Set(notes)].map((note) => (
        <p key={note} className="callout">
          <Info aria-label="Note" /> {forWindow(note)}
        </p>
      ))}
    </div>
  );
}
