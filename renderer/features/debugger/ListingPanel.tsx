import { clsx } from 'clsx';
import {
  type CSSProperties,
  type KeyboardEvent,
  memo,
  useEffect,
  useLayoutEffect,
  useMemo,
  useRef,
} from 'react';
import { lineBreakpoint, sameBreakpoint } from '../../../src/debug/breakpoints.ts';
import type { Simulation } from '../../../src/debug/engine.ts';
import { toggleBreakpoint } from './actions.ts';
import { getSession, type Session, useSessionValue } from './session.ts';
import { Statement } from './Statement.tsx';

/** How much of the routine stays in view around the line in hand, in pixels. */
const SCROLL_MARGIN = 34;

type Place = 'in-hand' | 'calling' | undefined;

/** The line in hand, and then those of the calls that it is inside. */
function callStack({ steps, index }: Session): number[] {
  const lines = [];
  for (let at = index, depth = Infinity; at >= 0 && depth > 0; at--) {
    if (steps[at].depth >= depth) continue;
    depth = steps[at].depth;
    lines.push(steps[at].line);
  }
  return lines;
}

function revealLineInHand(view: HTMLElement): void {
  const line = view.querySelector<HTMLElement>('.in-hand');
  if (!line) return;
  const above = line.offsetTop - view.scrollTop;
  const below = view.clientHeight - above - line.offsetHeight;
  if (above < SCROLL_MARGIN || below < SCROLL_MARGIN / 2) view.scrollTop += (above - below) / 2;
}

function toggleLine(line: number): void {
  toggleBreakpoint(lineBreakpoint(getSession()!.simulation, line));
}

/** On a line that has the focus, F9 means that line, and the arrows go to the next. */
function onLineKey(event: KeyboardEvent<HTMLElement>, line: number): void {
  if (event.shiftKey) return;
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  const lines = event.currentTarget.parentElement!.querySelectorAll('button');
  if (step) lines[line + step]?.focus();
  else if (event.key === 'F9') toggleLine(line);
  else return;
  event.preventDefault();
}

interface LineProps {
  line: number;
  text: string;
  place: Place;
  breaks: boolean;
  variables: string[];
}

const Line = memo(function Line({ line, place, breaks, ...statement }: LineProps) {
  return (
    <button
      type="button"
      className={clsx('routine-line', place)}
      // A line that wraps goes on further in than it began.
      style={{ '--hang': `${statement.text.search(/\S/) + 3}ch` } as CSSProperties}
      aria-current={place === 'in-hand' ? 'step' : undefined}
      aria-pressed={breaks}
      tabIndex={place === 'in-hand' ? 0 : -1}
      onClick={() => toggleLine(line)}
      onKeyDown={(event) => onLineKey(event, line)}
    >
      <Statement {...statement} />
    </button>
  );
});

/** The same list for as long as the names are, though each edit makes a new simulation. */
function useVariableNames(simulation: Simulation | undefined): string[] {
  const joined = simulation?.variables.map(({ name }) => name).join() ?? '';
  return useMemo(() => joined.split(','), [joined]);
}

export function ListingPanel() {
  const simulation = useSessionValue((session) => session.simulation);
  const breakpoints = useSessionValue((session) => session.breakpoints) ?? [];
  const stack = useSessionValue((session) => callStack(session).join()) ?? '';
  const variables = useVariableNames(simulation);
  const box = useRef<HTMLDivElement>(null);
  const [inHand, ...calling] = stack.split(',').map(Number);

  useLayoutEffect(() => revealLineInHand(box.current!), [stack]);
  useEffect(() => {
    const view = box.current!;
    const observer = new ResizeObserver(() => revealLineInHand(view));
    observer.observe(view);
    return () => observer.disconnect();
  }, []);

  return (
    <div
      className="routine whole"
      ref={box}
      role="group"
      aria-label="Routine. Press a line to break on it."
    >
      {simulation?.listing.flatMap(({ routine, text }, line, listing) => [
        routine !== listing[line - 1]?.routine && <b key={routine}>{routine}:</b>,
        <Line
          key={line}
          {...{ line, text, variables }}
          place={line === inHand ? 'in-hand' : calling.includes(line) ? 'calling' : undefined}
          breaks={breakpoints.some((set) => sameBreakpoint(set, lineBreakpoint(simulation, line)))}
        />,
      ])}
    </div>
  );
}
