import { type Cell, contains, type Point, type Rect } from '../base/geometry.ts';
import { type Bitmap, createBitmap, packColour } from '../graphics/bitmap.ts';
import type { Placement, PlacementKind } from '../playfield/placements.ts';
import { COLOURS } from './colours.ts';
import type { Colour, LineStyle, Painter } from './painter.ts';
import { CELL, cellArea } from './playfield-well.ts';

export const PLACEMENT_COLOURS: Record<PlacementKind, Colour> = {
  drop: COLOURS.open,
  tuck: COLOURS.focus,
  spin: COLOURS.mask,
  unreachable: COLOURS.hit,
};

/** From further away the marks would run together, so only the shading is drawn. */
const SMALLEST_MARKED_SCALE = 1;

/** Each side of a cell: the step to its neighbour, then its two ends. */
const SIDES = [
  [0, -1, 0, 0, 1, 0],
  [1, 0, 1, 0, 1, 1],
  [0, 1, 0, 1, 1, 1],
  [-1, 0, 0, 0, 0, 1],
];

/** One line around a group of cells, with none between them. */
export function outlineCells(painter: Painter, cells: Cell[], colour: Colour, style?: LineStyle) {
  for (const { column, row } of cells) {
    const corner = (x: number, y: number) => ({ x: (column + x) * CELL, y: (row + y) * CELL });
    for (const [across, down, x1, y1, x2, y2] of SIDES) {
      if (cells.some((other) => other.column === column + across && other.row === row + down))
        continue;
      painter.line(corner(x1, y1), corner(x2, y2), colour, style);
    }
  }
}

/** Where a placement's mark is drawn, in level pixels: the middle of its blocks. */
export function placementCentre({ cells }: Placement): Point {
  const mean = (key: keyof Cell) => cells.reduce((sum, cell) => sum + cell[key], 0) / cells.length;
  return { x: (mean('column') + 0.5) * CELL, y: (mean('row') + 0.5) * CELL };
}

export function drawCross(painter: Painter, { x, y }: Point, reach: number, colour: Colour) {
  for (const tilt of [reach, -reach]) {
    painter.line({ x: x - reach, y: y - tilt }, { x: x + reach, y: y + tilt }, colour, {
      width: 2,
    });
  }
}

/** A dot for a plain drop, a ring for a tuck, a target for a spin, a cross for no way there. */
function drawMark(painter: Painter, at: Point, kind: PlacementKind): void {
  const colour = PLACEMENT_COLOURS[kind];
  if (kind === 'unreachable') return drawCross(painter, at, 3.5 / painter.scale, colour);
  painter.disc(at, kind === 'drop' ? 2.5 : 5.5, colour);
  if (kind !== 'drop') painter.disc(at, 3.5, COLOURS.ink);
  if (kind === 'spin') painter.disc(at, 2, colour);
}

interface Shading {
  bitmap: Bitmap;
  area: Rect;
}

const shadings = new WeakMap<Placement[], Shading>();

/** One pixel a cell: green where some placement that can be reached has a block, else red. */
function shade(placements: Placement[]): Shading {
  let [columns, top, bottom] = [1, 0, 1];
  for (const { cells } of placements) {
    for (const { column, row } of cells) {
      columns = Math.max(columns, column + 1);
      top = Math.min(top, row);
      bottom = Math.max(bottom, row + 1);
    }
  }
  const bitmap = createBitmap(columns, bottom - top);
  const [open, closed] = [COLOURS.open, COLOURS.hit].map(packColour);
  for (const { kind, cells } of placements) {
    for (const { column, row } of cells) {
      const at = (row - top) * columns + column;
      if (bitmap.pixels[at] !== open) bitmap.pixels[at] = kind === 'unreachable' ? closed : open;
    }
  }
  return { bitmap, area: cellArea({ column: 0, row: top }, columns, bitmap.height) };
}

export function drawPlacements(painter: Painter, placements: Placement[], pointed?: Placement) {
  if (!shadings.has(placements)) shadings.set(placements, shade(placements));
  const { bitmap, area } = shadings.get(placements)!;
  painter.picture(bitmap, area, 0.14);
  if (painter.scale >= SMALLEST_MARKED_SCALE) {
    for (const placement of placements) {
      const at = placementCentre(placement);
      if (contains(painter.visible, at.x, at.y)) drawMark(painter, at, placement.kind);
    }
  }
  if (!pointed) return;
  const colour = PLACEMENT_COLOURS[pointed.kind];
  for (const cell of pointed.cells) painter.fill(cellArea(cell), `${colour}66`);
  outlineCells(painter, pointed.cells, colour, {
    width: 2,
    dashed: pointed.kind === 'unreachable',
  });
}
