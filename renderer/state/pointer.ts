import { create } from 'zustand';
import type { Cell, Point } from '../../src/base/geometry.ts';

/** A cell, which may be off the grid, and the level pixel within it. */
export interface LevelPoint extends Cell, Point {}

interface PointerState {
  /** What is being pointed at, on the canvas or through a byte, a bit or a variable. */
  hover?: Cell & Partial<Point>;
  /** Where the keyboard paints and the byte table edits. */
  cursor: Cell;
  /** Further cells that a panel wants lit. */
  lit: Cell[];
  /** The game variable being pointed at. */
  variable?: string;
}

export const usePointer = create<PointerState>(() => ({ cursor: { column: 0, row: 0 }, lit: [] }));

export function pointAt(hover: PointerState['hover']): void {
  usePointer.setState({ hover });
}
