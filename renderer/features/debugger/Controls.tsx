import { clsx } from 'clsx';
import { ChevronLeft, ChevronRight, Pause, Play } from 'lucide-react';
import { describeBreakpoint } from '../../../src/debug/breakpoints.ts';
import type { Stride } from '../../../src/debug/cursor.ts';
import { counted } from '../../../src/level/numbers.ts';
import { CommandButton } from '../../ui/buttons.tsx';
import { seek } from './actions.ts';
import { Choice, DropDown } from '../../ui/menus.tsx';
import { debugKinds } from './kinds.ts';
import { setSpeed } from './player.ts';
import { usePicking } from './read-breakpoints.ts';
import type { Speed } from './run.ts';
import { Scrubber } from './Scrubber.tsx';
import { type Session, useSessionValue } from './session.ts';

const SPEEDS: Speed[] = [
  { stride: 'into', perSecond: 3 },
  { stride: 'unit', perSecond: 3 },
  ...[1, 2, 5, 15, 30, 60, 600].map((perSecond): Speed => ({ stride: 'frame', perSecond })),
];

/** In characters. A longer note is set smaller, on three lines. */
const TWO_LINES = 88;

function useUnitName(): string {
  return useSessionValue(({ simulation }) => simulation.unitName) ?? 'corner';
}

function PlayButton() {
  const playing = useSessionValue((session) => session.playing);
  return (
    <CommandButton
      command="debug.play"
      tone="primary"
      className="debug-play"
      icon={playing ? Pause : Play}
    >
      {playing ? 'Pause' : 'Play'}
    </CommandButton>
  );
}

function SpeedMenu() {
  const speed = useSessionValue((session) => session.speed);
  const unit = useUnitName();
  const nameOf = ({ stride }: Speed) =>
    stride === 'unit' ? unit : stride === 'into' ? 'step' : stride;
  if (!speed) return null;
  return (
    <DropDown
      label="Speed"
      face={speed.stride === 'frame' ? `${speed.perSecond} fps` : `${nameOf(speed)}s`}
    >
      {SPEEDS.map((each) => {
        const text = `${counted(each.perSecond, nameOf(each))} a second`;
        const checked = each.stride === speed.stride && each.perSecond === speed.perSecond;
        return (
          <Choice
            key={text}
            role="menuitemradio"
            {...{ text, checked }}
            onSelect={() => setSpeed(each)}
          />
        );
      })}
    </DropDown>
  );
}

function FrameScrubber() {
  const frame = useSessionValue((session) => session.frame) ?? 0;
  const last = useSessionValue(({ moves }) => moves.length) ?? 0;
  return (
    <>
      <Scrubber label="Frame" value={frame} max={last} onChange={seek} />
      <span className="debug-count" title="The frame in hand, and the last one">
        {last < 10_000 ? `${frame}/${last}` : frame}
      </span>
    </>
  );
}

function Stepper({ stride, name }: { stride: Stride; name: string }) {
  return (
    <div className="debug-stepper">
      <CommandButton command={`debug.${stride}.back`} icon={ChevronLeft} />
      <CommandButton command={`debug.${stride}`} icon={undefined}>
        {name}
        <ChevronRight />
      </CommandButton>
    </div>
  );
}

function noteOf(session: Session): string {
  const { untouched, caseName, level, steps, index, playing, speed, replaying } = session;
  if (replaying) return 'Replaying the run…';
  if (untouched && caseName !== undefined) return `Case “${caseName}”. Press Step or Play.`;
  if (untouched) return debugKinds[level.kind]?.hint ?? '';
  // Nobody can read notes that change this fast.
  if (playing && speed.perSecond > 5)
    return playing > 0 ? 'Playing. The keys steer.' : 'Playing backwards.';
  const note = steps.findLast((step, at) => at <= index && step.note)?.note;
  return note ?? `Frame ${session.frame} begins.`;
}

function Note() {
  const picking = usePicking((state) => state.picking);
  const note = useSessionValue(noteOf) ?? 'Replaying the run…';
  const untouched = useSessionValue((session) => session.untouched);
  const hit = useSessionValue(({ hit, simulation }) => hit && describeBreakpoint(hit, simulation));
  const text = picking ? 'Click the cell to break on, or press Esc.' : note;
  const long = text.length > (hit ? TWO_LINES - 12 : TWO_LINES);
  return (
    <p
      className={clsx('debug-note', { invites: untouched || picking, hit, long })}
      role="status"
      title={text}
    >
      {hit && !picking && <b title={hit}>Breakpoint. </b>}
      {text}
    </p>
  );
}

export function Controls() {
  const unit = useUnitName();
  return (
    <>
      <div className="row debug-transport">
        <PlayButton />
        <CommandButton command="debug.first" />
        <FrameScrubber />
        <SpeedMenu />
      </div>
      <div className="row debug-steppers">
        <Stepper stride="into" name="Step" />
        <Stepper stride="unit" name={unit[0].toUpperCase() + unit.slice(1)} />
        <Stepper stride="frame" name="Frame" />
        <CommandButton command="debug.over" />
      </div>
      <Note />
    </>
  );
}
