import type { Cell } from '../base/geometry.ts';

export interface CellRead {
  /** The index that the game computes. */
  offset: number;
  /** The cell that the index really lands on, if it lands on one. */
  cell?: Cell;
  /** Null outside the table. */
  byte: number | null;
}

/** One statement of the game's routine, after it has run. */
export interface Step<Detail = unknown> {
  routine: string;
  /** An index into the simulation's listing. */
  line: number;
  /** How many calls deep the statement is. */
  depth: number;
  writes?: Record<string, number>;
  read?: CellRead;
  /** The ids of the break events that happen here. */
  events?: string[];
  /** True on the last statement of one corner, or of one cell of a mask. */
  endsUnit?: boolean;
  /** What happened, in words, with the real numbers. */
  note?: string;
  /** What this kind of level's overlays and panels need in order to show the step. */
  detail: Detail;
}
