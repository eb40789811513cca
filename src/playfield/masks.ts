import type { Cell, Point } from '../base/geometry.ts';
import type { PlayfieldRules } from '../level/playfield-rules.ts';
import { type Field, obstacleAt } from './field.ts';

/** The 4x4 window's cells in scan order: left to right, then top to bottom. */
export const SLOTS = Array.from({ length: 16 }, (_, slot) => slot);

type BitOrder = Pick<PlayfieldRules, 'bitOrder'>;

export function bitOf({ bitOrder }: BitOrder, slot: number): number {
  return bitOrder === 'high-first' ? 0x8000 >> slot : 1 << slot;
}

export function slotsOf(rules: BitOrder, mask: number): number[] {
  return SLOTS.filter((slot) => mask & bitOf(rules, slot));
}

/** The mask with its rows and columns swapped. */
export function transposed(rules: BitOrder, mask: number): number {
  const slots = slotsOf(rules, mask).map((slot) => ((slot & 3) << 2) | (slot >> 2));
  return slots.reduce((bits, slot) => bits | bitOf(rules, slot), 0);
}

/** The cell of the field under one slot of the window of a piece at `at`. */
export function cellOf({ windowOrigin }: PlayfieldRules, at: Point, slot: number): Cell {
  return { column: at.x - windowOrigin[0] + (slot & 3), row: at.y - windowOrigin[1] + (slot >> 2) };
}

export function cellsOf(rules: PlayfieldRules, at: Point, mask: number): Cell[] {
  return slotsOf(rules, mask).map((slot) => cellOf(rules, at, slot));
}

export function slotOf(rules: PlayfieldRules, at: Point, cell: Cell): number | undefined {
  const corner = cellOf(rules, at, 0);
  const [across, down] = [cell.column - corner.column, cell.row - corner.row];
  return across >= 0 && across < 4 && down >= 0 && down < 4 ? down * 4 + across : undefined;
}

export function fieldMaskAt(field: Field, rules: PlayfieldRules, x: number, y: number): number {
  const left = x - rules.windowOrigin[0];
  const top = y - rules.windowOrigin[1];
  let fieldMask = 0;
  for (let slot = 0; slot < 16; slot++) {
    if (obstacleAt(field, left + (slot & 3), top + (slot >> 2))) fieldMask |= bitOf(rules, slot);
  }
  return fieldMask;
}
