import type { Cell, Point } from '../base/geometry.ts';
import { hex } from '../base/numbers.ts';
import type { Step } from '../debug/step.ts';
import { tileSetOf } from '../level/tile-set.ts';
import type { CellSet } from './cell-set.ts';
import type { Way } from './directions.ts';
import type { MazeListing } from './listing.ts';
import type { Mover, ProbeList } from './mover.ts';
import { NONE, type ReadFault } from './surface.ts';
import { cellText, type CodeNames, pointText, sumText } from './wording.ts';

/** One probe as far as the routine has got with it. `x` and `y` are screen pixels. */
export interface ProbeReading extends Point {
  status: 'waiting' | 'open' | 'wall' | 'skipped';
  offset?: number;
  /** The offset's formula with the real numbers in it. */
  sum?: string;
  /** The byte or the colour that was read. Null outside the table. */
  value?: number | null;
  /** The cell that the offset lands on. */
  cell?: Cell;
  fault?: ReadFault;
  /** The bounds check has answered, and nothing was read. */
  offLimits?: boolean;
}

export interface MazeDetail {
  actor: string;
  position: Point;
  facing?: Way;
  /** The position under test. */
  next?: Point;
  /** Whether the probes are those of a turn. */
  turning?: boolean;
  probes: ProbeReading[];
  /** The probe in hand. */
  current?: number;
  eaten?: CellSet;
}

export type MazeStep = Step<MazeDetail>;

/** Collects the steps of one frame or one test. */
export class MazeTracer {
  readonly steps: MazeStep[] = [];

  constructor(
    readonly mover: Mover,
    private readonly routine: MazeListing,
    public detail: MazeDetail,
  ) {}

  get names(): CodeNames {
    return this.routine.names;
  }

  show(change: Partial<MazeDetail>): void {
    this.detail = { ...this.detail, ...change };
  }

  tell(statement: string, depth: number, more: Partial<MazeStep> = {}): void {
    const line = this.routine.lineOf.get(statement)!;
    const { routine } = this.routine.listing[line];
    this.steps.push({ routine, line, depth, ...more, detail: this.detail });
  }

  /** A point as the two words that the game keeps it in. */
  words(name: string, { x, y }: Point): Record<string, number> {
    const { surface } = this.mover;
    return { [`${name}X`]: surface.word(x), [`${name}Y`]: surface.word(y) };
  }

  /** Tells `isColliding` at a next position, and returns its answer. */
  testCollision(probes: ProbeList, next: Point, depth: number): boolean {
    const { unit } = this.routine.names;
    const points = this.mover.pointsOf(probes, next);
    this.show({ next, probes: [], current: undefined });
    this.tell('getProbes', depth, points.length > 0 ? {} : { note: 'There is nothing to probe.' });
    points.forEach((point, index) => {
      const offset = { x: probes[index * 2], y: probes[index * 2 + 1] };
      this.show({ probes: [...this.detail.probes, { ...point, status: 'waiting' }] });
      this.tell(`probe${index}`, depth + 1, {
        writes: this.words(`${unit}${index}`, point),
        note: `${unit}${index} = (${pointText(next)}) + (${pointText(offset)}) = ${pointText(point)}`,
      });
    });
    const collides = points.some((point, index) => this.testProbe(point, index, depth));
    this.show({ current: undefined });
    return collides;
  }

  private learn(index: number, facts: Partial<ProbeReading>): void {
    const { probes } = this.detail;
    this.show({ current: index, probes: probes.with(index, { ...probes[index], ...facts }) });
  }

  private testProbe(point: Point, index: number, depth: number): boolean {
    const { names } = this;
    const name = `${names.unit}${index}`;
    const writes = this.words(names.checkedX.slice(0, -1), point);
    this.show({ current: index });
    this.tell('copy', depth, { writes, note: `${name} is at ${pointText(point)}.` });
    this.tell('isWall', depth);
    const wall = this.checkBounds(point, index, depth + 1) ?? this.read(point, index, depth + 1);
    const left = this.detail.probes.length - index - 1;
    const skip = (probe: ProbeReading): ProbeReading =>
      probe.status === 'waiting' ? { ...probe, status: 'skipped' } : probe;
    if (wall) this.show({ probes: this.detail.probes.map(skip) });
    const verdict = wall ? `is in a wall${left > 0 ? ', so the rest are skipped' : ''}` : 'is free';
    this.tell('exit', depth, { endsUnit: true, note: `${name} ${verdict}.` });
    return wall;
  }

  /** Undefined where the probe goes on to read. */
  private checkBounds(point: Point, index: number, depth: number): boolean | undefined {
    const { surface } = this.mover;
    const wall = surface.wallOutside;
    if (wall === undefined) return undefined;
    if (!surface.isOffLimits(point.x, point.y)) return void this.tell('bounds', depth);
    this.learn(index, { offLimits: true, value: null, status: wall ? 'wall' : 'open' });
    this.tell('bounds', depth, {
      writes: wall ? { isCollid: 1 } : {},
      events: wall && !this.detail.turning ? ['bounds', 'collision'] : ['bounds'],
      note: `${pointText(point)} is off ${this.names.field}, which counts as ${wall ? 'a' : 'no'} wall.`,
    });
    return wall;
  }

  private read(point: Point, index: number, depth: number): boolean {
    const { surface } = this.mover;
    const { names } = this;
    this.tell('getOffset', depth);
    const offset = surface.offsetAt(point.x, point.y);
    const sum = sumText(surface, point);
    this.learn(index, { offset, sum, cell: surface.cellAt(offset) });
    const note = `${names.offset} = ${sum}`;
    this.tell('sum', depth + 1, { writes: { [names.offset]: offset }, note });
    return this.compare(point, index, offset, depth);
  }

  private compare({ x, y }: Point, index: number, offset: number, depth: number): boolean {
    const { surface } = this.mover;
    const found = surface.valueAt(offset);
    const value = found === NONE ? null : found;
    const wall = value !== null && surface.walls[value] === 1;
    const fault = surface.faultAt(x, y);
    this.learn(index, { value, fault, status: wall ? 'wall' : 'open' });
    const probe = this.detail.probes[index];
    const colour = surface.readsPixels && value !== null && { colour: value };
    this.tell('compare', depth, {
      writes: { ...colour, ...(wall && { isCollid: 1 }) },
      read: { offset, cell: probe.cell, byte: value },
      events: [...(fault ? [fault] : []), ...(wall && !this.detail.turning ? ['collision'] : [])],
      note: this.describeRead(probe),
    });
    return wall;
  }

  private describeRead({ offset, value, cell, status, fault }: ProbeReading): string {
    const { level, surface } = this.mover;
    const { memory, outside } = this.routine.names;
    const read = `${memory}[${offset}]`;
    if (typeof value !== 'number') return `${read} is ${outside}: unknown, and taken as no wall.`;
    const name = surface.readsPixels ? '' : tileSetOf(level).nameOf(value);
    const found = `${surface.readsPixels ? 'colour ' : ''}${hex(value)}${name && ` (${name})`}`;
    const verdict = status === 'wall' ? 'a wall' : 'no wall';
    const cause = fault === 'row-wrap' ? 'ran on into another row' : 'overflowed the word';
    const astray = fault ? ` The offset ${cause}${cell ? `, to ${cellText(cell)}` : ''}.` : '';
    return `${read} is ${found}: ${verdict}.${astray}`;
  }
}
