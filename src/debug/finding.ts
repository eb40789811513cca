import type { Start } from '../level/cases.ts';
import type { Cell } from '../level/geometry.ts';
import { counted } from '../level/numbers.ts';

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
  /** Which of the level's saved cases failed, from 0. */
  case?: number;
}

export interface CheckReport {
  /** Positions that the sprite or the pieces can reach. */
  reachable: number;
  findings: Finding[];
}

export interface CheckOptions {
  /** The most unreachable pickups to list. The last one listed counts the rest. */
  listedPickups?: number;
  /** Called now and then in a long search, with a fraction from 0 to 1. */
  onProgress?(done: number): void;
}

export interface Tally {
  errors: number;
  warnings: number;
}

export function tallyOf(findings: Finding[]): Tally {
  const errors = findings.filter(({ severity }) => severity === 'error').length;
  return { errors, warnings: findings.length - errors };
}

/** "2 errors, 1 warning", or "no faults". */
export function describeTally({ errors, warnings }: Tally): string {
  const parts = [errors && counted(errors, 'error'), warnings && counted(warnings, 'warning')];
  return parts.filter(Boolean).join(', ') || 'no faults';
}
