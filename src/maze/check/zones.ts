import { isSideways, type Way } from '../directions.ts';
import type { AxisPositions } from './axis-positions.ts';
import type { Graph } from './graph.ts';

const MAX_REMEMBERED = 2 ** 16;
const IRREGULAR = -1;

/**
 * Numbers each position along an axis by its band: a run over which no probe, no edge of the hit box
 * and no pickup probe changes tile. It is irregular if a move may wrap or jump there, or if anything
 * lies outside the pixels from `from` to `end`.
 */
function bandsOf(graph: Graph, positions: AxisPositions, from: number, end: number): Int32Array {
  const { pickupOffsets, surface } = graph.mover;
  const { axis, offsets } = positions;
  const watched = [...offsets, ...pickupOffsets[positions === graph.columns ? 0 : 1]];
  const [nearest, farthest] = [Math.min(...offsets), Math.max(...offsets)];
  const holds = (pixel: number) => pixel >= from && pixel < end && axis.wrap(pixel) === pixel;
  const changesTile = (pixel: number) => {
    const [now, before] = [pixel - axis.origin, pixel - axis.origin - positions.step];
    if (Math.floor(now / axis.tile) !== Math.floor(before / axis.tile)) return true;
    return axis.tilesIn(surface.word(now)) !== axis.tilesIn(surface.word(before));
  };
  let band = 0;
  return new Int32Array(positions.count).map((_, index) => {
    const at = positions.positionOf(index);
    if (surface.readsPixels || watched.some((offset) => changesTile(at + offset))) band++;
    const staysPut = axis.settle(at) === at && !axis.jumpAt(at);
    return staysPut && holds(at + nearest) && holds(at + farthest) ? band : IRREGULAR;
  });
}

function alignedIn({ axis, count, first, step }: AxisPositions): Uint8Array {
  return new Uint8Array(count).map((_, at) => Number(axis.misalignment(first + at * step) === 0));
}

/**
 * A zone is where a band of columns crosses a band of rows. The rules cannot tell its positions
 * apart, so once one of them is known to be clear, the search enters the others without probing.
 */
export class Zones {
  private columns: Int32Array;
  private rows: Int32Array;
  private readonly alignedColumns: Uint8Array;
  private readonly alignedRows: Uint8Array;
  private readonly across: number;
  private readonly down: number;
  private watchesOverflow = true;
  /** The two bands of each zone that was lately found clear. One that is forgotten is probed anew. */
  private readonly clear: Int32Array;
  private readonly mask: number;

  constructor(private readonly graph: Graph) {
    [this.columns, this.rows] = this.bandsBelow(graph.mover.surface.x.wordSize);
    this.across = graph.columns.stride;
    this.down = graph.rows.stride;
    this.alignedColumns = alignedIn(graph.columns);
    this.alignedRows = alignedIn(graph.rows);
    const wanted = 16 * (graph.columns.count + graph.rows.count + 1);
    this.mask = (Math.min(2 ** Math.ceil(Math.log2(wanted)), MAX_REMEMBERED) - 1) | 0;
    this.clear = new Int32Array(2 * (this.mask + 1)).fill(IRREGULAR);
  }

  /** Whether a move to this position ends there, and all its probes are in bounds. */
  isPlain(column: number, row: number): boolean {
    const { columns, rows } = this;
    if (column < 0 || row < 0 || column >= columns.length || row >= rows.length) return false;
    return (columns[column] | rows[row]) >= 0;
  }

  /** Whether all four moves from here are plain. */
  isInland(column: number, row: number): boolean {
    const { columns, rows, across, down } = this;
    if (column < across || column + across >= columns.length) return false;
    if (row < down || row + down >= rows.length) return false;
    const sideways = columns[column - across] | columns[column] | columns[column + across];
    return (sideways | rows[row - down] | rows[row] | rows[row + down]) >= 0;
  }

  isAligned(column: number, row: number, way: Way): boolean {
    return (isSideways(way) ? this.alignedRows[row] : this.alignedColumns[column]) === 1;
  }

  isClear(column: number, row: number): boolean {
    const entry = this.entryOf(column, row);
    return this.clear[entry] === this.columns[column] && this.clear[entry + 1] === this.rows[row];
  }

  setClear(column: number, row: number): void {
    const entry = this.entryOf(column, row);
    this.clear[entry] = this.columns[column];
    this.clear[entry + 1] = this.rows[row];
  }

  /** Once an overflow has been seen, the places where one can happen need no more watching. */
  ignoreOverflow(): void {
    if (this.watchesOverflow) [this.columns, this.rows] = this.bandsBelow(Infinity);
    this.watchesOverflow = false;
  }

  private entryOf(column: number, row: number): number {
    return ((Math.imul(this.rows[row], 40_503) + this.columns[column]) & this.mask) << 1;
  }

  private bandsBelow(wordSize: number): [Int32Array, Int32Array] {
    const { graph } = this;
    const { bounds, y, rowLength, readsPixels } = graph.mover.surface;
    const rowsInWord = Math.floor(wordSize / rowLength) * (readsPixels ? 1 : y.tile);
    const width = Math.min(bounds.width, wordSize);
    const height = Math.min(bounds.height, wordSize, rowsInWord);
    return [
      bandsOf(graph, graph.columns, bounds.x, bounds.x + width),
      bandsOf(graph, graph.rows, bounds.y, bounds.y + height),
    ];
  }
}
