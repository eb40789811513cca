import { clsx } from 'clsx';
import { ChevronLeft, ChevronRight, Pause, Play } from 'lucide-react';
import { capitalised } from '../../../src/base/words.ts';
import type { StepSize } from '../../../src/debug/cursor.ts';
import { CommandButton } from '../../ui/buttons.tsx';
import { DropDown, MenuItem } from '../../ui/menus.tsx';
import { Scrubber } from './Scrubber.tsx';
import { debuggee, useStatus } from './debuggee.ts';
import { usePicking } from './read-breakpoints.ts';

/** In characters. A longer note is set smaller, on three lines. */
const TWO_LINES = 88;

function PlayButton() {
  const playing = useStatus((status) => status.playing);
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

function SpeedChoices() {
  return debuggee()
    .speeds()
    .map((choice) => <MenuItem key={choice.text} role="menuitemradio" {...choice} />);
}

function SpeedMenu() {
  const speed = useStatus((status) => status.speed);
  return (
    speed && (
      <DropDown label="Speed" face={speed}>
        <SpeedChoices />
      </DropDown>
    )
  );
}

function FrameScrubber() {
  const frame = useStatus((status) => status.frame) ?? 0;
  const last = useStatus((status) => status.frames) ?? 0;
  return (
    <>
      <Scrubber label="Frame" value={frame} max={last} onChange={(to) => debuggee().seek(to)} />
      <span className="debug-count" title="The frame in hand, and the last one">
        {last < 10_000 ? `${frame}/${last}` : frame}
      </span>
    </>
  );
}

function Stepper({ stepSize, name }: { stepSize: StepSize; name: string }) {
  return (
    <div className="debug-stepper">
      <CommandButton command={`debug.${stepSize}.back`} icon={ChevronLeft} />
      <CommandButton command={`debug.${stepSize}`} icon={undefined}>
        {name}
        <ChevronRight />
      </CommandButton>
    </div>
  );
}

function Note() {
  const picking = usePicking((state) => state.picking);
  const note = useStatus((status) => status.note) ?? 'Replaying the run…';
  const invites = useStatus((status) => status.invites);
  const hit = useStatus((status) => status.hit);
  const text = picking ? 'Click the cell to break on, or press Esc.' : note;
  const long = text.length > (hit ? TWO_LINES - 12 : TWO_LINES);
  return (
    <p
      className={clsx('debug-note', { invites: invites || picking, hit, long })}
      role="status"
      title={text}
    >
      {hit && !picking && <b title={hit}>Breakpoint. </b>}
      {text}
    </p>
  );
}

export function Controls() {
  const unit = useStatus(({ unitName }) => unitName) ?? 'corner';
  return (
    <>
      <div className="row debug-transport">
        <PlayButton />
        <CommandButton command="debug.first" />
        <FrameScrubber />
        <SpeedMenu />
      </div>
      <div className="row debug-steppers">
        <Stepper stepSize="into" name="Step" />
        <Stepper stepSize="unit" name={capitalised(unit)} />
        <Stepper stepSize="frame" name="Frame" />
        <CommandButton command="debug.over" />
      </div>
      <Note />
    </>
  );
}
