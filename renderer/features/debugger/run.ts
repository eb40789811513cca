import { InputError } from '../../../src/base/errors.ts';
import { engineFor } from '../../../src/check/check-level.ts';
import { Cursor, type StepSize, type TimeDirection } from '../../../src/debug/cursor.ts';
import { faultInMoves, tidyMoves } from '../../../src/debug/moves.ts';
import { Timeline } from '../../../src/debug/timeline.ts';
import { carriedStart } from '../../../src/level/carry/carry.ts';
import { shiftBetween } from '../../../src/level/carry/shift.ts';
import type { SavedCase, Start } from '../../../src/level/cases.ts';
import type { Level } from '../../../src/level/level.ts';
import type { Doc } from '../../state/documents.ts';
import { debugKinds } from './kinds.ts';

export interface Speed {
  stepSize: StepSize;
  perSecond: number;
}

function simulate(level: Level, start: Start | undefined) {
  const engine = engineFor(level);
  const from = start ?? engine.defaultStart(level);
  return { start: from, simulation: engine.simulate(level, from) };
}

/** One document's debugging. It is not part of the document, and is never saved. */
export class RulesRun {
  readonly cursor: Cursor;
  start: Start;
  /** Until the user chooses a start, it follows the level's rules. */
  private chosenStart?: Start;
  /** The saved case that is being replayed. */
  caseName?: string;
  /** True until the user has stepped or played, while a hint helps more than a note. */
  untouched = true;
  playing?: TimeDirection;
  speed: Speed;

  constructor(private doc: Doc) {
    const { level } = doc;
    const { start, simulation } = simulate(level, undefined);
    this.start = start;
    this.cursor = new Cursor(new Timeline(simulation));
    this.speed = { stepSize: 'frame', perSecond: debugKinds[level.kind].framesPerSecond };
    if (level.cases.length > 0) this.orElse(() => this.loadCase(level.cases[0]));
  }

  /** Throws, and changes nothing, if the run cannot be played under the level's rules. */
  load(chosenStart: Start | undefined, moves: string): void {
    const { start, simulation } = simulate(this.doc.level, chosenStart);
    const fault = faultInMoves(moves, simulation);
    if (fault) throw new InputError(fault);
    Object.assign(this, { start, chosenStart, caseName: undefined, playing: undefined });
    this.cursor.timeline = new Timeline(simulation, moves);
    this.cursor.seek(moves.length);
  }

  loadCase({ name, start, moves }: SavedCase): void {
    this.load(start, tidyMoves(moves));
    this.cursor.seek(1, 0);
    this.caseName = name;
    this.untouched = true;
  }

  /** Keeps the moves and the place in them when the level has changed. */
  follow(doc: Doc): void {
    const before = this.doc;
    this.doc = doc;
    if (doc.revision === before.revision && doc.level === before.level) return;
    const restart = () => this.load(undefined, '');
    if (doc.level.kind !== before.level.kind) restart();
    else if (doc.level !== before.level) this.carry(before.level, doc.level);
    this.orElse(() => {
      const { start, simulation } = simulate(doc.level, this.chosenStart);
      this.start = start;
      this.cursor.timeline = new Timeline(simulation, this.cursor.timeline.moves);
    }, restart);
  }

  /** Returns a way back to the run as it is now, at the statement in hand. */
  bookmark(): () => void {
    const { chosenStart, caseName, untouched, cursor } = this;
    const { frame, index } = cursor.moment();
    const { moves } = cursor.timeline;
    return () => {
      this.load(chosenStart, moves);
      cursor.seek(frame, index);
      Object.assign(this, { caseName, untouched });
    };
  }

  /** The start and the breakpoints stay on their cells, and with a mover that is renamed. */
  private carry(before: Level, after: Level): void {
    this.chosenStart &&= carriedStart(this.chosenStart, before, after);
    const by = shiftBetween(before.grid, after.grid);
    this.cursor.breakpoints = this.cursor.breakpoints.map((breakpoint) => {
      if (breakpoint.on !== 'read') return breakpoint;
      const { column, row } = breakpoint.cell;
      return { ...breakpoint, cell: { column: column + by.column, row: row + by.row } };
    });
  }

  /** Falls back where the rules refuse the run, as when its piece or actor is gone. */
  private orElse(work: () => void, fallBack?: () => void): void {
    try {
      work();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      fallBack?.();
    }
  }
}
