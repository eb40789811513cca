import { useEffect, useState } from 'react';
import { summariseMoves } from '../../../src/debug/moves.ts';
import type { Timeline } from '../../../src/debug/timeline.ts';
import { CommandButton } from '../../ui/buttons.tsx';
import { seek } from './actions.ts';
import { Scrubber } from './Scrubber.tsx';
import { type Session, useSession } from './session.ts';

const FRAMES_IN_STRIP = 20;
/** Finding the events means tracing each frame, so it waits until scrubbing or play rests. */
const REST_MS = 80;

function useEvents(timeline: Timeline, first: number, moves: string): string[][] {
  const [found, setFound] = useState({ first, moves, events: [] as string[][] });
  useEffect(() => {
    const find = () =>
      setFound({ first, moves, events: timeline.eventsFrom(first, FRAMES_IN_STRIP) });
    const timer = setTimeout(find, REST_MS);
    return () => clearTimeout(timer);
  }, [timeline, first, moves]);
  return found.first === first && moves.startsWith(found.moves) ? found.events : [];
}

function Strip({ session }: { session: Session }) {
  const { timeline, simulation, moves, frame } = session;
  const first = frame - (frame % FRAMES_IN_STRIP);
  const events = useEvents(
    timeline,
    first,
    moves.slice(Math.max(first - 1, 0), first + FRAMES_IN_STRIP - 1),
  );
  return (
    <ol className="timeline-strip" aria-label="Frames">
      {Array.from({ length: FRAMES_IN_STRIP }, (_, place) => {
        const at = first + place;
        if (at > moves.length) return <li key={place} aria-hidden />;
        const happened = simulation.breakEvents.filter(({ id }) => events[place]?.includes(id));
        const what = at === 0 ? 'the start' : simulation.moves[moves[at - 1]];
        const title = [`Frame ${at}: ${what}`, ...happened.map(({ label }) => label)].join('. ');
        const collided = events[place]?.includes('collision');
        return (
          <li key={place}>
            <button
              type="button"
              title={title}
              aria-current={at === frame}
              tabIndex={at === frame ? 0 : -1}
              onClick={() => seek(at)}
            >
              <span className="visually-hidden">{title}</span>
              <small aria-hidden>{place % 5 === 0 && at}</small>
              <b aria-hidden>{at === 0 ? '○' : moves[at - 1]}</b>
              <small aria-hidden className={collided ? 'bad' : 'warn'}>
                {collided ? '×' : happened.length > 0 && '•'}
              </small>
            </button>
          </li>
        );
      })}
    </ol>
  );
}

export function TimelinePanel() {
  const session = useSession();
  if (!session) return null;
  const { start, moves, frame, index, steps } = session;
  return (
    <div className="timeline">
      <div className="row">
        <span className="ellipsis spacer">
          <span className="muted">
            From {start.x},{start.y}:{' '}
          </span>
          <code>{summariseMoves(moves) || 'no moves yet'}</code>
        </span>
        <CommandButton command="debug.reset">New run</CommandButton>
        <CommandButton command="cases.record">Save as a case</CommandButton>
      </div>
      <Strip session={session} />
      <div className="timeline-sliders">
        <Scrubber label="Frame of the run" value={frame} max={moves.length} onChange={seek} />
        <span>
          frame {frame} of {moves.length}
        </span>
        <Scrubber
          label="Statement of the frame"
          value={index}
          max={steps.length - 1}
          onChange={(to) => seek(frame, to)}
        />
        <span>
          statement {index + 1} of {steps.length}
        </span>
      </div>
    </div>
  );
}
