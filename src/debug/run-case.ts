import { InputError } from '../base/errors.ts';
import type { Cell } from '../base/geometry.ts';
import type { Outcome, SavedCase } from '../level/cases.ts';
import type { Level } from '../level/level.ts';
import type { Engine } from './engine.ts';
import { faultInMoves, tidyMoves } from './moves.ts';
import { Timeline } from './timeline.ts';

export interface CaseResult {
  /** Why the case fails. Undefined if it passes. */
  failure?: string;
  /** What really happens, if the case can be played at all. */
  outcome?: Outcome;
  /** The last cell that the run read. */
  cell?: Cell;
}

function differences(expected: Outcome, actual: Outcome): string[] {
  return Object.entries(expected)
    .filter(([name, value]) => actual[name] !== value)
    .map(([name, value]) =>
      Object.hasOwn(actual, name)
        ? `${name} is ${JSON.stringify(actual[name])}, not ${JSON.stringify(value)}`
        : `"${name}" is not one of ${Object.keys(actual).join(', ')}`,
    );
}

export function runCase(engine: Engine, level: Level, saved: Omit<SavedCase, 'name'>): CaseResult {
  try {
    const simulation = engine.simulate(level, saved.start);
    const moves = tidyMoves(saved.moves);
    const fault = faultInMoves(moves, simulation);
    if (fault) return { failure: fault };
    const { steps, after } = new Timeline(simulation, moves).frameAt(moves.length);
    const outcome = simulation.outcome(after);
    return {
      failure: differences(saved.expect, outcome).join('; ') || undefined,
      outcome,
      cell: steps.findLast(({ read }) => read?.cell)?.read?.cell,
    };
  } catch (error) {
    // The start may name a piece or an actor that the rules no longer have.
    if (error instanceof InputError) return { failure: error.reason };
    throw error;
  }
}
