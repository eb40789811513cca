import type { ReactNode } from 'react';
import {
  type Breakpoint,
  describeBreakpoint,
  sameBreakpoint,
} from '../../../src/debug/breakpoints.ts';
import { Divider, DropDown, MenuItem } from '../../ui/menus.tsx';
import { toggleBreakpoint } from './actions.ts';
import { debuggee, useStatus } from './debuggee.ts';
import { setPicking } from './read-breakpoints.ts';
import { useSession } from './session.ts';

function BreakChoices() {
  const session = useSession();
  if (!session) return null;
  const { simulation, breakpoints } = session;
  const choice = (breakpoint: Breakpoint) => (
    <MenuItem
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
    </>
  );
}

/** `children` are the choices that belong to what is being debugged. */
export function BreakDropDown({ children }: { children: ReactNode }) {
  const count = useStatus(({ breakpoints }) => breakpoints);
  const face = <>Break on{count ? <span className="badge bad">{count}</span> : null}</>;
  return (
    <DropDown label="Breakpoints" face={face}>
      {children}
      <MenuItem text="A read of a cell…" keys="Shift+F9" onSelect={() => setPicking(true)} />
      {count ? <MenuItem text="Remove all" onSelect={() => debuggee().clearBreakpoints()} /> : null}
    </DropDown>
  );
}

export function BreakMenu() {
  return (
    <BreakDropDown>
      <BreakChoices />
    </BreakDropDown>
  );
}
