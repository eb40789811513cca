/** A whole number from `low` to `high`, both included. */
export type RandomInteger = (low: number, high: number) => number;

/** The house takes the middle block and the one beside it, in this row of blocks and the next. */
export interface CorridorCounts {
  /** Corridors in the left half. The blocks after the last straddle the middle. */
  columns: number;
  rows: number;
  houseRow: number;
}

/** Which stretches of corridor are left, by the junction at their left or upper end. */
export interface Corridors {
  across: Uint8Array;
  down: Uint8Array;
}

const LARGEST_WALL = 4;

function shuffled(count: number, random: RandomInteger): Int32Array {
  const order = new Int32Array(count);
  for (let index = 0; index < count; index++) {
    const other = random(0, index);
    order[index] = order[other];
    order[other] = index;
  }
  return order;
}

/**
 * Starts from a full grid of corridors and closes stretches at random, joining the blocks on
 * either side into pieces of a few. Blocks never join in a ring, so all stays connected, and a
 * junction always keeps two ways out, so there is no dead end.
 */
export function thinnedCorridors(
  { columns, rows, houseRow }: CorridorCounts,
  random: RandomInteger,
): Corridors {
  const count = columns * rows;
  const middle = columns - 1;
  const across = new Uint8Array(count).fill(1);
  const down = new Uint8Array(count).fill(1, 0, count - columns);
  const exits = (junction: number) =>
    across[junction] +
    down[junction] +
    (junction % columns > 0 ? across[junction - 1] : 0) +
    (junction >= columns ? down[junction - columns] : 0);

  // A block is known by the junction at its top left.
  const parent = new Int32Array(count).map((_, block) => block);
  const size = new Uint8Array(count).fill(1);
  const straddles = new Uint8Array(count).map((_, block) => +(block % columns === middle));
  const pieceOf = (block: number): number =>
    parent[block] === block ? block : pieceOf(parent[block]);

  const house = houseRow * columns + middle;
  for (const block of [house - 1, house, house + columns - 1, house + columns])
    size[block] = LARGEST_WALL;
  down[house] = down[house + columns] = across[house + columns - 1] = across[house + columns] = 0;

  for (const stretch of shuffled(count * 2, random)) {
    const [junction, isAcross] = [stretch >> 1, (stretch & 1) === 1];
    const [column, row] = [junction % columns, Math.floor(junction / columns)];
    if (row === rows - 1 || (isAcross ? row === 0 : column === 0)) continue;
    const inMiddle = isAcross && column === middle;
    const farEnd = inMiddle ? junction : junction + (isAcross ? 1 : columns);
    if (exits(junction) < 3 || exits(farEnd) < 3) continue;
    const [a, b] = [pieceOf(junction), pieceOf(junction - (isAcross ? columns : 1))];
    // Joined on both sides of the middle, two straddling pieces would wall in what lies between.
    const wouldEnclose = straddles[a] && straddles[b] && !inMiddle;
    const joined =
      size[a] * (straddles[b] > straddles[a] ? 2 : 1) +
      size[b] * (straddles[a] > straddles[b] ? 2 : 1);
    if (a === b || wouldEnclose || joined > LARGEST_WALL) continue;
    (isAcross ? across : down)[junction] = 0;
    parent[b] = a;
    size[a] = joined;
    straddles[a] |= straddles[b];
  }
  return { across, down };
}
