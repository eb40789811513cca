import { type Cell, sameCell } from '../level/geometry.ts';
import type { Simulation } from './engine.ts';
import type { Step } from './step.ts';

export type Breakpoint =
  | { on: 'event'; id: string }
  /** By its words, since a change of rules renumbers the listing. */
  | { on: 'line'; routine: string; text: string }
  | { on: 'read'; cell: Cell };

export function sameBreakpoint(a: Breakpoint, b: Breakpoint): boolean {
  if (a.on === 'event') return b.on === 'event' && a.id === b.id;
  if (a.on === 'line') return b.on === 'line' && a.routine === b.routine && a.text === b.text;
  return b.on === 'read' && sameCell(a.cell, b.cell);
}

export function toggled(breakpoints: Breakpoint[], breakpoint: Breakpoint): Breakpoint[] {
  const others = breakpoints.filter((other) => !sameBreakpoint(other, breakpoint));
  return others.length < breakpoints.length ? others : [...breakpoints, breakpoint];
}

export function lineBreakpoint({ listing }: Simulation, line: number): Breakpoint {
  return { on: 'line', routine: listing[line].routine, text: listing[line].text };
}

export function stopsAt(breakpoint: Breakpoint, step: Step, simulation: Simulation): boolean {
  if (breakpoint.on === 'event') return step.events?.includes(breakpoint.id) ?? false;
  if (breakpoint.on === 'read') return sameCell(breakpoint.cell, step.read?.cell);
  return sameBreakpoint(breakpoint, lineBreakpoint(simulation, step.line));
}

export function describeBreakpoint(breakpoint: Breakpoint, { breakEvents }: Simulation): string {
  if (breakpoint.on === 'line') return `${breakpoint.routine}: ${breakpoint.text.trim()}`;
  if (breakpoint.on === 'read') {
    return `A read of cell ${breakpoint.cell.column},${breakpoint.cell.row}`;
  }
  return breakEvents.find(({ id }) => id === breakpoint.id)?.label ?? breakpoint.id;
}
