import { memo, useEffect, useState } from 'react';
import type { Timeline } from '../../../src/debug/timeline.ts';
import { seek } from './actions.ts';
import { useSession } from './session.ts';

const FRAMES_IN_STRIP = 20;
const PLACES = Array.from({ length: FRAMES_IN_STRIP }, (_, place) => place);
/** Finding the events means tracing each frame, so it waits until scrubbing or play rests. */
const REST_MS = 120;

/** `moves` are those of the frames in the strip. */
function useEvents(timeline: Timeline | undefined, first: number, moves: string): string[][] {
  const [found, setFound] = useState({ first, moves, events: [] as string[][] });
  useEffect(() => {
    if (!timeline) return;
    const find = () =>
      setFound({ first, moves, events: timeline.eventsFrom(first, FRAMES_IN_STRIP) });
    const timer = setTimeout(find, REST_MS);
    return () => clearTimeout(timer);
  }, [timeline, first, moves]);
  return found.first === first && moves.startsWith(found.moves) ? found.events : [];
}

interface FrameProps {
  frame: number;
  title: string;
  letter: string;
  mark?: '×' | '•';
  inHand: boolean;
}

const FrameButton = memo(function FrameButton({ frame, title, letter, mark, inHand }: FrameProps) {
  return (
    <button
      type="button"
      title={title}
      aria-current={inHand}
      tabIndex={inHand ? 0 : -1}
      onClick={() => seek(frame)}
    >
      <small aria-hidden>{frame % 5 === 0 && frame}</small>
      <b aria-hidden>{letter}</b>
      <small aria-hidden className={mark === '×' ? 'bad' : 'warn'}>
        {mark}
      </small>
    </button>
  );
});

/** The frames around the one in hand, each with its move and a mark for what happens in it. */
export function FrameStrip() {
  const { timeline, moves = '', frame: inHand = 0 } = useSession() ?? {};
  // It moves ten frames at a time, and keeps at least five in view on either side.
  const first = Math.max(0, Math.floor((inHand - 5) / 10) * 10);
  const events = useEvents(
    timeline,
    first,
    moves.slice(Math.max(first - 1, 0), first + FRAMES_IN_STRIP - 1),
  );
  if (!timeline) return null;
  const { breakEvents, moves: moveNames } = timeline.simulation;
  return (
    <div className="timeline-strip" role="group" aria-label="Frames">
      {PLACES.map((place) => {
        const frame = first + place;
        if (frame > moves.length) return <i key={place} />;
        const [letter, what] =
          frame === 0 ? ['○', 'the start'] : [moves[frame - 1], moveNames[moves[frame - 1]]];
        const happened = breakEvents.filter(({ id }) => events[place]?.includes(id));
        const title = [`Frame ${frame}: ${what}`, ...happened.map(({ label }) => label)].join('. ');
        const mark = events[place]?.includes('collision') ? '×' : happened[0] && '•';
        return (
          <FrameButton key={place} {...{ frame, title, letter, mark }} inHand={frame === inHand} />
        );
      })}
    </div>
  );
}
