import type { CheckOptions } from '../../debug/finding.ts';
import { counted } from '../../level/numbers.ts';
import { addToArea, type Area, createArea } from '../area.ts';
import { STEP_X, STEP_Y, type Way } from '../directions.ts';
import type { Mover } from '../mover.ts';
import { NONE } from '../surface.ts';
import { Clips } from './clips.ts';
import { Frontier } from './frontier.ts';
import { Graph, Mark, markOf, type Node } from './graph.ts';
import type { Lattice } from './lattice.ts';
import { tooLarge } from './marks.ts';
import { Openings } from './openings.ts';
import { StrayReads } from './stray-reads.ts';

const MAX_POSITIONS = 100_000_000;
const POSITIONS_PER_REPORT = 1 << 16;

/** 1 for each position of the lattice that a move lands on as it is, with all probes in bounds. */
function plainPositions(lattice: Lattice, from: number, end: number): Uint8Array {
  const { axis, nearest, farthest } = lattice;
  const holds = (pixel: number) => pixel >= from && pixel < end && axis.wrap(pixel) === pixel;
  return new Uint8Array(lattice.count).map((_, index) => {
    const at = lattice.positionOf(index);
    return Number(holds(at + nearest) && holds(at + farthest) && axis.land(axis.settle(at)) === at);
  });
}

/** A breadth-first search of every position that one actor can reach. */
export class Search {
  readonly graph: Graph;
  readonly start: Node;
  readonly strays: StrayReads;
  readonly clips: Clips;
  readonly openings: Openings;
  /** The cells that the pickup probe has been on. */
  readonly area: Area;
  positions = 0;
  private readonly frontier = new Frontier();
  private plainColumns: Uint8Array = new Uint8Array();
  private plainRows: Uint8Array = new Uint8Array();

  constructor(
    readonly mover: Mover,
    private readonly options: CheckOptions = {},
  ) {
    this.graph = new Graph(mover);
    this.start = { ...mover.settle(...mover.rules.start), layer: 0 };
    this.strays = new StrayReads(this.graph);
    this.clips = new Clips(mover);
    this.openings = new Openings(this.graph);
    this.area = createArea(mover.level.grid);
  }

  run(): this {
    const { x, y } = this.start;
    if (!this.graph.includes(x, y)) return this;
    this.findPlainPositions();
    this.reach(x, y, 0, Mark.start);
    this.frontier.drain(this);
    return this;
  }

  /** Tries the four moves from a node. */
  visit(x: number, y: number, layer: number): void {
    const { graph } = this;
    const { marks, speed, to } = graph;
    const column = graph.columns.indexOf(x);
    const row = graph.rows.indexOf(y);
    const across = graph.columns.indexOf(x + speed) - column;
    const down = graph.rows.indexOf(y + speed) - row;
    for (let way = 0; way < 4; way++) {
      const nextColumn = column + STEP_X[way] * across;
      const nextRow = row + STEP_Y[way] * down;
      const plain = this.isPlain(nextColumn, nextRow);
      // Most moves lead where the search has been, and need no probing.
      if (plain && graph.layers === 1 && marks.bytes[marks.slot(nextColumn, nextRow, 0)]) continue;
      if (!plain) this.watchReads(x, y, layer, way);
      if (!graph.follow(x, y, layer, way)) this.openings.watch(x, y, layer, way);
      else if (plain) this.reach(to.x, to.y, to.layer, markOf(way + 1, layer));
      else this.reachFar(x, y, layer, way);
    }
  }

  private isPlain(column: number, row: number): boolean {
    const { plainColumns: columns, plainRows: rows } = this;
    if (column < 0 || row < 0 || column >= columns.length || row >= rows.length) return false;
    return (columns[column] & rows[row]) === 1;
  }

  /** Until an overflow has been seen, the rows and columns where one can happen are watched. */
  private findPlainPositions(): void {
    const { field, x, y, rowLength, readsPixels } = this.mover.surface;
    const limit = this.strays.overflow ? Infinity : x.wordSize;
    const rowsInWord = Math.floor(limit / rowLength) * (readsPixels ? 1 : y.tile);
    const [width, height] = [Math.min(field.width, limit), Math.min(field.height, rowsInWord)];
    this.plainColumns = plainPositions(this.graph.columns, field.x, field.x + width);
    this.plainRows = plainPositions(this.graph.rows, field.y, field.y + Math.min(height, limit));
  }

  private watchReads(x: number, y: number, layer: number, way: Way): void {
    const before = this.strays.overflow;
    this.strays.watch({ x, y, layer, way });
    if (this.strays.overflow !== before) this.findPlainPositions();
  }

  /** Ends a move that may have wrapped, jumped or left the searched area. */
  private reachFar(x: number, y: number, layer: number, way: Way): void {
    const { graph } = this;
    const { to, speed, leaps } = graph;
    if (!graph.includes(to.x, to.y)) {
      graph.exits.push({ x, y, layer });
      return;
    }
    const leapt = to.x !== x + STEP_X[way] * speed || to.y !== y + STEP_Y[way] * speed;
    const slot = this.reach(to.x, to.y, to.layer, markOf(leapt ? Mark.leap : way + 1, layer));
    if (!leapt) return;
    const sources = leaps.get(slot) ?? [];
    sources.push({ x, y, layer, way });
    leaps.set(slot, sources);
  }

  private reach(x: number, y: number, layer: number, mark: number): number {
    const { graph } = this;
    const { marks } = graph;
    const slot = marks.claim(graph.columns.indexOf(x), graph.rows.indexOf(y), layer);
    if (marks.bytes[slot] !== 0) return slot;
    const isNew = graph.layers === 1 || !graph.isReached(x, y);
    marks.bytes[slot] = mark;
    this.frontier.push(x, y, layer);
    if (!isNew) return slot;
    this.clips.watch(x, y, layer);
    const cell = this.mover.pickupCell(x, y);
    if (cell !== NONE) addToArea(this.area, cell);
    if (++this.positions % POSITIONS_PER_REPORT === 0) this.reportProgress();
    return slot;
  }

  private reportProgress(): void {
    if (this.positions > MAX_POSITIONS) {
      throw tooLarge(`over ${counted(MAX_POSITIONS, 'position')} can be reached`);
    }
    const { columns, rows } = this.graph;
    this.options.onProgress?.(this.positions / Math.min(columns.count * rows.count, MAX_POSITIONS));
  }
}
