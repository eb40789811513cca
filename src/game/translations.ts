import type { Grid } from '../level/grid.ts';
import { commonestIn, groupsOf, spread } from './counting.ts';

/** A byte for each cell, in which each value of the level has become some other. */
export interface Translation {
  offset: number;
  /** The commonest values come first. */
  byteOf: Map<number, number>;
}

/** Of the level's commonest values, so many are looked at first, each in so many cells. */
const SAMPLED_VALUES = 4;
const SAMPLES = 8;
/** A sprite may be written into the copy, or a pickup be gone. */
const MOST_MISSES = 2;
/** Of the cells that are unlike the copy's commonest byte: their least share, and that of strays. */
const FEWEST_TELLING = 0.1;
const MOST_STRAYS = 0.1;

/** Finds copies of a level in other values, as a game makes of "#" and "." or of packed bits. */
export class Translations {
  #byValue?: number[][];
  private readonly counts = new Uint32Array(256);

  constructor(private readonly grid: Grid) {}

  /** The indexes of the cells of each value. */
  private get byValue(): number[][] {
    const { cells } = this.grid;
    return (this.#byValue ??= groupsOf(cells.keys(), (at) => cells[at]));
  }

  /** Those in `memory` that do not overlap, the most exact first. */
  within(memory: Uint8Array, isFree: (offset: number) => boolean): Translation[] {
    const { length } = this.grid.cells;
    const samples = this.byValue.slice(0, SAMPLED_VALUES).map((all) => spread(all, SAMPLES));
    const fits: (Translation & { strays: number })[] = [];
    for (let offset = 0; offset + length <= memory.length; offset++) {
      if (!mayBeAt(memory, offset, samples) || !isFree(offset)) continue;
      const fit = this.fit(memory.subarray(offset, offset + length));
      if (fit) fits.push({ ...fit, offset });
    }
    const found: Translation[] = [];
    for (const fit of fits.sort((a, b) => a.strays - b.strays))
      if (found.every(({ offset }) => Math.abs(offset - fit.offset) >= length)) found.push(fit);
    return found;
  }

  private fit(copy: Uint8Array) {
    const byteOf = new Map<number, number>();
    let strays = 0;
    for (const all of this.byValue) {
      const counts = this.counts.fill(0);
      let usual = 0;
      for (const at of all) if (++counts[copy[at]] > counts[usual]) usual = copy[at];
      byteOf.set(this.grid.cells[all[0]], usual);
      strays += all.length - counts[usual];
      if (strays > MOST_STRAYS * copy.length) return undefined;
    }
    const background = commonestIn(copy);
    const telling = copy.filter((byte) => byte !== background).length;
    const isCopy = telling >= FEWEST_TELLING * copy.length && strays <= MOST_STRAYS * telling;
    return isCopy ? { byteOf, strays } : undefined;
  }
}

/** Whether cells of one value have one byte, and not all the same one. It runs at every address. */
function mayBeAt(memory: Uint8Array, offset: number, samples: number[][]): boolean {
  const first = memory[offset + samples[0][0]];
  let [differs, misses] = [false, 0];
  for (let value = 1; value < samples.length && !differs; value++)
    differs = memory[offset + samples[value][0]] !== first;
  for (let value = 0; differs && value < samples.length; value++) {
    const cells = samples[value];
    for (let at = 1; at < cells.length; at++) {
      if (memory[offset + cells[at]] !== memory[offset + cells[at - 1]] && ++misses > MOST_MISSES)
        return false;
    }
  }
  return differs;
}
