import type { Outcome, Start } from '../level/cases.ts';
import type { Level } from '../level/level.ts';
import type { CheckOptions, CheckReport } from './finding.ts';
import type { Step } from './step.ts';

export interface ListingLine {
  /** The same under any rules, though they change the line's number and its words. */
  name: string;
  routine: string;
  text: string;
}

export interface Variable {
  name: string;
  bits: number;
  /** Shown in decimal as -2, not 65534. */
  signed?: boolean;
}

/** A level under its rules. States are plain data and never change once made. */
export interface Simulation<State = unknown, Detail = unknown> {
  listing: ListingLine[];
  variables: Variable[];
  breakEvents: { id: string; label: string }[];
  /** What lies between a statement and a frame: "corner" or "cell". */
  unitName: string;
  /** The name of each move, by its letter. "." is a frame without input. */
  moves: Record<string, string>;
  initial: State;
  /** The variables' values before a frame's first statement. */
  valuesAt(state: State): Record<string, number>;
  /** One frame, quickly. */
  advance(state: State, move: string): State;
  /** The same frame, with its steps. There is always at least one step. */
  trace(state: State, move: string): { steps: Step<Detail>[]; next: State };
  /**
   * The move that is played when the recording has run out and no key is pressed: onward, or
   * gravity. Undefined when the game is over. Without this, the last move repeats.
   */
  coast?(state: State, lastMove: string): string | undefined;
  /** What a saved case expects of the state that its moves end in. */
  outcome(state: State): Outcome;
}

/** All that the debugger and the check need from one kind of level. */
export interface Engine<L extends Level = Level, State = unknown, Detail = unknown> {
  defaultStart(level: L): Start;
  /** Cheap enough to call after every edit. */
  simulate(level: L, start: Start): Simulation<State, Detail>;
  check(level: L, options?: CheckOptions): CheckReport;
}
