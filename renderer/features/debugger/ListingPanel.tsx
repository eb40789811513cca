import { type CSSProperties, memo, useEffect, useLayoutEffect, useMemo, useRef } from 'react';
import { lineBreakpoint, sameBreakpoint } from '../../../src/debug/breakpoints.ts';
import type { Simulation } from '../../../src/debug/engine.ts';
import { CodeLine, type LineMark, markOf } from './CodeLine.tsx';
import { Statement } from './Statement.tsx';
import { toggleBreakpoint } from './actions.ts';
import { getSession, type Session, useSessionValue } from './session.ts';

/** How much of the routine stays in view around the line in hand, in pixels. */
const SCROLL_MARGIN = 34;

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

function revealLineInHand(box: HTMLElement): void {
  const line = box.querySelector<HTMLElement>('.in-hand');
  if (!line) return;
  const above = line.offsetTop - box.scrollTop;
  const below = box.clientHeight - above - line.offsetHeight;
  if (above < SCROLL_MARGIN || below < SCROLL_MARGIN / 2) box.scrollTop += (above - below) / 2;
}

interface LineProps {
  line: number;
  text: string;
  mark: LineMark;
  breaks: boolean;
  variables: string[];
}

const Line = memo(function Line({ line, mark, breaks, ...statement }: LineProps) {
  return (
    <CodeLine
      {...{ mark, breaks }}
      // A line that wraps goes on further in than it began.
      style={{ '--hang': `${statement.text.search(/\S/) + 3}ch` } as CSSProperties}
      tabIndex={mark === 'in-hand' ? 0 : -1}
      onClick={() => toggleBreakpoint(lineBreakpoint(getSession()!.simulation, line))}
    >
      <Statement {...statement} />
    </CodeLine>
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
  const lines = stack.split(',').map(Number);

  useLayoutEffect(() => revealLineInHand(box.current!), [stack]);
  useEffect(() => {
    const observer = new ResizeObserver(([{ target }]) => revealLineInHand(target as HTMLElement));
    observer.observe(box.current!);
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
          mark={markOf(line, lines)}
          breaks={breakpoints.some((set) => sameBreakpoint(set, lineBreakpoint(simulation, line)))}
        />,
      ])}
    </div>
  );
}
