import { type Cells, cropGrid, type Grid } from '../grid.ts';

/** A level is judged by so many cells a side from its top left, so that any size is quick. */
const SAMPLE_SIDE = 128;

export interface Sample {
  width: number;
  height: number;
  cells: Cells;
  /** 1 for each cell on the level's own edge. */
  edge: Uint8Array;
  edgeLength: number;
  /** False for a part of a level, whose corridors may join up outside it. */
  isWhole: boolean;
}

export function sampleOf(grid: Grid): Sample {
  const [width, height] = [grid.width, grid.height].map((side) => Math.min(side, SAMPLE_SIDE));
  const { cells } = cropGrid(grid, { x: 0, y: 0, width, height });
  const edge = new Uint8Array(cells.length).fill(1, 0, width);
  if (height === grid.height) edge.fill(1, -width);
  for (let start = 0; start < edge.length; start += width) {
    edge[start] = 1;
    if (width === grid.width) edge[start + width - 1] = 1;
  }
  const edgeLength = edge.reduce((sum, flag) => sum + flag);
  return { width, height, cells, edge, edgeLength, isWhole: cells.length === grid.cells.length };
}

/** The cells that share a side with the one at `at`. */
export function neighboursOf({ width, cells }: Sample, at: number): number[] {
  const found = [];
  if (at >= width) found.push(at - width);
  if (at % width > 0) found.push(at - 1);
  if (at % width < width - 1) found.push(at + 1);
  if (at + width < cells.length) found.push(at + width);
  return found;
}

/** Cells that are joined side to side. */
export type Area = number[];

/** Joins neighbours whose values are of one `kind`. Values of no kind are left out. */
export function areasOf(sample: Sample, kindOf: (value: number) => number | undefined): Area[] {
  const { cells } = sample;
  const seen = new Uint8Array(cells.length);
  const areas: Area[] = [];
  for (let first = 0; first < cells.length; first++) {
    const kind = kindOf(cells[first]);
    if (seen[first] || kind === undefined) continue;
    const area = [first];
    seen[first] = 1;
    for (const at of area) {
      for (const next of neighboursOf(sample, at)) {
        if (seen[next] || kindOf(cells[next]) !== kind) continue;
        seen[next] = 1;
        area.push(next);
      }
    }
    areas.push(area);
  }
  return areas;
}

export function onEdge({ edge }: Sample, cells: number[]): number {
  return cells.filter((at) => edge[at]).length;
}

/** 1 for an area that keeps off the edge, falling to 0 for one that has a third of it. */
export function enclosure(sample: Sample, area: Area): number {
  return Math.max(0, 1 - (3 * onEdge(sample, area)) / sample.edgeLength);
}
