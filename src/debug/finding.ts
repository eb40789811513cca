import type { Start } from '../level/cases.ts';
import type { Cell } from '../level/geometry.ts';

/** One cause of trouble, however many positions show it. */
export interface Finding extends Cell {
  kind: string;
  severity: 'error' | 'warning';
  /** What happens, and where. */
  message: string;
  /** What would put it right. */
  fix: string;
  /** With `moves`, a replay whose last frame shows the fault. */
  start?: Start;
  moves?: string;
}

export interface CheckReport {
  /** Positions that the sprite or the pieces can reach. */
  reachable: number;
  findings: Finding[];
}

export interface CheckOptions {
  /** Called now and then in a long search, with a fraction from 0 to 1. */
  onProgress?(done: number): void;
}
