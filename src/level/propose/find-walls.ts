import { best } from '../../base/numbers.ts';
import { type Area, areasOf, enclosure, neighboursOf, onEdge, type Sample } from './areas.ts';
import { findFloor } from './find-floor.ts';
import {
  blankOf,
  type CellsByValue,
  cohesion,
  DRAWN_GROUND,
  DRAWN_WALLS,
  FILLED_COHESION,
  isText,
} from './values.ts';

/** Each round finds the values that lie one step further from the floor. */
const ROUNDS = 5;

/** The stretch of open ground that holds most of the floor, which is the first open value. */
export function walkedArea(sample: Sample, open: Set<number>): Area {
  const [floor] = open;
  const floorIn = (area: Area) => area.filter((at) => sample.cells[at] === floor).length;
  const areas = areasOf(sample, (value) => (open.has(value) ? 0 : undefined));
  return best(areas, (area) => floorIn(area) * (enclosure(sample, area) + 0.1)) ?? [];
}

/**
 * How the cells of a value meet the walked ground. Corridors are narrow, so a cell that would widen
 * one lies `beside` it, as a wall does, and one that would carry it on lies `along` it.
 */
function contactsOf(sample: Sample, cells: number[], walked: Set<number>) {
  const { width } = sample;
  const isAlike = (at: number) => sample.cells[at] === sample.cells[cells[0]];
  const faces = new Map<string, number>();
  let [beside, along, facing] = [0, 0, 0];
  for (const at of cells) {
    const around = neighboursOf(sample, at);
    const steps = around.filter((next) => walked.has(next)).map((next) => next - at);
    for (const step of steps) {
      const isAcross = (side: number) =>
        (Math.abs(side - at) === width) !== (Math.abs(step) === width);
      const passed = around.filter(
        (side) => isAcross(side) && (walked.has(side + step) || isAlike(side + step)),
      );
      if (passed.some((side) => walked.has(side) || isAlike(side))) beside++;
      // A lone cell that a corridor runs past may be a gap in a wall or a piece of it.
      else if (passed.length === 0 || isAlike(at - step)) along++;
    }
    if (steps.length === 0) continue;
    facing++;
    if (steps.length < 4) faces.set(String(steps), (faces.get(String(steps)) ?? 0) + 1);
  }
  // A piece of wall, such as a corner, always shows the ground the same sides.
  const isPiece = facing >= 3 && Math.max(...faces.values()) * 4 >= facing * 3;
  return { beside, along, facing, isPiece };
}

/** The values that the player can walk on, the floor first. Every other value is a wall. */
export function findOpenValues(sample: Sample, byValue: CellsByValue): Set<number> {
  const open = new Set([findFloor(sample, byValue)]);
  const [walls, ground] = isText(byValue) ? [DRAWN_WALLS, DRAWN_GROUND] : [[], []];
  const blank = blankOf(byValue);
  function survey() {
    const walked = new Set(walkedArea(sample, open));
    return [...byValue]
      .filter(([value]) => !open.has(value) && !walls.includes(value))
      .map(([value, cells]) => ({ value, cells, ...contactsOf(sample, cells, walked) }));
  }

  let others = survey();
  for (let round = 0; round < ROUNDS; round++) {
    const shareOfEdge = (cells: number[]) => onEdge(sample, cells) / sample.edgeLength;
    let found = others.filter(({ value, cells, beside, along }) => {
      if (ground.includes(value)) return true;
      return value === blank
        ? shareOfEdge(cells) < 0.25
        : along > beside && shareOfEdge(cells) < 0.5;
    });
    // A blank border is a wall only if it stands beside the corridors, once those are known.
    if (found.length === 0)
      found = others.filter(({ value, beside, along }) => value === blank && beside <= along * 3);
    if (found.length === 0) break;
    for (const { value } of found) open.add(value);
    others = survey();
  }

  // What stands about in a room is a thing to take, unless it may be the end of a wall or a hill.
  const hasPieces = others.filter(({ isPiece }) => isPiece).length >= 3;
  if (hasPieces || enclosure(sample, walkedArea(sample, open)) === 0) return open;
  const border = best(others, ({ cells }) => onEdge(sample, cells))?.cells ?? [];
  const innerWalls = border.length - onEdge(sample, border);
  for (const { value, cells, facing } of others) {
    if (onEdge(sample, cells) > 0 || (facing === 0 && cells.length > 1)) continue;
    // A line is a wall too, unless the border's own value does that job inside as well.
    const alike = cohesion(sample, cells);
    if (alike < 1.25 || (alike < FILLED_COHESION && innerWalls > cells.length)) open.add(value);
  }
  return open;
}
