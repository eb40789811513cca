import { MAX_SIDE } from '../level/limits.ts';

const SAMPLED = 1 << 16;

function shareRepeated(cells: ArrayLike<number>, distance: number): number {
  const count = Math.min(SAMPLED, cells.length - distance);
  let same = 0;
  for (let index = 0; index < count; index++) if (cells[index] === cells[index + distance]) same++;
  return count > 0 ? same / count : 0;
}

/**
 * The widths that divide `cells` into whole rows, the likeliest first. At the true width walls run
 * straight down, so a cell repeats the one a row back more often than that one's neighbours.
 */
export function likelyWidths(cells: ArrayLike<number>): number[] {
  const scored: [width: number, score: number][] = [];
  for (let width = 2; width <= Math.min(MAX_SIDE, cells.length / 2); width++) {
    const height = cells.length / width;
    if (!Number.isInteger(height) || height > MAX_SIDE) continue;
    const [before, at, after] = [-1, 0, 1].map((step) => shareRepeated(cells, width + step));
    // Multiples of the true width score too, so the squarer shape is preferred.
    const lopsidedness = Math.abs(Math.log(width / height));
    scored.push([width, at - (before + after) / 2 - 0.05 * lopsidedness]);
  }
  return scored.sort((a, b) => b[1] - a[1]).map(([width]) => width);
}
