import type { Cell } from '../base/geometry.ts';
import type { CellRead, Step } from '../debug/step.ts';
import { type Playfield, rowLength } from '../level/level.ts';
import type { Field } from './field.ts';
import { type LineName, playfieldListing } from './listing.ts';
import type { Pose } from './pieces.ts';

/** All that is needed to draw one step. */
export interface PlayfieldDetail {
  field: Field;
  pose: Pose;
  /** `move` lies between tests, and `result` is a finished test. */
  phase: 'move' | 'scan' | 'result' | 'lock' | 'clear';
  /** How many of the window's cells the scan or the lock has dealt with. */
  done: number;
  /** The cell in hand. */
  cursor?: Cell;
  /** The row that clearing has come to, and what it has done there. */
  row?: { index: number; state: 'scanned' | 'removed' | 'fallen' };
  /** Where the piece is back at, once the move to `pose` has been undone. */
  restored?: Pose;
  /** Which kick this test is, counted from 1. */
  kick?: { number: number; count: number; offset: number[] };
}

type PlayfieldStep = Step<PlayfieldDetail>;
type StepFacts = Omit<PlayfieldStep, 'routine' | 'line' | 'depth' | 'detail'>;

/** Collects the steps of one frame. Each step's detail is the last one's, with what changed. */
export class PlayfieldTracer {
  readonly steps: PlayfieldStep[] = [];
  private readonly lines = new Map<string, { routine: string; line: number; depth: number }>();
  private detail: PlayfieldDetail;

  constructor(
    private readonly level: Playfield,
    field: Field,
    pose: Pose,
  ) {
    playfieldListing(level).forEach(({ name, routine }, line) => {
      this.lines.set(name, { routine, line, depth: routine === 'movePiece' ? 0 : 1 });
    });
    this.detail = { field, pose, phase: 'move', done: 0 };
  }

  tell(name: LineName, facts: StepFacts, change?: Partial<PlayfieldDetail>): void {
    if (change) this.detail = { ...this.detail, ...change };
    const { routine, line, depth } = this.lines.get(name)!;
    this.steps.push({ routine, line, depth, detail: this.detail, ...facts });
  }

  readOf(cell: Cell): CellRead {
    const { column, row } = cell;
    const byte = this.detail.field.rows[row][column];
    return { offset: row * rowLength(this.level) + column, cell, byte };
  }
}
