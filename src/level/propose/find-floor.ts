import { best } from '../../base/numbers.ts';
import { type Area, areasOf, enclosure, neighboursOf, onEdge, type Sample } from './areas.ts';
import {
  blankOf,
  type CellsByValue,
  cellsByValue,
  DRAWN_LINES,
  DRAWN_WALLS,
  isText,
} from './values.ts';

function spansLevel({ width, height }: Sample, area: Area): boolean {
  const columns = new Set(area.map((at) => at % width));
  const rows = new Set(area.map((at) => Math.floor(at / width)));
  return columns.size * rows.size * 4 >= width * height;
}

function commonestIn(sample: Sample, cells: number[]): number | undefined {
  return best(cellsByValue(sample, cells), ([, each]) => each.length)?.[0];
}

/**
 * The one room that such walls would enclose. If the border is the true wall, what they enclose is
 * its islands, which are many or small.
 */
function roomWithin(sample: Sample, isWall: (value: number) => boolean): Area | undefined {
  const areas = areasOf(sample, (value) => (isWall(value) ? undefined : 0));
  const rooms = areas.filter((area) => onEdge(sample, area) === 0);
  const room = best(rooms, (area) => area.length);
  if (!room || room.length < rooms.flat().length * 0.8) return undefined;
  const walls = sample.cells.length - areas.flat().length;
  return room.length >= walls * 0.3 ? room : undefined;
}

/** The floor of a level whose `border` is only a margin, with the walls inside that. */
function floorInMargin(sample: Sample, border: number): number | undefined {
  const margin = areasOf(sample, (value) => (value === border ? 0 : undefined))
    .filter((area) => onEdge(sample, area) > 0)
    .flat();
  const ring = margin
    .flatMap((at) => neighboursOf(sample, at))
    .filter((at) => sample.cells[at] !== border);
  const wall = commonestIn(sample, ring);
  const room =
    roomWithin(sample, (value) => value === wall) ??
    roomWithin(sample, (value) => value !== border);
  return room && commonestIn(sample, room);
}

/** The value that most of the corridors have, or that of the sky where nothing is walled in. */
export function findFloor(sample: Sample, byValue: CellsByValue): number {
  const { cells, edgeLength } = sample;
  const [border, around] = best(byValue, ([, each]) => onEdge(sample, each))!;
  const isWalledIn = onEdge(sample, around) * 4 > edgeLength * 3;
  const blank = blankOf(byValue);
  const drawn = isText(byValue) ? [...DRAWN_WALLS, ...DRAWN_LINES] : [];
  const mayBeMargin =
    isWalledIn && (border === blank || !byValue.has(blank)) && !drawn.includes(border);
  const inMargin = mayBeMargin ? floorInMargin(sample, border) : undefined;
  if (inMargin !== undefined && !drawn.includes(inMargin)) return inMargin;

  const mayBeFloor = (value: number) => !drawn.includes(value) && !(isWalledIn && value === border);
  const size = (area: Area) =>
    spansLevel(sample, area) ? area.length * enclosure(sample, area) : 0;
  const stretch =
    best(
      areasOf(sample, (value) => (mayBeFloor(value) ? value : undefined)),
      size,
    ) ?? [];
  // Under an open sky, a small stretch of one value is a hill or a platform.
  if (size(stretch) > 0 && (isWalledIn || stretch.length * 8 > cells.length))
    return cells[stretch[0]];

  // Pellets and bare ground may take turns, so that neither makes a stretch.
  const inner = areasOf(sample, (value) => (mayBeFloor(value) ? 0 : undefined));
  const hasCorridors = isWalledIn && inner.some((area) => size(area) > 0);
  if (byValue.has(blank) && !(hasCorridors && border === blank)) return blank;
  return commonestIn(sample, inner.flat()) ?? border;
}
