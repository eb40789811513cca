import { Info, TriangleAlert } from 'lucide-react';
import './remarks.css';

/** The core's messages also serve the command line, whose options mean nothing here. */
function forWindow(message: string): string {
  const text = message.replace(/; --\w[^;)]*/g, '').replace(/--(\w+)/g, '$1');
  return text[0].toUpperCase() + text.slice(1);
}

export function Remarks({ problem, notes = [] }: { problem?: string; notes?: string[] }) {
  return (
    <div className="remarks" role="status">
      {problem && (
        <p className="callout bad">
          <TriangleAlert aria-label="Problem" /> {forWindow(problem)}
        </p>
      )}
      {notes.map((note) => (
        <p key={note} className="callout">
          <Info aria-label="Note" /> {forWindow(note)}
        </p>
      ))}
    </div>
  );
}
