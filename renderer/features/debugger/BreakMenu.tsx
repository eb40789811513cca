import {
  type Breakpoint,
  describeBreakpoint,
  sameBreakpoint,
} from '../../../src/debug/breakpoints.ts';
import { clearBreakpoints, toggleBreakpoint } from './actions.ts';
import { Choice, Divider, DropDown } from '../../ui/menus.tsx';
import { setPicking } from './read-breakpoints.ts';
import { useSession, useSessionValue } from './session.ts';

function BreakChoices() {
  const session = useSession();
  if (!session) return null;
  const { simulation, breakpoints } = session;
  const choice = (breakpoint: Breakpoint) => (
    <Choice
      key={JSON.stringify(breakpoint)}
      text={describeBreakpoint(breakpoint, simulation)}
      checked={breakpoints.some((set) => sameBreakpoint(set, breakpoint))}
      onSelect={() => toggleBreakpoint(breakpoint)}
    />
  );
  return (
    <>
      {simulation.breakEvents.map(({ id }) => choice({ on: 'event', id }))}
      <Divider />
      {breakpoints.filter(({ on }) => on !== 'event').map(choice)}
      <Choice text="A read of a cell…" keys="Shift+F9" onSelect={() => setPicking(true)} />
      {breakpoints.length > 0 && <Choice text="Remove all" onSelect={clearBreakpoints} />}
    </>
  );
}

export function BreakMenu() {
  const count = useSessionValue(({ breakpoints }) => breakpoints.length);
  const face = <>Break on{count ? <span className="badge bad">{count}</span> : null}</>;
  return (
    <DropDown label="Breakpoints" face={face}>
      <BreakChoices />
    </DropDown>
  );
}
