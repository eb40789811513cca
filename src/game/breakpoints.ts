import type { Cell } from '../base/geometry.ts';
import type { SourcePlace } from '../machines/symbols.ts';
import { describePlace } from './names.ts';

export type GameBreakpoint =
  | ({ on: 'line' } & SourcePlace)
  | { on: 'read'; cell: Cell }
  | { on: 'outside' }
  /** `variable` is `NAME[:BYTES]`. */
  | { on: 'write'; variable: string };

/** Two breakpoints are the same if this is. */
export function keyOfBreakpoint(breakpoint: GameBreakpoint): string {
  return breakpoint.on === 'line'
    ? `${breakpoint.file}:${breakpoint.line}`
    : describeGameBreakpoint(breakpoint);
}

export function describeGameBreakpoint(breakpoint: GameBreakpoint): string {
  if (breakpoint.on === 'line') return describePlace(breakpoint);
  if (breakpoint.on === 'write') return `A write to ${breakpoint.variable.split(':')[0]}`;
  if (breakpoint.on === 'outside') return 'A read outside the table';
  return `A read of cell ${breakpoint.cell.column},${breakpoint.cell.row}`;
}
