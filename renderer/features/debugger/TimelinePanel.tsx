import { capitalised } from '../../../src/base/words.ts';
import { useWorkspace } from '../../state/workspace.ts';
import { CommandButton } from '../../ui/buttons.tsx';
import { Scrubber } from './Scrubber.tsx';
import { debuggee, useStatus } from './debuggee.ts';

function Summary() {
  const start = useStatus((status) => `${status.start}: `);
  const moves = useStatus((status) => status.moves);
  return (
    <span className="ellipsis spacer">
      <span className="muted">{start}</span>
      <code>{moves}</code>
    </span>
  );
}

function Sliders() {
  const status = useStatus((whole) => whole);
  if (!status) return null;
  const { frame, frames, within } = status;
  const { name, index, count } = within;
  const { seek } = debuggee();
  return (
    <div className="timeline-sliders">
      <Scrubber label="Frame of the run" value={frame} max={frames} onChange={seek} />
      <span>{`frame ${frame} of ${frames}`}</span>
      <Scrubber
        label={`${capitalised(name)} of the frame`}
        value={index}
        max={Math.max(count - 1, 0)}
        onChange={(to) => seek(frame, to)}
      />
      <span>{`${name} ${index + 1} of ${count}`}</span>
    </div>
  );
}

export function TimelinePanel() {
  useWorkspace(({ mode }) => mode);
  const { Strip, caseCommand } = debuggee();
  return (
    <div className="timeline">
      <div className="row">
        <Summary />
        <CommandButton command="debug.reset">New run</CommandButton>
        <CommandButton command={caseCommand}>Save as a case</CommandButton>
      </div>
      <Strip />
      <Sliders />
    </div>
  );
}
