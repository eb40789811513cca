import { InputError } from '../base/errors.ts';
import type { Point, Rect } from '../base/geometry.ts';
import { counted } from '../base/words.ts';
import type { Direction, MazeRules, Probes } from '../level/maze-rules.ts';
import { sizeOf } from './routine.ts';

const LISTED = 10;
const MAX_CALLS = 2 ** 24;

/** The rules collide and the routine does not, or the reverse. They are bits in `Marks.kinds`. */
export const PASSES_THROUGH = 1;
const STOPS_EARLY = 2;

export interface Disagreement extends Point {
  expected: boolean;
  actual: boolean;
  direction?: Direction;
  piece?: string;
  rotation?: number;
  /** 0 is the level. Others are made up: see `trialFields`. */
  field?: number;
  expectedFieldMask?: number;
  actualFieldMask?: number;
}

/** The disagreements on the level itself, by position. */
export interface DisagreementMap {
  area: Rect;
  kinds: Uint8Array;
  /** What first disagreed there: a place in `DIRECTIONS`, or 4 * piece + rotation. */
  variants: Uint8Array;
}

/** The first call in which a line of C went past the end of an array. */
export interface OutsideRead extends Point {
  file: string;
  line?: number;
  /** As in "moving right on the level". */
  circumstances: string;
}

export interface RoutineSource {
  file: string;
  /** The number of the first of `lines`. */
  line: number;
  lines: string[];
}

export interface VerifyReport {
  tested: number;
  disagreements: number;
  passesThrough: number;
  stopsEarly: number;
  first: Disagreement[];
  /** Plain sentences on what the routine does. */
  explanation: string[];
  /** The disagreements that the explanation does not predict. */
  unexplained: number;
  /** Empty where they could not be worked out, and for a playfield. */
  observedProbes: Probes;
  observedWalls?: string[];
  /** The changes that make the level's rules the routine's, where there are any. */
  observedRules?: Partial<MazeRules>;
  /** The bits of fieldMask that ever differed, if the harness reports it. */
  differingMaskBits?: number;
  /** For a routine in C. */
  outsideReads?: OutsideRead[];
  source?: RoutineSource;
  marks: DisagreementMap;
}

/** Counts answers as they are compared with the rules. */
export class DisagreementCounter {
  private tested = 0;
  private passesThrough = 0;
  private stopsEarly = 0;
  private readonly first: Disagreement[] = [];
  private readonly marks: DisagreementMap;

  constructor(area: Rect) {
    const size = sizeOf(area);
    this.marks = { area, kinds: new Uint8Array(size), variants: new Uint8Array(size) };
  }

  /** Whether the two answers differ. */
  compare(expected: boolean, actual: boolean): boolean {
    this.tested++;
    if (expected === actual) return false;
    if (expected) this.passesThrough++;
    else this.stopsEarly++;
    return true;
  }

  list(disagreement: Disagreement): void {
    if (this.first.length < LISTED) this.first.push(disagreement);
  }

  mark(index: number, expected: boolean, variant: number): void {
    const { kinds, variants } = this.marks;
    if (kinds[index] === 0) variants[index] = variant;
    kinds[index] |= expected ? PASSES_THROUGH : STOPS_EARLY;
  }

  get counts() {
    const { tested, passesThrough, stopsEarly, first, marks } = this;
    const disagreements = passesThrough + stopsEarly;
    return { tested, disagreements, passesThrough, stopsEarly, first, marks };
  }
}

export function checkCallCount(calls: number): void {
  if (calls <= MAX_CALLS) return;
  throw new InputError(
    `this level needs ${counted(calls, 'call')}, and the limit is ${counted(MAX_CALLS, 'call')}: verify the routine on a smaller one`,
  );
}

export function summaryOf(report: VerifyReport): string {
  const tests = counted(report.tested, 'test');
  if (report.disagreements > 0)
    return `${counted(report.disagreements, 'disagreement')} in ${tests}`;
  return `No disagreement in ${tests}${hasFaults(report) ? ', but a read outside an array' : ''}`;
}

export function hasFaults({ disagreements, outsideReads = [] }: VerifyReport): boolean {
  return disagreements > 0 || outsideReads.length > 0;
}

export function nameOfDisagreement({ expected }: Pick<Disagreement, 'expected'>): string {
  return expected ? 'passes through' : 'stops early';
}

/** "moving right", "with T in rotation 0", or that "on an empty field". */
export function circumstancesOf({ direction, piece, rotation, field }: Disagreement): string {
  if (direction) return `moving ${direction}`;
  return `with ${piece} in rotation ${rotation}${field ? ` on ${fieldName(field)}` : ''}`;
}

export function fieldName(field: number): string {
  return ['the level', 'an empty field'][field] ?? `random field ${field - 1}`;
}
