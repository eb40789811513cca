import type { Cell, Point, Rect } from '../base/geometry.ts';
import { hex } from '../base/numbers.ts';
import type { SourcePlace } from '../machines/symbols.ts';

/** A look at the level. Tests of one byte, one after another, are one read. */
export interface Read {
  cycle: number;
  /** The instruction. */
  at: number;
  place?: SourcePlace;
  of: 'table' | 'copy' | 'outside' | 'screen';
  /** The name of the table or the copy. */
  name: string;
  /** From its start, or from the screen's. */
  offset: number;
  value: number;
  size: number;
  /** More than one where a byte holds several. None off the level. */
  cells: Cell[];
  /** For the screen: what was read, and where that is in the level's pixels. */
  screen?: { area: Rect; pixel: Point };
  routine: string;
  caller?: string;
  /** It serves to draw, copy or count, and not to decide a move. */
  drawing: boolean;
}

/** The reads that one routine makes for one caller. */
export const groupOf = ({ routine, caller }: Pick<Read, 'routine' | 'caller'>) =>
  caller ? `${routine}, from ${caller}` : routine;

/** "maze+660 = 0x09", or "pixel 12,40 = 0x01". */
export function describeValue({ name, offset, value, size, screen }: Read): string {
  const where = screen
    ? `pixel ${screen.area.x},${screen.area.y}`
    : `${name}${offset < 0 ? '' : '+'}${offset}`;
  return `${where} = ${hex(value, 2 * size)}`;
}

export function describeCell({ of, cells: [cell] }: Read): string {
  if (cell) return `column ${cell.column}, row ${cell.row}`;
  return of === 'outside' ? 'outside the table' : of === 'screen' ? 'off the level' : 'no cell';
}
