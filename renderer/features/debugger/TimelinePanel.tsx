import { summariseMoves } from '../../../src/debug/moves.ts';
import { CommandButton } from '../../ui/buttons.tsx';
import { seek } from './actions.ts';
import { FrameStrip } from './FrameStrip.tsx';
import { Scrubber } from './Scrubber.tsx';
import { useSession, useSessionValue } from './session.ts';

function Summary() {
  const from = useSessionValue(({ start }) => `From ${start.x},${start.y}: `);
  const moves = useSessionValue((session) => session.moves);
  return (
    <span className="ellipsis spacer">
      <span className="muted">{from}</span>
      <code>{moves ? summariseMoves(moves) : 'no moves yet'}</code>
    </span>
  );
}

function Sliders() {
  const session = useSession();
  if (!session) return null;
  const { moves, frame, index, steps } = session;
  return (
    <div className="timeline-sliders">
      <Scrubber label="Frame of the run" value={frame} max={moves.length} onChange={seek} />
      <span>{`frame ${frame} of ${moves.length}`}</span>
      <Scrubber
        label="Statement of the frame"
        value={index}
        max={steps.length - 1}
        onChange={(to) => seek(frame, to)}
      />
      <span>{`statement ${index + 1} of ${steps.length}`}</span>
    </div>
  );
}

export function TimelinePanel() {
  return (
    <div className="timeline">
      <div className="row">
        <Summary />
        <CommandButton command="debug.reset">New run</CommandButton>
        <CommandButton command="cases.record">Save as a case</CommandButton>
      </div>
      <FrameStrip />
      <Sliders />
    </div>
  );
}
