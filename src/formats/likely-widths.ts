import { MAX_SIDE } from '../base/limits.ts';

const SAMPLED = 1 << 16;

export function shareRepeated(cells: ArrayLike<number>, distance: number): number {
  const count = Math.min(SAMPLED, cells.length - distance);
  let same = 0;
  for (let index = 0; index < count; index++) if (cells[index] === cells[index + distance]) same++;
  return count > 0 ? same / count : 0;
}

/**
 * How well `cells` line up at this width, from -1 to 1. At the true one walls run straight down, so
 * a cell repeats the one a row back more often than that one's neighbours.
 */
export function lineUp(cells: ArrayLike<number>, width: number): number {
  const [before, at, after] = [-1, 0, 1].map((step) => shareRepeated(cells, width + step));
  return at - (before + after) / 2;
}

/** The widths that divide `cells` into whole rows, the likeliest first. */
export function likelyWidths(cells: ArrayLike<number>): number[] {
  const scored: [width: number, score: number][] = [];
  for (let width = 2; width <= Math.min(MAX_SIDE, cells.length / 2); width++) {
    const height = cells.length / width;
    if (!Number.isInteger(height) || height > MAX_SIDE) continue;
    // Multiples of the true width score too, so the squarer shape is preferred.
    const lopsidedness = Math.abs(Math.log(width / height));
    scored.push([width, lineUp(cells, width) - 0.05 * lopsidedness]);
  }
  return scored.sort((a, b) => b[1] - a[1]).map(([width]) => width);
}
