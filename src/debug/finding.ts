import type { Place } from '../base/errors.ts';
import type { Cell } from '../base/geometry.ts';
import { counted } from '../base/words.ts';
import type { Start } from '../level/cases.ts';

/** One trouble at one place, however many positions show it. */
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
  /** The same in the real game, from its start, as `run --keys` takes them. */
  keys?: string;
  /** The line of the game's code that does it. */
  source?: { file: string; line: number };
  /** Which of the level's saved cases failed, from 0. */
  case?: number;
  /** Where an object is written. */
  place?: Place;
  /** The finding whose cure should cure this one too. It is itself the effect of none. */
  cause?: Finding;
  /** How many more like it there are than are listed. */
  unlisted?: number;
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

/** A cause with what follows from it. */
export interface Fault {
  cause: Finding;
  effects: Finding[];
  /** The worst of them all. */
  severity: Finding['severity'];
  /** How many effects there are of each kind, those that are not listed too. */
  counts: Record<string, number>;
}

/** The errors first, and otherwise in the order of their causes. */
export function foldFindings(findings: Finding[]): Fault[] {
  const faults = new Map<Finding, Fault>();
  for (const cause of findings) {
    if (!cause.cause)
      faults.set(cause, { cause, effects: [], severity: cause.severity, counts: {} });
  }
  for (const effect of findings) {
    const fault = effect.cause && faults.get(effect.cause);
    if (!fault) continue;
    fault.effects.push(effect);
    fault.counts[effect.kind] = (fault.counts[effect.kind] ?? 0) + 1 + (effect.unlisted ?? 0);
    if (effect.severity === 'error') fault.severity = 'error';
  }
  const rank = ({ severity }: Fault) => (severity === 'error' ? 0 : 1);
  return [...faults.values()].sort((a, b) => rank(a) - rank(b));
}

export function tallyOf(faults: Pick<Fault, 'severity'>[]): Tally {
  const errors = faults.filter(({ severity }) => severity === 'error').length;
  return { errors, warnings: faults.length - errors };
}

const EFFECTS: Record<string, [one: string, many: string]> = {
  'unreachable-pickup': ['pickup out of reach', 'pickups out of reach'],
  'unreachable-object': ['object out of reach', 'objects out of reach'],
  'object-off-maze': ['object off the maze', 'objects off the maze'],
  'missed-opening': ['missed opening', 'missed openings'],
  clip: ['wall entered', 'walls entered'],
  crash: ['crash', 'crashes'],
  'wall-jump': ['wall jumped', 'walls jumped'],
  'row-wrap': ['read of another row', 'reads of another row'],
  'outside-table': ['read outside the table', 'reads outside the table'],
};

/** "12 more missed openings, 227 pickups out of reach" */
export function describeEffects({ cause, counts }: Fault): string {
  const parts = Object.entries(counts).map(([kind, count]) => {
    const [one, many] = EFFECTS[kind] ?? [kind, `${kind}s`];
    const more = kind === cause.kind ? 'more ' : '';
    return counted(count, more + one, more + many);
  });
  return parts.join(', ');
}

/** "2 errors, 1 warning", or "no faults". */
export function describeTally({ errors, warnings }: Tally): string {
  const parts = [errors && counted(errors, 'error'), warnings && counted(warnings, 'warning')];
  return parts.filter(Boolean).join(', ') || 'no faults';
}
