import { type Cell, sameCell } from '../base/geometry.ts';
import { type Grid, hasCell } from '../level/grid.ts';
import type { Simulation } from './engine.ts';
import type { Step } from './step.ts';

export type Breakpoint =
  { on: 'event'; id: string } | { on: 'line'; name: string } | { on: 'read'; cell: Cell };

export function sameBreakpoint(a: Breakpoint, b: Breakpoint): boolean {
  if (a.on === 'event') return b.on === 'event' && a.id === b.id;
  if (a.on === 'line') return b.on === 'line' && a.name === b.name;
  return b.on === 'read' && sameCell(a.cell, b.cell);
}

export function toggled(breakpoints: Breakpoint[], breakpoint: Breakpoint): Breakpoint[] {
  const others = breakpoints.filter((other) => !sameBreakpoint(other, breakpoint));
  return others.length < breakpoints.length ? others : [...breakpoints, breakpoint];
}

export function lineBreakpoint({ listing }: Simulation, line: number): Breakpoint {
  return { on: 'line', name: listing[line].name };
}

/** Whether it can stop anything. A change of rules or of size may take away what it is set on. */
export function isLive(breakpoint: Breakpoint, simulation: Simulation, grid: Grid): boolean {
  if (breakpoint.on === 'read') return hasCell(grid, breakpoint.cell.column, breakpoint.cell.row);
  if (breakpoint.on === 'event')
    return simulation.breakEvents.some(({ id }) => id === breakpoint.id);
  return simulation.listing.some(({ name }) => name === breakpoint.name);
}

export function stopsAt(breakpoint: Breakpoint, step: Step, simulation: Simulation): boolean {
  if (breakpoint.on === 'event') return step.events?.includes(breakpoint.id) ?? false;
  if (breakpoint.on === 'read') return sameCell(breakpoint.cell, step.read?.cell);
  return sameBreakpoint(breakpoint, lineBreakpoint(simulation, step.line));
}

export function describeBreakpoint(
  breakpoint: Breakpoint,
  { breakEvents, listing }: Simulation,
): string {
  if (breakpoint.on === 'line') {
    const line = listing.find(({ name }) => name === breakpoint.name);
    return line ? `${line.routine}: ${line.text.trim()}` : 'A line that the rules no longer have';
  }
  if (breakpoint.on === 'read') {
    return `A read of cell ${breakpoint.cell.column},${breakpoint.cell.row}`;
  }
  return breakEvents.find(({ id }) => id === breakpoint.id)?.label ?? breakpoint.id;
}
